executable('time_call', 'time_call.c', dependencies: grn_static_dependency)
executable('time_scores', 'time_scores.c', dependencies: support)
executable('bench_disturbed', 'disturbed.c', dependencies: support)
executable('time_preparation', 'time_preparation.c', dependencies: support)
