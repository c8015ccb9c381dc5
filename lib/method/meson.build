sources += files(
  'auto.c',
  'chance.c',
  'confidence.c',
  'consensus.c',
  'infer.c',
  'infer_matrix.c',
  'information_methods.c',
  'pipeline.c',
  'plan.c',
  'search_methods.c',
  'td_aracne.c',
)
