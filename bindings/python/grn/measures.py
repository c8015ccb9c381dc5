"""Lags and information between pairs of genes, and the filters that make networks of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

import grn
from grn._genes import Gene, OverGenes
from grn._library import (
    Noted,
    address,
    call,
    create,
    encode,
    fetch,
    ffi,
    lib,
    strided,
    text_array,
    view,
)
from grn._options import Options
from grn._tables import as_matrix
from grn.catalog import INFERENCE, documented
from grn.dataset import Data, Dataset, as_dataset
from grn.errors import DataError
from grn.network import Network
from grn.scores import ScoreTable

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from grn._keywords import Keywords


class LagTable(Noted):
    """The lag of every ordered pair of genes."""

    _noun = "lag_table"

    @documented("lags")
    def __init__(
        self, estimator: grn.LagEstimator, data: Data, **options: Unpack[Keywords]
    ) -> None:
        """Binds an estimator to data as it is: complete, and discretized if it needs levels."""
        with Options(options) as run:
            self.dataset = as_dataset(data, run)
            arguments = estimator._pointer, self.dataset._pointer, run.pointer
            self._pointer = create(self._noun, lib.grn_lag_table_new, *arguments)
            run.shown(self)

    def get(self, regulator: Gene, target: Gene) -> int | None:
        pair = map(self.dataset._index, (regulator, target))
        lag = fetch("int32_t", lib.grn_lag_table_get, self._pointer, *pair)
        return None if lag == lib.GRN_LAG_NONE else int(lag)

    def to_pandas(self) -> pd.DataFrame:
        """Row regulates column; NaN where a pair has no lag."""
        genes = list(self.dataset.genes)
        lags = np.empty((len(genes), len(genes)), np.int32)
        for target, row in enumerate(lags):
            call(lib.grn_lag_table_get_all, self._pointer, target, address(row, "int32_t"))
        return pd.DataFrame(np.where(lags == lib.GRN_LAG_NONE, np.nan, lags).T, genes, genes)


class Matrix(OverGenes):
    """A number for each regulator and target. Each filter gives a new matrix, with 0 for no arc."""

    _noun = "matrix"

    def __init__(self, values: pd.DataFrame, lag: int | None = None) -> None:
        """Takes a square table of your own, in which row regulates column."""
        if not values.index.equals(values.columns):
            raise DataError("the rows and columns of a matrix name the same genes in one order")
        pointer, *strides = strided(as_matrix(values))
        rest = text_array(values.columns), lib.GRN_LAG_NONE if lag is None else lag
        self._pointer = create(
            self._noun, lib.grn_matrix_new, pointer, len(values), *strides, *rest
        )

    def to_pandas(self) -> pd.DataFrame:
        """Row regulates column; NaN where undefined. The values are read-only, and not copied."""
        pointer, genes = self._pointer, pd.Index(self.genes)
        count = lib.grn_matrix_regulator_count(pointer)
        regulators = view(lib.grn_matrix_regulators(pointer), count, np.intp, pointer)
        values = view(lib.grn_matrix_values(pointer), count * len(genes), np.float64, pointer)
        return pd.DataFrame(
            values.reshape(len(genes), count).T, genes[regulators], genes, copy=False
        )

    @property
    def last_threshold(self) -> float:
        """The last threshold that a filter applied, or NaN."""
        return float(lib.grn_matrix_threshold(self._pointer))

    @property
    def curve(self) -> pd.DataFrame:
        """What `sweep` saw: the network's score from each threshold down to the next."""
        columns = np.empty((2, lib.grn_matrix_curve_size(self._pointer)))
        lib.grn_matrix_copy_curve(self._pointer, *(address(each, "double") for each in columns))
        return pd.DataFrame({"threshold": columns[0], "score": columns[1]})

    def threshold(self, least: float, **options: Unpack[Keywords]) -> Matrix:
        """Keeps the values that reach `least`."""
        return self._filter(lib.grn_filter_threshold, options, least)

    def sweep(self, table: ScoreTable, **options: Unpack[Keywords]) -> Matrix:
        """Applies the threshold whose network scores best."""
        return self._filter(lib.grn_filter_sweep, options, table._pointer)

    @documented("cmi")
    def cmi(self, data: Dataset, **options: Unpack[Keywords]) -> Matrix:
        """Drops an arc if a third gene explains its information in the discretized data away."""
        return self._filter(lib.grn_filter_cmi, options, data._pointer)

    @documented("dpi")
    def dpi(self, **options: Unpack[Keywords]) -> Matrix:
        """Drops the weakest arc of each triangle, as ARACNE does."""
        return self._filter(lib.grn_filter_dpi, options)

    def clr(self, **options: Unpack[Keywords]) -> Matrix:
        """How far each value stands out among those of its two genes."""
        return self._filter(lib.grn_filter_clr, options)

    @documented("mrnet")
    def mrnet(self, **options: Unpack[Keywords]) -> Matrix:
        """Lets each target pick regulators by relevance less redundancy."""
        return self._filter(lib.grn_filter_mrnet, options)

    def _filter(self, function: Any, options: Keywords, *inputs: Any) -> Matrix:
        with Options(options) as run:
            return run.shown(
                self._create(function, self._pointer, *inputs, run.pointer), self.notes
            )

    @documented("arcs")
    def to_network(self, data: Dataset | None = None, **options: Unpack[Keywords]) -> Network:
        """The positive values as arcs. Their signs come from discretized `data`, or are 0."""
        with Options(options) as run:
            arguments = self._pointer, data._pointer if data else ffi.NULL, run.pointer
            return run.shown(Network._create(lib.grn_matrix_make_network, *arguments), self.notes)


@documented(*INFERENCE)
def matrix(data: Data, **options: Unpack[Keywords]) -> Matrix:
    """The `measure` of all pairs, or what the filters of a `method` leave of it."""
    with Options(options) as run:
        dataset = as_dataset(data, run)
        return run.shown(Matrix._create(lib.grn_infer_matrix, dataset._pointer, run.pointer))


def measure(
    levels: Dataset,
    name: str,
    regulator: Gene,
    target: Gene,
    lag: int = 0,
    given: Sequence[Gene] = (),
) -> float:
    """One measure of one pair of a discretized dataset, in bits; see `components("measure")`."""
    pair, others = map(levels._index, (regulator, target)), list(map(levels._index, given))
    arguments = levels._pointer, encode(name), *pair, lag, others, len(others)
    return float(fetch("double", lib.grn_measure_pair, *arguments))
