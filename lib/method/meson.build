sources += files(
  'catalog.c',
  'plan.c',
)
