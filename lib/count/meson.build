sources += files(
  'counter.c',
  'refine.c',
  'screen.c',
  'split.c',
  'tally.c',
  'terms.c',
)
kernel_sources += files('screening_kernel.c', 'sweep_kernel.c')
