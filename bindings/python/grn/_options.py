"""From keyword arguments to the library's options."""

from __future__ import annotations

import difflib
import logging
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pandas as pd

import grn
from grn import _progress
from grn._library import Handle, Noted, Pointer, call, create, encode, ffi, lib, text_array
from grn._tables import is_path, make_table
from grn.catalog import OPTIONS, Option
from grn.errors import OptionError

if TYPE_CHECKING:
    from typing_extensions import Self

_Noted = TypeVar("_Noted", bound=Noted)
_logger = logging.getLogger("grn")


class Options:
    """The options of one call. Progress is shown while a `with` block holds them."""

    def __init__(self, keywords: Mapping[str, Any]) -> None:
        self.given = {name: value for name, value in keywords.items() if value is not None}
        self._is_quiet = self.given.pop("quiet", False)
        self._listener = self.given.pop("progress", None)
        self._bar = _progress.Bar()
        self.parts: dict[str, grn.parts.Part] = {}
        self.pointer = create("options", lib.grn_options_new)
        lib.grn_options_set_progress(self.pointer, _progress.REPORT, ffi.NULL)
        call(lib.grn_options_set_integer, self.pointer, b"threads", lib.grn_cpu_count())
        # Files and tables come last, since other options say how to read them.
        for option in sorted(map(_find, self.given), key=_is_read):
            self._set(option, self.given[option.keyword])

    def __enter__(self) -> Self:
        _progress.listeners.stack.append(self._listener or (None if self._is_quiet else self._bar))
        return self

    def __exit__(self, *raised: object) -> None:
        _progress.listeners.stack.pop()
        self._bar.close()

    def note(self, text: str) -> None:
        if not self._is_quiet:
            self._bar.close()
            _logger.warning("note: %s", text)

    def shown(self, result: _Noted, known: Collection[str] = ()) -> _Noted:
        """Shows those of a result's notes that are new."""
        for text in () if self._is_quiet else result.notes:
            if text not in known:
                self.note(text)
        return result

    def _set(self, option: Option, value: Any) -> None:
        if option.type == "part" and not isinstance(value, str):
            part = self.parts[option.keyword] = grn.parts.as_part(option, value, self.given)
            call(getattr(lib, f"grn_options_set_{part._noun}"), self.pointer, part._pointer)
        else:
            setter, *arguments = _choose_setter(option, value)
            call(setter, self.pointer, option.name.encode(), *arguments)


def _find(keyword: str) -> Option:
    if keyword in OPTIONS:
        return OPTIONS[keyword]
    hints = difflib.get_close_matches(keyword, OPTIONS, n=1)
    raise OptionError(
        f"there is no option '{keyword}'" + "".join(f"; did you mean '{hint}'?" for hint in hints)
    )


def _is_read(option: Option) -> bool:
    return option.type in ("genes", "dataset", "network", "table")


def _choose_setter(option: Option, value: Any) -> tuple[Pointer, ...]:
    """The library's function for this value, and its arguments after the option's name."""
    if option.type == "names" and isinstance(value, str):
        value = value.split(",")
    if is_path(value):
        setter = lib.grn_options_read if _is_read(option) else lib.grn_options_set_text
        return setter, encode(value)
    if isinstance(value, Real | np.bool_):
        return lib.grn_options_set_real, float(value)
    if option.type == "genes" and isinstance(value, grn.Dataset | grn.Network):
        value = value.genes
    if isinstance(value, grn.Dataset | grn.Network):
        return getattr(lib, f"grn_options_set_{value._noun}"), value._pointer
    if isinstance(value, pd.DataFrame) or option.type == "dataset":
        return lib.grn_options_set_table, make_table(value)
    if option.type == "network":
        return lib.grn_options_set_table, grn.network.arc_table(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | Handle):
        names = list(value)
        return lib.grn_options_set_names, text_array(names), len(names)
    raise OptionError(f"option '{option.keyword}' does not take a {type(value).__name__}")
