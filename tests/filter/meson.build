unit_tests += ['filter/filters', 'filter/sweep']
