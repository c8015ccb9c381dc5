project(
  'libgrn',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=1.0.1',
  default_options: [
    'buildtype=release',
    'default_library=both',
    'warning_level=3',
  ],
)

cc = meson.get_compiler('c')
oldest_compilers = {'gcc': '16', 'clang': '22'}
if cc.version().version_compare('<' + oldest_compilers.get(cc.get_id(), '0'))
  error('libgrn needs GCC 16 or Clang 22, and found', cc.get_id(), cc.version())
endif

add_project_arguments(
  # Meson's own option knows this standard only from 1.4 on.
  '-std=c23',
  '-D_GNU_SOURCE',
  # Fused multiply-adds would make results depend on the instruction set.
  '-ffp-contract=off',
  '-fno-math-errno',
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

public_include = include_directories('include')
install_subdir('include/grn', install_dir: get_option('includedir'))

subdir('lib')
subdir('cli')
if get_option('python')
  subdir('bindings' / 'python')
endif

cmocka = dependency('cmocka', required: get_option('tests'))
if cmocka.found() and not meson.is_subproject()
  subdir('examples')
  subdir('tests')
endif
