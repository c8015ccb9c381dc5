unit_tests += ['discretize/discretizer', 'discretize/rules']
