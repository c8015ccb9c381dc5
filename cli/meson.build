cli_sources = files(
  'arguments.c',
  'help.c',
  'infer.c',
  'list.c',
  'main.c',
  'matrix.c',
  'report.c',
  'score.c',
)

grn_command = executable('grn', cli_sources, dependencies: grn_static_dependency, build_by_default: false)
