if get_option('default_library') == 'both' and not meson.is_cross_build()
  test(
    'installed',
    python,
    args: ['-B', files('test_installed.py')],
    env: {'BUILD': meson.project_build_root()},
    depends: [libgrn, libgrn.get_static_lib(), grn_command],
    suite: 'abi',
    timeout: 300,
  )
endif

test('constants', executable('test_constants', 'test_constants.c', dependencies: support))
