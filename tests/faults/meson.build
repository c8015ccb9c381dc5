# The linker routes the library's calls of these functions through faults/inject.c.
wrapped = []
foreach name : ['calloc', 'realloc', 'free', 'pthread_create', 'clock_gettime']
  wrapped += '-Wl,--wrap=' + name
endforeach

foreach name : ['analysis', 'files', 'sweeps', 'hosts']
  program = executable(
    'test_faults_' + name,
    'test_' + name + '.c',
    'inject.c',
    'journey.c',
    link_args: wrapped,
    dependencies: support,
  )
  test(name, program, suite: 'faults', timeout: 600)
endforeach
