unit_tests += ['prepare/counts', 'prepare/genes', 'prepare/times']
