unit_tests += ['lag/estimators']
