unit_tests += []
unit_tests += ['search/direction']
