"""Expression data: genes by samples, which fall into series."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from grn._genes import Gene, OverGenes
from grn._library import (
    Pointer,
    Portable,
    address,
    call,
    create,
    encode,
    ffi,
    lib,
    read_texts,
    strided,
    text_array,
    view,
)
from grn._options import Options
from grn._tables import as_matrix, is_anndata, is_path, make_table
from grn.catalog import documented, keywords
from grn.errors import DataError, OptionError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from grn._keywords import Keywords


class _AnnData(Protocol):
    @property
    def obs(self) -> Any: ...
    @property
    def var_names(self) -> Any: ...


_Source: TypeAlias = "str | os.PathLike[str] | pd.DataFrame | NDArray[Any] | _AnnData | Dataset"
Data: TypeAlias = "_Source | Mapping[str, Any] | Sequence[_Source]"

# The other options of reading also apply to the files that options name.
_SHAPING_OPTIONS = keywords(["read"]).keys() - {"encoding", "decimal", "threads"}


class Dataset(OverGenes, Portable):
    """Genes by samples. Each sample has a time and belongs to a series."""

    _noun = "dataset"

    @documented("read")
    def __init__(self, data: Data, **options: Unpack[Keywords]) -> None:
        """Reads a path, DataFrame, array or AnnData, or a list of them as further series.

        A table in memory is understood as its file would be, and `notes` say how. An array has no
        labels, so its genes are in columns. The `obs` of an AnnData is its sample sheet.
        """
        with Options(options) as run:
            self._pointer = as_dataset(data, run)._pointer

    @classmethod
    def from_array(
        cls,
        values: ArrayLike,
        genes: Sequence[str] | None = None,
        times: ArrayLike | None = None,
        lengths: Sequence[int] | None = None,
    ) -> Dataset:
        """Takes genes by samples as they are. `lengths` split the samples into series."""
        matrix = as_matrix(values)
        gene_count, sample_count = matrix.shape
        if genes is not None and len(genes) != gene_count:
            raise DataError(f"there are {len(genes)} names for {gene_count} rows of genes")
        if times is not None and np.shape(times) != (sample_count,):
            raise DataError(f"there are {np.size(times)} times for {sample_count} columns")
        pointer, *strides = strided(matrix)
        names = ffi.NULL if genes is None else text_array(genes)
        made = cls._create(lib.grn_dataset_new, pointer, *matrix.shape, *strides, names)
        if lengths is not None:
            call(lib.grn_dataset_set_series, made._pointer, list(lengths), len(lengths))
        if times is not None:
            each = np.array(times, np.float64)
            call(lib.grn_dataset_set_times, made._pointer, address(each, "double"))
        return made

    def __repr__(self) -> str:
        genes, samples = self.values.shape
        return f"<grn.Dataset of {genes} genes, {samples} samples in {len(self.series)} series>"

    @cached_property
    def values(self) -> NDArray[np.float64]:
        """Genes by samples, read-only. NaN is missing."""
        shape = lib.grn_dataset_gene_count(self._pointer), len(self.times)
        first = lib.grn_dataset_values(self._pointer, 0)
        return view(first, shape[0] * shape[1], np.float64, self._pointer).reshape(shape)

    @cached_property
    def times(self) -> NDArray[np.float64]:
        """One per sample. Without real times, each series counts 0, 1, 2, ..."""
        count = lib.grn_dataset_sample_count(self._pointer)
        return view(lib.grn_dataset_times(self._pointer), count, np.float64, self._pointer)

    @cached_property
    def series(self) -> dict[str, slice]:
        """The samples of each series, by its name."""
        names = self._series_labels(lib.grn_dataset_series_name)
        starts = lib.grn_dataset_series_starts(self._pointer)
        return {name: slice(starts[i], starts[i + 1]) for i, name in enumerate(names)}

    def _series_labels(self, accessor: Any) -> list[str]:
        return read_texts(accessor, self._pointer, lib.grn_dataset_series_count(self._pointer))

    def _series_index(self, name: str) -> int:
        if name not in self.series:
            raise DataError(f"there is no series '{name}'; the data has {', '.join(self.series)}")
        return list(self.series).index(name)

    def cuts(self, gene: Gene) -> NDArray[np.float64]:
        """The points between a gene's levels; none unless the dataset is discretized."""
        index = self._index(gene)
        count = max(lib.grn_dataset_level_count(self._pointer, index) - 1, 0)
        return view(lib.grn_dataset_cuts(self._pointer, index), count, np.float64, self._pointer)

    def align(self, target: Gene, window: int, lag: int = 0) -> NDArray[np.intp]:
        """The samples `lag` steps before those of the target that have `window` predecessors."""
        if not 0 <= lag <= window:
            raise OptionError(f"the lag {lag} lies outside the window of {window}")
        samples = np.empty(len(self.times), np.intp)
        count = lib.grn_dataset_align(
            self._pointer, self._index(target), window, lag, address(samples, "size_t")
        )
        return samples[:count]

    def clamp(self, series: str, gene: Gene) -> None:
        """Marks a gene as set by the experimenter in one series, as in a knockout."""
        call(lib.grn_dataset_clamp, self._pointer, self._series_index(series), self._index(gene))

    def select(
        self, genes: Sequence[Gene] | None = None, series: Sequence[str] | None = None
    ) -> Dataset:
        """A new dataset of these genes and series, in this order."""
        rows = [self._index(gene) for gene in (self.genes if genes is None else genes)]
        runs = [self._series_index(name) for name in (self.series if series is None else series)]
        return self._create(lib.grn_dataset_select, self._pointer, rows, len(rows), runs, len(runs))

    @documented("prepare")
    def prepare(self, *, uses_times: bool = False, **options: Unpack[Keywords]) -> Dataset:
        """Normalises, filters and imputes as `infer` does. `uses_times` keeps uneven times."""
        flags = lib.GRN_USES_TIMES * uses_times
        with Options(options) as run:
            made = self._create(lib.grn_dataset_prepare, self._pointer, flags, run.pointer)
            return run.shown(made, self.notes)

    def to_pandas(self) -> pd.DataFrame:
        """A row for each sample, indexed by series and time, and a column for each gene."""
        lengths = [samples.stop - samples.start for samples in self.series.values()]
        levels = {"series": np.repeat(list(self.series), lengths)}
        for name in ("condition", "replicate"):
            labels = self._series_labels(self._accessor(f"series_{name}"))
            if any(labels):
                levels[name] = np.repeat(labels, lengths)
        index = pd.MultiIndex.from_arrays([*levels.values(), self.times], names=[*levels, "time"])
        return pd.DataFrame(self.values.T, index, list(self.genes), copy=True)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Writes a table that reads back as this dataset."""
        call(lib.grn_dataset_write, self._pointer, encode(path), ffi.NULL)


def as_dataset(data: Data, run: Options) -> Dataset:
    if isinstance(data, Dataset):
        for keyword in _SHAPING_OPTIONS & run.given.keys():
            raise OptionError(f"option '{keyword}' applies to reading: give it to grn.Dataset")
        return data
    is_list = isinstance(data, Sequence) and not is_path(data)
    sources: list[Any] = list(data) if is_list else [data]  # type: ignore[arg-type]
    if not sources:
        raise DataError("the list of data is empty")
    if isinstance(sources[0], list | tuple) and np.ndim(sources[0]) == 1:
        sources = [data]
    return run.shown(Dataset._wrap(_read(sources, run)))


def _read(sources: list[Any], run: Options) -> Pointer:
    if all(map(is_path, sources)):
        paths = text_array(map(os.fspath, sources))
        return create("dataset", lib.grn_dataset_read_files, paths, len(sources), run.pointer)
    if not any(is_path(each) or is_anndata(each) or isinstance(each, Dataset) for each in sources):
        names = [str(i + 1) for i in range(len(sources))] if len(sources) > 1 else [""]
        tables = list(map(make_table, sources, names))
        return create("dataset", lib.grn_dataset_from_tables, tables, len(tables), run.pointer)
    parts = [_read_one(source, run) for source in sources]
    return (
        parts[0] if len(parts) == 1 else create("dataset", lib.grn_dataset_join, parts, len(parts))
    )


def _read_one(source: Any, run: Options) -> Pointer:
    if isinstance(source, Dataset):
        return as_dataset(source, run)._pointer
    if not is_anndata(source):
        return _read([source], run)
    sheet = source.obs.rename_axis("sample") if source.obs.shape[1] > 0 else None
    shaping = {name: value for name, value in run.given.items() if name in _SHAPING_OPTIONS}
    own = Options({"samples": sheet, **shaping, "genes_in": "columns"})
    return create("dataset", lib.grn_dataset_from_tables, [make_table(source)], 1, own.pointer)
