sources += files(
  'cache.c',
  'counting/additions.c',
  'counting/description_length.c',
  'counting/formulas.c',
  'counting/pairs.c',
  'counting/prefixes.c',
  'counting/scorer.c',
  'counting/signs.c',
  'gaussian/additions.c',
  'gaussian/scorer.c',
  'network_score.c',
  'scorer.c',
  'table.c',
  'worker.c',
)
subdir('kinetic')
kernel_sources += files('checks_kernel.c', 'gaussian/tile_kernel.c')
