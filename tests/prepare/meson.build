unit_tests += ['prepare/counts', 'prepare/genes', 'prepare/resample', 'prepare/times']
