sources += files(
  'annotations.c',
  'calls.c',
  'comparison.c',
  'enrich.c',
  'evaluate.c',
  'genes.c',
  'graph.c',
  'hypergeometric.c',
  'relation.c',
  'report.c',
  'shape.c',
  'topology.c',
)
