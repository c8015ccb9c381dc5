# Each layer adds to these. Kernels are compiled once per instruction set (see core/simd.h).
sources = []
kernel_sources = []

# Lowest first: a layer includes only from those before it.
foreach layer : [
  'core',
  'data',
  'network',
  'prepare',
  'discretize',
  'count',
  'info',
  'lag',
  'score',
  'search',
  'filter',
  'method',
  'io',
  'analysis',
  'simulate',
  'catalog',
]
  subdir(layer)
endforeach

private_include = include_directories('.')
libm = cc.find_library('m', required: false)
system_libraries = [libm, dependency('threads'), dependency('zlib')]
library_arguments = [
  '-DGRN_VERSION="@0@"'.format(meson.project_version()),
  '-DGRN_EMULATE_AVX512=@0@'.format(get_option('emulate_avx512').to_int()),
]

instruction_sets = {'scalar': ['-DGRN_SIMD_BYTES=16']}
if host_machine.cpu_family() == 'x86_64'
  avx512 = ['-mavx512bw', '-mavx512dq', '-mavx512vl', '-mavx512vbmi']
  if get_option('emulate_avx512')
    avx512 = ['-mavx2', '-Wno-psabi']
  endif
  instruction_sets += {
    'avx2': ['-DGRN_SIMD_BYTES=32', '-mavx2'],
    'avx512': ['-DGRN_SIMD_BYTES=64', avx512],
  }
elif host_machine.cpu_family() == 'aarch64'
  instruction_sets += {'neon': ['-DGRN_SIMD_BYTES=16']}
endif

kernels = []
foreach name, arguments : kernel_sources.length() > 0 ? instruction_sets : {}
  kernels += static_library(
    'kernels_' + name,
    kernel_sources,
    c_args: [library_arguments, arguments, '-DGRN_SIMD=' + name, '-DGRN_KERNEL_' + name.to_upper()],
    include_directories: [public_include, private_include],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ).extract_all_objects(recursive: false)
endforeach

libgrn = library(
  'grn',
  sources,
  objects: kernels,
  c_args: [library_arguments, '-fno-semantic-interposition'],
  include_directories: [public_include, private_include],
  dependencies: system_libraries,
  gnu_symbol_visibility: 'hidden',
  link_args: [
    '-Wl,--version-script=' + meson.current_source_dir() / 'grn.map',
    '-Wl,-Bsymbolic-functions',
  ],
  link_depends: 'grn.map',
  version: meson.project_version(),
  install: true,
)

grn_dependency = declare_dependency(link_with: libgrn, include_directories: public_include)
meson.override_dependency('grn', grn_dependency)

# The command and the tests link statically if they can: it starts faster and runs from anywhere.
grn_static_dependency = declare_dependency(
  link_with: get_option('default_library') == 'both' ? libgrn.get_static_lib() : libgrn,
  include_directories: public_include,
  dependencies: system_libraries,
)

configure_file(
  input: '..' / 'grn.pc.in',
  output: 'grn.pc',
  configuration: {
    'prefix': get_option('prefix'),
    'includedir': get_option('includedir'),
    'libdir': get_option('libdir'),
    'version': meson.project_version(),
  },
  install_dir: get_option('libdir') / 'pkgconfig',
)
