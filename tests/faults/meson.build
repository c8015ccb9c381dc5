# The linker routes the library's calls of these functions through faults/inject.c.
wrapped = []
foreach name : ['calloc', 'realloc', 'free', 'pthread_create', 'clock_gettime']
  wrapped += '-Wl,--wrap=' + name
endforeach

# A locale with decimal commas, since few machines have one compiled.
locales = []
if import('fs').exists('/usr/share/i18n/locales/de_DE')
  locales = custom_target(
    output: 'de_DE.UTF-8',
    command: ['localedef', '-i', 'de_DE', '-f', 'UTF-8', '@OUTPUT@'],
    build_by_default: true,
  )
endif

foreach name : ['analysis', 'cancel', 'files', 'sweeps', 'hosts']
  program = executable(
    'test_faults_' + name,
    'test_' + name + '.c',
    'inject.c',
    'journey.c',
    link_args: wrapped,
    dependencies: support,
  )
  test(
    name,
    program,
    env: {'LOCPATH': meson.current_build_dir()},
    depends: locales,
    suite: 'faults',
    timeout: 600,
  )
endforeach
