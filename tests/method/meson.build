unit_tests += ['method/confidence', 'method/infer']
