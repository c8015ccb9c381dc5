# Each folder adds the names of its tests: 'core/options' is core/test_options.c.
unit_tests = []
foreach folder : [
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
  subdir(folder)
endforeach

# CMocka's macros convert freely, and most tests ignore their state argument.
test_arguments = ['-Wno-conversion', '-Wno-missing-field-initializers', '-Wno-sign-conversion', '-Wno-unused-parameter']
test_include = [private_include, include_directories('.')]

support = declare_dependency(
  link_with: static_library(
    'support',
    'support/disturbance.c',
    'support/experiment.c',
    'support/fixtures.c',
    'support/matrices.c',
    'support/naive_information.c',
    'support/loopback.c',
    'support/methods.c',
    'support/naive_score.c',
    'support/searching.c',
    c_args: test_arguments,
    include_directories: test_include,
    dependencies: [grn_static_dependency, cmocka],
  ),
  compile_args: test_arguments,
  include_directories: test_include,
  dependencies: [grn_static_dependency, cmocka],
)

foreach path : unit_tests
  folder = path.split('/')[0]
  name = path.split('/')[1]
  program = executable(
    'test_@0@_@1@'.format(folder, name),
    folder / 'test_' + name + '.c',
    dependencies: support,
  )
  test(name, program, suite: folder, timeout: 300)
endforeach

python = find_program('python3')
subdir('abi')
subdir('cli')
subdir('docs')
subdir('faults')
subdir('fuzz')
subdir('bench')
