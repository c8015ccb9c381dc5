unit_tests += ['method/cluster', 'method/confidence', 'method/infer']
unit_tests += ['method/information_methods']
unit_tests += ['method/auto']
