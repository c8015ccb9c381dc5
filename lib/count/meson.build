sources += files(
  'counter.c',
  'refine.c',
  'screen.c',
  'split.c',
  'tally.c',
  'terms.c',
)
kernel_sources += files('keys_kernel.c', 'lanes_kernel.c', 'screening_kernel.c', 'sweep_kernel.c')
