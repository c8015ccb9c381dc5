sources += files(
  'network.c',
)
