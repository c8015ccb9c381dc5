unit_tests += [
  'score/counting',
  'score/gaussian_batches',
  'score/table',
]
unit_tests += ['score/screen']
unit_tests += ['score/kinetic']
