sources += files(
  'climber.c',
  'dag.c',
  'direction.c',
  'graph.c',
  'local.c',
  'menu.c',
  'menus.c',
  'move.c',
  'problem.c',
  'queue.c',
  'rules.c',
  'search.c',
  'searches.c',
  'solution.c',
)
kernel_sources += files('scan_kernel.c')
