unit_tests += ['analysis/dot', 'analysis/enrich', 'analysis/evaluate', 'analysis/topology']
