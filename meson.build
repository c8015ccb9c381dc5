project(
  'libgrn',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=1.0.1',
  default_options: [
    'c_std=c11',
    'cpp_std=c++17',
    'buildtype=release',
    'default_library=both',
    'warning_level=3',
  ],
)

cc = meson.get_compiler('c')

add_project_arguments(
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
    '-Wstrict-prototypes',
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
