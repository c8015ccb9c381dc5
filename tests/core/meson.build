unit_tests += ['core/job', 'core/numbers', 'core/options']
