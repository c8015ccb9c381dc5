has_fuzzer = get_option('c_args').contains('-fsanitize=fuzzer-no-link')

# With libFuzzer (see `./dev fuzz`) these are fuzzers. Otherwise each is a test that replays its seeds.
foreach name : ['table', 'network', 'options', 'annotations']
  program = executable(
    'fuzz_' + name,
    [name + '.c', 'fuzz.c', has_fuzzer ? [] : 'replay.c'],
    include_directories: private_include,
    dependencies: grn_static_dependency,
    link_args: has_fuzzer ? ['-fsanitize=fuzzer'] : [],
  )
  if not has_fuzzer
    test(name, program, args: meson.current_source_dir() / 'seeds' / name, suite: 'fuzz')
  endif
endforeach
