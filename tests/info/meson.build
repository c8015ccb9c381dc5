unit_tests += ['info/measures']
