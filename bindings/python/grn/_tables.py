"""Data frames and arrays as the library's tables, which it reads as it would their files."""

from __future__ import annotations

import os
from datetime import timedelta
from itertools import groupby
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np
import pandas as pd

from grn._library import Pointer, call, create, encode, ffi, lib, strided, text_array
from grn.errors import DataError

if TYPE_CHECKING:
    from numpy.typing import NDArray


def is_path(value: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(value, str | os.PathLike)


def is_anndata(value: object) -> bool:
    return hasattr(value, "obs") and hasattr(value, "var_names")


def as_matrix(values: Any) -> NDArray[np.float64]:
    dense = values.toarray() if hasattr(values, "toarray") else values
    try:
        matrix = np.ma.filled(np.ma.asarray(dense, dtype=np.float64), np.nan)
    except (TypeError, ValueError) as error:
        raise DataError(f"this {type(values).__name__} is no table of numbers: {error}") from None
    if matrix.ndim != 2:
        raise DataError(f"a table has 2 dimensions, but this {type(values).__name__} {matrix.ndim}")
    return np.require(np.asarray(matrix), np.float64, "A")


def make_table(source: Any, name: str | None = None) -> Pointer:
    """`name` tells one of several tables from the others."""
    if is_anndata(source):
        source = pd.DataFrame(as_matrix(source.X), source.obs_names, source.var_names, copy=False)
    if isinstance(source, dict):
        source = pd.DataFrame(source)
    if not isinstance(source, pd.DataFrame):
        source = as_matrix(source)
    table = create("table", lib.grn_table_new, encode(name) if name else ffi.NULL, len(source))
    if isinstance(source, pd.DataFrame):
        _add_frame(table, source)
    else:
        _add_numbers(table, None, source)
    return table


def _is_unlabelled(index: pd.Index[Any]) -> bool:
    return isinstance(index, pd.RangeIndex) and (index.start, index.step, index.name) == (
        0,
        1,
        None,
    )


def _label(value: object) -> str:
    if isinstance(value, tuple):
        return "_".join(map(_label, value))
    return f"{value.total_seconds()}s" if isinstance(value, timedelta) else str(value)


def _labels(values: pd.Index[Any] | pd.Series[Any]) -> list[str]:
    return [value if type(value) is str else _label(value) for value in values.tolist()]


def _add_frame(table: Pointer, frame: pd.DataFrame) -> None:
    headings = None
    if not _is_unlabelled(frame.index):
        for level, name in enumerate(frame.index.names):
            _add_texts(
                table, "" if name is None else str(name), frame.index.get_level_values(level)
            )
    if not (_is_unlabelled(frame.index) and _is_unlabelled(frame.columns)):
        headings = _labels(frame.columns)

    start = 0
    for are_numbers, run in groupby(dtype.kind in "biuf" for dtype in frame.dtypes.tolist()):
        end = start + len(list(run))
        if are_numbers:
            block = frame if end - start == frame.shape[1] else frame.iloc[:, start:end]
            values = block.to_numpy(np.float64, na_value=np.nan)
            _add_numbers(table, headings and headings[start:end], values)
        else:
            for column in range(start, end):
                _add_texts(table, headings[column] if headings else None, frame.iloc[:, column])
        start = end


def _add_numbers(table: Pointer, headings: list[str] | None, values: NDArray[np.float64]) -> None:
    names = text_array(headings) if headings else ffi.NULL
    call(lib.grn_table_add_numbers, table, names, values.shape[1], *strided(values))


def _add_texts(table: Pointer, heading: str | None, values: pd.Index[Any] | pd.Series[Any]) -> None:
    texts = text_array(_labels(values))
    for row in np.flatnonzero(values.isna()):
        texts[int(row)] = ffi.NULL
    call(lib.grn_table_add_texts, table, ffi.NULL if heading is None else encode(heading), texts)
