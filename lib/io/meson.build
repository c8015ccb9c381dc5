sources += files(
  'file.c',
  'grid.c',
  'io.c',
  'network_write.c',
  'number.c',
  'output.c',
  'separator.c',
  'source.c',
  'words.c',
)
