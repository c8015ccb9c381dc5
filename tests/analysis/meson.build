unit_tests += ['analysis/enrich', 'analysis/evaluate', 'analysis/topology']
