unit_tests += ['filter/arcs', 'filter/filters', 'filter/sweep']
