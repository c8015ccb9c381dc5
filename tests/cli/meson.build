# Each name is a file test_NAME.py.
foreach name : [
  'draw',
  'enrich',
  'files',
  'infer',
  'matrix',
  'prepare',
  'search',
  'simulate',
  'values',
]
  test(
    name,
    python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'GRN': grn_command.full_path()},
    depends: grn_command,
    suite: 'cli',
    timeout: 300,
  )
endforeach
