sources += files(
  'infer.c',
  'plan.c',
  'search_methods.c',
)
