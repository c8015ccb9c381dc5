sources += files(
  'cells.c',
  'cycles.c',
  'depth.c',
  'filter.c',
  'impute.c',
  'layout.c',
  'prepare.c',
  'stabilize.c',
  'uneven.c',
  'value_kind.c',
)
