"""The seam to C: calls that raise, handles that the collector frees, callbacks, text and arrays."""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Callable, Iterable
from importlib.resources import files
from itertools import repeat
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from grn import errors
from grn._declarations import ffi

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Self

__all__ = ["ffi"]

Pointer = Any

# cffi releases the GIL during every call.
lib = ffi.dlopen(str(files("grn") / "libgrn.so"))

_EXCEPTIONS = {
    lib.GRN_ERROR_OPTION: errors.OptionError,
    lib.GRN_ERROR_DATA: errors.DataError,
    lib.GRN_ERROR_IO: errors.FileError,
    lib.GRN_ERROR_MEMORY: errors.OutOfMemoryError,
    lib.GRN_ERROR_LIMIT: errors.LimitError,
}


class _Raised(threading.local):
    """An exception from a callback, held until the C frames above it have returned."""

    exception: BaseException | None = None


_raised = _Raised()


def _hold(kind: object, exception: BaseException, traceback: Any) -> None:
    if _raised.exception is None:
        _raised.exception = exception.with_traceback(traceback)


def callback(function_type: Any, function: Callable[..., Any]) -> Pointer:
    """A C function that fails where `function` raises, even on a Ctrl-C before its first line."""
    failure = None if function_type.result.kind == "void" else lib.GRN_ERROR_CALLBACK
    return ffi.callback(function_type, function, error=failure, onerror=_hold)


def _check(status: int, error: Pointer) -> None:
    if status != lib.GRN_OK:
        message = decode(lib.grn_error_message(error[0]))
        lib.grn_error_free(error[0])
        if _raised.exception is None:
            raise _EXCEPTIONS.get(status, errors.Error)(message)
    if _raised.exception is not None:
        try:
            raise _raised.exception
        finally:
            _raised.exception = None


def call(function: Any, *arguments: Any) -> None:
    """Calls a function whose last argument is the error."""
    error = ffi.new("grn_error **")
    _check(function(*arguments, error), error)


def fetch(c_type: str, function: Any, *arguments: Any) -> Any:
    """Calls a function whose last arguments are one plain output and the error."""
    output = ffi.new(f"{c_type} *")
    call(function, *arguments, output)
    return output[0]


def own(noun: str, pointer: Pointer) -> Pointer:
    """Frees the handle when this pointer to it is collected."""
    free = getattr(lib, f"grn_{noun}_free")
    finalizer: Any = weakref.finalize(pointer, free, ffi.cast(ffi.typeof(pointer), pointer))
    # At exit another thread may still be using it.
    finalizer.atexit = False
    return pointer


def create(noun: str, function: Any, *arguments: Any) -> Pointer:
    """Calls a function whose last arguments are a new handle and the error."""
    output, error = ffi.new(f"grn_{noun} **"), ffi.new("grn_error **")
    status = function(*arguments, output, error)
    pointer = own(noun, output[0])
    _check(status, error)
    return pointer


class Handle:
    """An object that stands for a handle of the library."""

    _noun: ClassVar[str]
    _pointer: Pointer

    @classmethod
    def _wrap(cls, pointer: Pointer) -> Self:
        made = cls.__new__(cls)
        made._pointer = pointer
        return made

    @classmethod
    def _create(cls, function: Any, *arguments: Any) -> Self:
        return cls._wrap(create(cls._noun, function, *arguments))

    @classmethod
    def _retain(cls, borrowed: Pointer) -> Self:
        return cls._wrap(own(cls._noun, getattr(lib, f"grn_{cls._noun}_retain")(borrowed)))

    def _accessor(self, name: str) -> Any:
        return getattr(lib, f"grn_{self._noun}_{name}")


class Noted(Handle):
    @property
    def notes(self) -> list[str]:
        """What the library decided for you on the way to this."""
        notes = self._accessor("notes")(self._pointer)
        return read_texts(lib.grn_notes_text, notes, lib.grn_notes_count(notes))


class Portable(Noted):
    """Pickles exactly, for another process with the same version of the library."""

    def __getstate__(self) -> bytes:
        return copy_bytes(create("bytes", self._accessor("to_bytes"), self._pointer))

    def __setstate__(self, state: bytes) -> None:
        self._pointer = create(self._noun, self._accessor("from_bytes"), state, len(state))


def copy_bytes(handle: Pointer) -> bytes:
    return bytes(ffi.buffer(lib.grn_bytes_data(handle), lib.grn_bytes_size(handle)))


def encode(text: str | os.PathLike[str]) -> bytes:
    encoded = text.encode(errors="surrogateescape") if isinstance(text, str) else os.fsencode(text)
    if b"\0" in encoded:
        raise errors.DataError(f"{text!r} holds a NUL character")
    return encoded


def decode(text: Pointer) -> str:
    return str(ffi.string(text), "utf-8", "replace") if text else ""


def read_texts(accessor: Any, handle: Pointer, count: int) -> list[str]:
    """Decodes them all at once, which takes half as long."""
    joined = b"\0".join(map(ffi.string, map(accessor, repeat(handle), range(count))))
    return str(joined, "utf-8", "replace").split("\0") if count else []


def text_array(texts: Iterable[object]) -> Pointer:
    """C strings in one block, which holds the pointers and then the bytes."""
    listed = list(map(str, texts))
    joined = "\0".join([*listed, ""]).encode(errors="surrogateescape")
    ends = np.flatnonzero(np.frombuffer(joined, np.uint8) == 0)
    if len(ends) > len(listed):
        for text in listed:
            encode(text)
    block = ffi.new("char *[]", len(listed) + len(joined) // ffi.sizeof("char *") + 1)
    ffi.memmove(block + len(listed), joined, len(joined))
    pointers = np.frombuffer(ffi.buffer(block), np.uintp, len(listed))
    pointers[1:] = ends[:-1] + 1
    pointers += int(ffi.cast("uintptr_t", block + len(listed)))
    return block


def address(array: NDArray[Any], c_type: str) -> Pointer:
    """A pointer to a contiguous array, which it keeps alive."""
    return ffi.from_buffer(f"{c_type}[]", array)


def strided(values: NDArray[np.float64]) -> tuple[Pointer, int, int]:
    """A matrix as a pointer and two strides, copied only if it is not one block."""
    rows, columns = values.shape
    if values.flags.f_contiguous:
        return address(values.T, "double"), 1, rows
    return address(np.ascontiguousarray(values), "double"), columns, 1


def view(pointer: Pointer, count: int, dtype: type, owner: Pointer) -> NDArray[Any]:
    """A read-only array over memory that `owner` holds, which it keeps alive."""
    if count == 0:
        return np.empty(0, dtype)
    held = ffi.gc(pointer, lambda _: owner)
    array: NDArray[Any] = np.frombuffer(ffi.buffer(held, count * np.dtype(dtype).itemsize), dtype)
    array.flags.writeable = False
    return array
