sources += files(
  'catalog.c',
)
