unit_tests += [
  'io/descriptions',
  'io/forms',
  'io/networks',
  'io/numbers',
  'io/output',
  'io/samples',
  'io/source',
  'io/table',
]
