sources += files(
  'direction.c',
  'problem.c',
  'search.c',
  'solution.c',
)
