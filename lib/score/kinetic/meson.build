sources += files(
  'additions.c',
  'cleaning.c',
  'course.c',
  'design.c',
  'drives.c',
  'model.c',
  'noise.c',
  'regression.c',
  'replicates.c',
  'scorer.c',
  'scratch.c',
  'survey.c',
  'terms.c',
  'twins.c',
)
kernel_sources += files('algebra_kernel.c')
