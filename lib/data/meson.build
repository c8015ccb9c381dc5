sources += files(
  'alignment.c',
  'assemble.c',
  'dataset.c',
  'gene_list.c',
  'parent.c',
  'series.c',
)
