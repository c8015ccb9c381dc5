sources += files(
  'counter.c',
  'refine.c',
  'split.c',
  'tally.c',
  'terms.c',
)
kernel_sources += files('sweep_kernel.c')
