sources += files(
  'network.c',
  'ranking.c',
)
