unit_tests += ['io/forms', 'io/networks', 'io/samples']
