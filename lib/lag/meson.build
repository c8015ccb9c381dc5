sources += files(
  'choice.c',
  'estimator.c',
  'events.c',
  'first_change.c',
  'fixed.c',
  'max_mi.c',
  'measure_matrix.c',
  'narrow.c',
  'table.c',
  'upregulation.c',
)
