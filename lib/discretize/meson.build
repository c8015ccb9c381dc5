sources += files(
  'builtin.c',
  'discretizer.c',
  'kmeans.c',
  'persist.c',
  'quantile.c',
  'reuse.c',
  'threshold.c',
)

kernel_sources += files('levels_kernel.c')
