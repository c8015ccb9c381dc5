unit_tests += ['method/infer']
