"""The four replaceable parts. Each is a built-in one, by name, or a function of your own.

Your functions run on the calling thread, and what they raise reaches the caller.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grn._hosted import Vtable, hold
from grn._library import Handle, Pointer, create, encode, ffi, lib
from grn._options import Options
from grn.catalog import Option, documented
from grn.dataset import Data, Dataset, as_dataset
from grn.errors import DataError, OptionError
from grn.network import Network
from grn.problem import Problem, Solution
from grn.scores import LAGS_PER_SOURCE, Parent

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from grn._keywords import Keywords

Values: TypeAlias = NDArray[np.float64]


class Part(Handle):
    """Pickles as the arguments that made it, so that it can go to a cluster."""

    _recipe: Callable[[], Part]

    def _make_builtin(self, name: str, options: Mapping[str, Any]) -> None:
        run = Options(options)
        self._pointer = create(self._noun, self._accessor("builtin"), encode(name), run.pointer)
        self._recipe = partial(type(self), name, **options)  # type: ignore[call-arg]

    def _make_own(self, pointer: Pointer, function: object, /, **arguments: Any) -> None:
        self._pointer = pointer
        self._recipe = partial(type(self), function, **arguments)  # type: ignore[call-arg]

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe, ()


class _BoundScorer(NamedTuple):
    function: Callable[[Family], float]
    factor: float
    dataset: Dataset
    samples: Callable[[int, int], NDArray[np.intp]]


class Family:
    """A target with one set of parents: what a scorer judges."""

    __slots__ = ("_bound", "_parents", "_target")

    def __init__(self, bound: _BoundScorer, target: int, parents: list[int]) -> None:
        self._bound, self._target, self._parents = bound, target, parents

    @property
    def dataset(self) -> Dataset:
        """The data as prepared, which may have fewer genes than yours and in another order."""
        return self._bound.dataset

    @property
    def target(self) -> str:
        return self.dataset.genes[self._target]

    @property
    def parents(self) -> list[Parent]:
        pairs = (divmod(parent, LAGS_PER_SOURCE) for parent in self._parents)
        return [Parent(self.dataset.genes[gene], lag) for gene, lag in pairs]

    @property
    def y(self) -> Values:
        """The target's values, in the same samples for every set of parents."""
        return self._column(self._target, 0)

    @property
    def x(self) -> Values:
        """A row for each value of `y` and a column for each parent, read at its lag."""
        rows = len(self._bound.samples(self._target, 0))
        columns = np.empty((len(self._parents), rows))
        for index, parent in enumerate(self._parents):
            columns[index] = self._column(*divmod(parent, LAGS_PER_SOURCE))
        return columns.T

    def _column(self, gene: int, lag: int) -> Values:
        column: Values = self.dataset.values[gene][self._bound.samples(self._target, lag)]
        return column


def _bind_scorer(own: tuple[Any, float], borrowed: Pointer, max_lag: int, *rest: Pointer) -> None:
    _options, _notes, model, _error = rest
    dataset = Dataset._retain(borrowed)
    samples = cache(lambda target, lag: dataset.align(target, max_lag, lag))
    model[0] = hold(_BoundScorer(*own, dataset, samples))


def _score(bound: _BoundScorer, scratch: Pointer, target: int, *rest: Any) -> None:
    parents, count, score, _error = rest
    score[0] = bound.function(Family(bound, target, ffi.unpack(parents, count) if count else []))


_SCORER = Vtable(
    "scorer", bind=_bind_scorer, score=_score, log_probability_factor=lambda bound: bound.factor
)


class Scorer(Part):
    """Judges one target with one set of parents. Higher is better, and -inf forbids the set."""

    _noun = "scorer"

    @documented("scorer")
    def __init__(
        self,
        scorer: str | Callable[[Family], float],
        *,
        needs_levels: bool = False,
        uses_times: bool = False,
        log_probability_factor: float = math.nan,
        **options: Unpack[Keywords],
    ) -> None:
        """A built-in scorer with its options, or a function of a Family.

        The rest describe a function: whether it needs discretized data, whether it copes with
        uneven times, and what turns its scores into log probabilities for the search "posterior".
        """
        if isinstance(scorer, str):
            self._make_builtin(scorer, options)
            return
        flags = lib.GRN_NEEDS_LEVELS * needs_levels | lib.GRN_USES_TIMES * uses_times
        self._make_own(
            _SCORER.new((_own(scorer, options), float(log_probability_factor)), flags),
            scorer,
            needs_levels=needs_levels,
            uses_times=uses_times,
            log_probability_factor=log_probability_factor,
        )


def _cut(function: Any, dataset: Pointer, gene: int, level_count: int, *rest: Pointer) -> None:
    cuts, cut_count, _error = rest
    count = lib.grn_dataset_sample_count(dataset)
    values = np.frombuffer(ffi.buffer(lib.grn_dataset_values(dataset, gene)[0:count])).copy()
    points = np.ravel(function(values, level_count)).tolist()
    if len(points) >= level_count:
        raise DataError(f"the discretizer gave {len(points)} cuts for {level_count} levels")
    cuts[0 : len(points)], cut_count[0] = points, len(points)


_DISCRETIZER = Vtable("discretizer", cut=_cut)


class Discretizer(Part):
    """Turns each gene's values into a few ordered levels."""

    _noun = "discretizer"

    @documented("discretizer")
    def __init__(
        self, discretizer: str | Callable[[Values, int], ArrayLike], **options: Unpack[Keywords]
    ) -> None:
        """A built-in discretizer, or a function from a gene's values and `levels` to cut points."""
        if isinstance(discretizer, str):
            self._make_builtin(discretizer, options)
            return
        levels = options.pop("levels", None) or 3
        pointer = _DISCRETIZER.new(_own(discretizer, options), 0, levels)
        self._make_own(pointer, discretizer, levels=levels)

    def apply(self, data: Data, **options: Unpack[Keywords]) -> Dataset:
        """A new dataset of levels."""
        with Options(options) as run:
            dataset = as_dataset(data, run)
            arguments = self._pointer, dataset._pointer, run.pointer
            return run.shown(Dataset._create(lib.grn_discretizer_apply, *arguments), dataset.notes)


def _bind_estimator(function: Any, dataset: Pointer, *rest: Pointer) -> None:
    _options, _notes, model, _error = rest
    model[0] = hold(partial(function, Dataset._retain(dataset)))


def _estimate(bound: Any, dataset: Pointer, regulator: int, target: int, *rest: Pointer) -> None:
    lag, _error = rest
    found = bound(regulator, target)
    lag[0] = lib.GRN_LAG_NONE if found is None else found


_LAG_ESTIMATOR = Vtable("lag_estimator", bind=_bind_estimator, estimate=_estimate)


class LagEstimator(Part):
    """Gives each ordered pair of genes one lag, or none."""

    _noun = "lag_estimator"

    @documented("lag-estimator")
    def __init__(
        self,
        estimator: str | Callable[[Dataset, int, int], int | None],
        *,
        needs_levels: bool = False,
        **options: Unpack[Keywords],
    ) -> None:
        """A built-in estimator, or a function of a dataset and the rows of regulator and target."""
        if isinstance(estimator, str):
            self._make_builtin(estimator, options)
            return
        pointer = _LAG_ESTIMATOR.new(_own(estimator, options), lib.GRN_NEEDS_LEVELS * needs_levels)
        self._make_own(pointer, estimator, needs_levels=needs_levels)


def _search(function: Any, borrowed: Pointer, network: Pointer, error: Pointer) -> None:
    problem = Problem._retain(borrowed)
    network[0] = problem._new_network(function(problem))


_SEARCH = Vtable("search", run=_search)


class Search(Part):
    """Turns a problem into a network."""

    _noun = "search"

    @documented("search")
    def __init__(
        self,
        search: str | Callable[[Problem], Solution],
        /,
        *,
        solves_targets_alone: bool = False,
        **options: Unpack[Keywords],
    ) -> None:
        """A built-in search, or a function from a Problem to each target's parents.

        `solves_targets_alone` promises that in a separable problem no target sways another's
        parents, so that a cluster may give the function some of the targets.
        """
        if isinstance(search, str):
            self._make_builtin(search, options)
            return
        pointer = _SEARCH.new(
            _own(search, options), lib.GRN_SOLVES_TARGETS_ALONE * solves_targets_alone
        )
        self._make_own(pointer, search, solves_targets_alone=solves_targets_alone)

    def run(self, problem: Problem, **options: Unpack[Keywords]) -> Network:
        with Options(options) as run:
            return run.shown(Network._create(lib.grn_search_run, self._pointer, problem._pointer))


def _own(function: object, options: Mapping[str, Any]) -> object:
    if not callable(function):
        raise OptionError(f"a part is a name or a function, not {function!r}")
    for keyword in options:
        raise OptionError(f"option '{keyword}' is for built-in parts, and not for a function")
    return function


_KINDS: dict[str, Any] = {
    "scorer": Scorer,
    "search": Search,
    "discretizer": Discretizer,
    "lag-estimator": LagEstimator,
}


def as_part(option: Option, value: Any, given: Mapping[str, Any]) -> Part:
    """The value of an option as a handle. A plain function becomes a part with the defaults."""
    kind = _KINDS.get(option.choices)
    if kind is None:
        raise OptionError(f"option '{option.keyword}' takes a name, not {value!r}")
    if isinstance(value, kind):
        part: Part = value
    else:
        part = kind(value, levels=given.get("levels")) if kind is Discretizer else kind(value)
    return part
