unit_tests += ['count/tally']
