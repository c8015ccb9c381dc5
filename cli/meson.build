cli_sources = files(
  'analysis.c',
  'arguments.c',
  'draw.c',
  'enrich.c',
  'evaluate.c',
  'discretize.c',
  'help.c',
  'infer.c',
  'inspect.c',
  'list.c',
  'main.c',
  'matrix.c',
  'picture.c',
  'report.c',
  'score.c',
  'simulate.c',
  'study.c',
  'topology.c',
)

grn_command = executable(
  'grn',
  cli_sources,
  dependencies: [grn_static_dependency, dependency('dl')],
  install: true,
)
install_man('grn.1')
