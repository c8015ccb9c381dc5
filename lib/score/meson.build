sources += files(
  'cache.c',
  'network_score.c',
  'scorer.c',
  'table.c',
  'worker.c',
)
