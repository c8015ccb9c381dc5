unit_tests += ['data/dataset']
