# Each name is a file test_NAME.py.
foreach name : [
  'draw',
  'enrich',
  'infer',
  'matrix',
  'prepare',
  'search',
  'simulate',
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
