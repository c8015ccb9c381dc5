sources += files(
  'calling.c',
  'chain.c',
  'posterior.c',
  'priors.c',
  'room.c',
  'sampler.c',
  'shares.c',
)
kernel_sources += files('weights_kernel.c')
