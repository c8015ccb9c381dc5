unit_tests += ['lag/estimators', 'lag/table']
