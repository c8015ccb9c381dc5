# The package loads the library through its ABI, so building it needs no Python headers.
interpreter = import('python').find_installation(pure: false, modules: ['cffi'])
package_folder = interpreter.get_install_dir() / 'grn'
shared_library = get_option('default_library') == 'both' ? libgrn.get_shared_lib() : libgrn

install_subdir(
  'grn',
  install_dir: interpreter.get_install_dir(),
  exclude_directories: ['__pycache__'],
  install_tag: 'python-runtime',
)

custom_target(
  'python_generated',
  input: ['generate.py', shared_library],
  output: ['_declarations.py', '_keywords.pyi', 'libgrn.so'],
  command: [interpreter, '@INPUT@', meson.project_source_root() / 'include', '@OUTPUT@'],
  install: true,
  install_dir: package_folder,
  install_tag: 'python-runtime',
)

custom_target(
  'python_command',
  input: grn_command,
  output: 'grn',
  command: [find_program('cp'), '@INPUT@', '@OUTPUT@'],
  install: true,
  install_dir: get_option('bindir'),
  install_tag: 'python-runtime',
)
