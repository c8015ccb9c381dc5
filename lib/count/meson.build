sources += files(
  'counter.c',
  'split.c',
  'tally.c',
  'terms.c',
)
kernel_sources += files('sweep_kernel.c')
