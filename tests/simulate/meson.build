unit_tests += ['simulate/discrete', 'simulate/kinetics', 'simulate/wiring']
