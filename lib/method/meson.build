sources += files(
  'plan.c',
)
