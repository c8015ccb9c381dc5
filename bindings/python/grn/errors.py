"""What the library's failures become. Each is also the built-in exception of its kind."""


class Error(Exception):
    """Any failure that the library reports."""


class OptionError(Error, ValueError):
    """An unknown option, a bad value, or options that cannot combine."""


class DataError(Error, ValueError):
    """The data is malformed, or unfit for what was asked."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class OutOfMemoryError(Error, MemoryError):
    """Memory or threads ran out."""


class LimitError(Error):
    """The job is past a stated limit."""
