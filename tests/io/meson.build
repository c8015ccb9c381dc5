unit_tests += [
  'io/forms',
  'io/networks',
  'io/numbers',
  'io/output',
  'io/samples',
  'io/source',
  'io/table',
]
