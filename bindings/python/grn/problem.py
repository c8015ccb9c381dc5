"""What a search receives: the scores, and what each target may take as parents."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate, chain
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

import grn
from grn._genes import Gene
from grn._library import Handle, Pointer, address, call, create, fetch, ffi, lib, own, view
from grn._options import Options
from grn.catalog import documented
from grn.network import Network
from grn.scores import Parent, Parents, ScoreTable

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from grn._keywords import Keywords

Solution: TypeAlias = "Mapping[str, Parents]"


class Problem(Handle):
    """A solution gives each target some of its candidates: at most `max_parents` genes, no gene at
    two lags above 0, and no cycle of lag-0 arcs. Its value is the sum of its scores and priors."""

    _noun = "problem"

    @documented("problem")
    def __init__(
        self, table: ScoreTable, lags: grn.LagTable | None = None, **options: Unpack[Keywords]
    ) -> None:
        """With `lags`, each pair is allowed only at its lag there."""
        with Options(options) as run:
            self._pointer = create(self._noun, lib.grn_problem_new, table._pointer, run.pointer)
            if lags is not None:
                call(lib.grn_problem_narrow, self._pointer, lags._pointer)

    @cached_property
    def table(self) -> ScoreTable:
        return ScoreTable._retain(lib.grn_problem_table(self._pointer))

    @property
    def targets(self) -> list[str]:
        count = lib.grn_problem_target_count(self._pointer)
        indices = view(lib.grn_problem_targets(self._pointer), count, np.intp, self._pointer)
        return [self.table.dataset.genes[index] for index in indices]

    @property
    def max_parents(self) -> int:
        return int(lib.grn_problem_max_parents(self._pointer))

    @property
    def seed(self) -> int:
        return int(lib.grn_problem_seed(self._pointer))

    @property
    def is_separable(self) -> bool:
        """True if no lag-0 cycle can form, so that each target can be solved alone."""
        return bool(lib.grn_problem_is_separable(self._pointer))

    def candidates(self, target: Gene) -> dict[Parent, float]:
        """The parents that a target may take, each with the prior that it adds to the score."""
        count = lib.grn_problem_candidate_count(self._pointer)
        codes = view(lib.grn_problem_candidates(self._pointer), count, np.uint32, self._pointer)
        priors = np.zeros(count)
        index = self.table.dataset._index(target)
        lib.grn_problem_add_priors(self._pointer, index, address(priors, "double"))
        allowed = priors > -np.inf
        parents = self.table._decode(codes[allowed].tolist())
        return dict(zip(parents, priors[allowed].tolist(), strict=True))

    def required(self, target: Gene) -> list[Parent]:
        return self._parents(lib.grn_problem_required, target)

    def start(self, target: Gene) -> list[Parent]:
        """The parents to start from, which include the required ones."""
        return self._parents(lib.grn_problem_start, target)

    def _parents(self, accessor: Any, target: Gene) -> list[Parent]:
        count = ffi.new("size_t *")
        codes = accessor(self._pointer, self.table.dataset._index(target), count)
        return self.table._decode(codes[index] for index in range(count[0]))

    def poll(self, done: float) -> None:
        """Reports the share of the search that is done."""
        call(lib.grn_problem_poll, self._pointer, done)

    def make_network(self, solution: Solution) -> Network:
        """The network of a solution, with its score and each arc's sign, direction and weight."""
        return Network._wrap(own("network", self._new_network(solution)))

    def _new_network(self, solution: Solution) -> Pointer:
        sets: list[list[int]] = [[] for _ in self.table.dataset.genes]
        for target, parents in solution.items():
            sets[self.table.dataset._index(target)] = sorted(self.table._encode(parents))
        starts, codes = [0, *accumulate(map(len, sets))], [*chain(*sets), 0]
        return fetch("grn_network *", lib.grn_problem_make_network, self._pointer, starts, codes)
