unit_tests += [
  'score/counting',
  'score/table',
]
