sources += files(
  'cell.c',
  'discrete.c',
  'kinetics.c',
  'lags.c',
  'module.c',
  'promoter.c',
  'scale_free.c',
  'simulate.c',
  'wiring.c',
)
