unit_tests += ['network/network']
