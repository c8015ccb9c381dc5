sources += files(
  'columns.c',
  'gauge.c',
  'matrix.c',
  'matrix_access.c',
  'measures.c',
  'meter.c',
  'pair.c',
  'third_gene.c',
  'thirds.c',
)
