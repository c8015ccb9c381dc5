sources += files(
  'arcs.c',
  'clr.c',
  'cmi.c',
  'dpi.c',
  'filter.c',
  'mrnet.c',
  'ranking.c',
  'sweep.c',
)
kernel_sources += files('pick_kernel.c')
