unit_tests += ['prepare/any_design', 'prepare/counts', 'prepare/genes', 'prepare/resample', 'prepare/times']
unit_tests += ['prepare/disturbed']
