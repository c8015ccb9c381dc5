unit_tests += ['search/direction', 'search/exact', 'search/hill_climb', 'search/knowledge']
