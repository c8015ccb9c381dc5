unit_tests += ['method/confidence', 'method/infer']
unit_tests += ['method/information_methods']
