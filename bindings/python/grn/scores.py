"""A scorer bound to a dataset, with a cache of its scores."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import grn
from grn._genes import Gene
from grn._library import Noted, Pointer, address, call, create, fetch, ffi, lib
from grn._options import Options
from grn.catalog import INFERENCE, documented
from grn.dataset import Data, Dataset, as_dataset
from grn.errors import OptionError
from grn.network import Arcs, as_network

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from grn._keywords import Keywords

LAGS_PER_SOURCE: int = lib.grn_parent_make(1, 0)

Parents: TypeAlias = "Iterable[tuple[Gene, int]]"


class Parent(NamedTuple):
    """A gene at a lag. A scorer's inputs, such as a stimulus, are "<input 1>" and so on."""

    gene: str
    lag: int


class CacheStatistics(NamedTuple):
    entries: int
    bytes: int
    hits: int
    misses: int


class ScoreTable(Noted):
    """Exact local scores. While the cache's budget holds, no set is scored twice."""

    _noun = "score_table"

    @documented("table")
    def __init__(self, scorer: grn.Scorer, data: Data, **options: Unpack[Keywords]) -> None:
        """Binds a scorer to data as it is: complete, and discretized if the scorer needs levels."""
        with Options(options) as run:
            arguments = scorer._pointer, as_dataset(data, run)._pointer, run.pointer
            self._pointer = create(self._noun, lib.grn_score_table_new, *arguments)
            run.shown(self)

    @classmethod
    @documented(*INFERENCE)
    def for_method(cls, data: Data, **options: Unpack[Keywords]) -> ScoreTable:
        """The table that `infer` would search with these options, over the prepared data."""
        with Options(options) as run:
            dataset = as_dataset(data, run)
            return run.shown(cls._create(lib.grn_infer_score_table, dataset._pointer, run.pointer))

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset._retain(lib.grn_score_table_dataset(self._pointer))

    @property
    def max_lag(self) -> int:
        return int(lib.grn_score_table_max_lag(self._pointer))

    @property
    def statistics(self) -> CacheStatistics:
        counts = ffi.new("uint64_t[]", len(CacheStatistics._fields))
        lib.grn_score_table_statistics(self._pointer, *(counts + i for i in range(len(counts))))
        return CacheStatistics(*counts)

    def score(self, target: Gene, parents: Parents = ()) -> float:
        """The exact score of a target with these pairs of gene and lag."""
        family = self._family(target, parents)
        return float(fetch("double", lib.grn_score_worker_score, self._worker, *family))

    def score_additions(
        self, target: Gene, base: Parents, candidates: Parents
    ) -> tuple[NDArray[np.float64], float]:
        """The scores of `base` plus each candidate in turn, and how far off each may be.

        Far faster than `score`. The score of a candidate that is in `base`, or is the target at
        lag 0, means nothing.
        """
        index, *members = self._family(target, base)
        codes = self._encode(candidates)
        scores = np.empty(len(codes))
        arguments = index, lib.GRN_ALL_VARIANTS, *members, codes, len(codes)
        function, output = lib.grn_score_worker_score_additions, address(scores, "double")
        return scores, fetch("double", function, self._worker, *arguments, output)

    def lookup(self, target: Gene, parents: Parents = ()) -> float | None:
        """The cached score, or None, without scoring."""
        score = ffi.new("double *")
        is_known = lib.grn_score_table_lookup(self._pointer, *self._family(target, parents), score)
        return score[0] if is_known else None

    def insert(self, target: Gene, parents: Parents, score: float) -> None:
        """Fills the cache with a score that is already known."""
        call(lib.grn_score_table_insert, self._pointer, *self._family(target, parents), score)

    def score_network(self, network: Arcs, **options: Unpack[Keywords]) -> pd.Series[float]:
        """Each gene's score with its parents in a network. An unknown lag is taken as 1."""
        scores = np.empty(len(self.dataset.genes))
        with Options(options) as run:
            arguments = as_network(network, run)._pointer, address(scores, "double")
            call(lib.grn_score_table_score_network, self._pointer, *arguments)
        return pd.Series(scores, list(self.dataset.genes), name="score")

    @cached_property
    def _workers(self) -> threading.local:
        return threading.local()

    @property
    def _worker(self) -> Pointer:
        workers = self._workers
        if not hasattr(workers, "own"):
            workers.own = create("score_worker", lib.grn_score_worker_new, self._pointer)
        return workers.own

    @cached_property
    def _inputs(self) -> dict[Gene, int]:
        count, first = lib.grn_score_table_input_count(self._pointer), len(self.dataset.genes)
        return {f"<input {index + 1}>": first + index for index in range(count)}

    def _encode(self, parents: Parents) -> list[int]:
        codes = []
        for gene, lag in parents:
            if not 0 <= lag <= lib.GRN_MAX_LAG:
                raise OptionError(f"the lag {lag} of {gene!r} is out of range")
            source = self._inputs.get(gene) or self.dataset._index(gene)
            codes.append(source * LAGS_PER_SOURCE + lag)
        return codes

    def _decode(self, codes: Iterable[int]) -> list[Parent]:
        names = [*self.dataset.genes, *map(str, self._inputs)]
        return [Parent(names[code // LAGS_PER_SOURCE], code % LAGS_PER_SOURCE) for code in codes]

    def _family(self, target: Gene, parents: Parents) -> tuple[int, Sequence[int], int]:
        codes = sorted(self._encode(parents))
        return self.dataset._index(target), codes, len(codes)
