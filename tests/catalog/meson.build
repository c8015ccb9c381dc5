unit_tests += ['catalog/catalog']
