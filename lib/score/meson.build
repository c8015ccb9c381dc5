sources += files(
  'cache.c',
  'counting/additions.c',
  'counting/formulas.c',
  'counting/scorer.c',
  'counting/signs.c',
  'network_score.c',
  'scorer.c',
  'table.c',
  'worker.c',
)
