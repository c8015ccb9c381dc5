"""The vtables through which the library calls a user's functions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from grn._library import Pointer, callback, create, ffi, lib

# What the library holds, by address, until it calls `release`.
_held: dict[Pointer, Pointer] = {}


def hold(value: object) -> Pointer:
    handle = ffi.new_handle(value)
    _held[handle] = handle
    return handle


def release(handle: Pointer) -> None:
    del _held[handle]


def _unwrapping(function: Callable[..., Any]) -> Callable[..., Any]:
    def run(handle: Pointer, *arguments: Any) -> Any:
        result = function(ffi.from_handle(handle), *arguments)
        return lib.GRN_OK if result is None else result

    return run


class Vtable:
    """Each function gets the held object first, and succeeds by returning None."""

    def __init__(self, noun: str, **functions: Callable[..., Any]) -> None:
        self._noun = noun
        self._type = ffi.typeof(f"grn_{noun}_vtable")
        types = {name: field.type for name, field in self._type.fields}
        wrapped = {name: _unwrapping(function) for name, function in functions.items()}
        wrapped["destroy"] = release
        if "bind" in functions:
            wrapped["unbind"] = release
        self._callbacks = {name: callback(types[name], each) for name, each in wrapped.items()}

    def new(self, user_data: object, flags: int, *arguments: Any) -> Pointer:
        fields = {"struct_size": ffi.sizeof(self._type), "flags": flags, **self._callbacks}
        vtable = ffi.new(f"{self._type.cname} *", fields)
        constructor, handle = getattr(lib, f"grn_{self._noun}_new"), hold(user_data)
        try:
            return create(self._noun, constructor, vtable, handle, *arguments)
        except Exception:
            release(handle)
            raise
