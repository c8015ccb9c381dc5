# The tests build the examples against the installed library. These targets only serve linters and
# editors, which read their flags.
foreach name : ['minimal', 'own_discretizer', 'own_lags', 'own_scorer', 'own_search']
  executable(name, name + '.c', dependencies: grn_dependency, build_by_default: false)
endforeach

if add_languages('cpp', required: false, native: false)
  executable(
    'raii',
    'raii.cpp',
    cpp_args: '-std=c++23',
    dependencies: grn_dependency,
    build_by_default: false,
  )
endif
