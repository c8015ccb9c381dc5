unit_tests += ['search/direction', 'search/exact', 'search/hill_climb', 'search/hosts', 'search/knowledge', 'search/local']
unit_tests += ['search/posterior']
