unit_tests += [
  'score/counting',
  'score/table',
]
unit_tests += ['score/screen']
unit_tests += ['score/kinetic']
