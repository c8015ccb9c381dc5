test(
  'pages',
  python,
  args: ['-B', files('test_pages.py')],
  env: {'GRN': grn_command.full_path()},
  depends: grn_command,
  suite: 'docs',
  timeout: 600,
)
