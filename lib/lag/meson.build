sources += files(
  'estimator.c',
  'events.c',
  'first_change.c',
  'fixed.c',
  'narrow.c',
  'table.c',
  'upregulation.c',
)
