"""The result of inference: genes, and the arcs between them."""

from __future__ import annotations

import importlib.util
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import grn
from grn._genes import OverGenes
from grn._library import Pointer, Portable, address, call, create, encode, fetch, ffi, lib
from grn._options import Options
from grn._tables import is_path, make_table
from grn.catalog import documented

if TYPE_CHECKING:
    import networkx as nx
    from matplotlib.axes import Axes
    from typing_extensions import Unpack

    from grn._keywords import Keywords

Arcs: TypeAlias = "Network | str | os.PathLike[str] | pd.DataFrame | Iterable[Sequence[Any]]"

_ARCS_IN_PICTURE = 100
_ARCS_IN_TEXT = 10


class Arc(NamedTuple):
    """A row of the command's output. An unknown lag or delay is NaN."""

    regulator: str
    target: str
    lag: float
    sign: int
    weight: float
    delay: float
    directed: int


class Network(OverGenes, Portable):
    """Arcs between named genes. Iterating gives them in order: from inference, strongest first."""

    _noun = "network"

    def __init__(self, arcs: Arcs, **options: Unpack[Keywords]) -> None:
        """Reads a file, a DataFrame, or rows of regulator, target and further fields of an Arc."""
        with Options(options) as run:
            self._pointer = as_network(arcs, run)._pointer

    def __len__(self) -> int:
        return int(lib.grn_network_arc_count(self._pointer))

    def __iter__(self) -> Iterator[Arc]:
        return map(Arc, *(column.tolist() for column in self._columns()))

    def __repr__(self) -> str:
        title = f"<grn.Network of {len(self.genes)} genes and {len(self)} arcs>"
        rows = self.to_pandas().to_string(index=False, max_rows=_ARCS_IN_TEXT)
        return f"{title}\n{rows}" if len(self) else title

    def _repr_svg_(self) -> str | None:
        if not all(map(importlib.util.find_spec, ("matplotlib", "networkx"))):
            return None
        return grn.plots.render_network(self, "svg", _ARCS_IN_PICTURE).decode()

    @property
    def score(self) -> float:
        """The total score, if a search maximised one; else NaN."""
        return float(lib.grn_network_score(self._pointer))

    @property
    def arcs_by_chance(self) -> float:
        """The mean number of arcs called on permuted data, with `permutations`; else NaN."""
        return float(lib.grn_network_arcs_by_chance(self._pointer))

    def _columns(self) -> list[NDArray[Any]]:
        regulators, targets = np.empty((2, len(self)), np.intp)
        lags, signs, directed = np.empty((3, len(self)), np.int32)
        weights, delays = np.empty((2, len(self)))
        columns: list[NDArray[Any]] = [regulators, targets, lags, signs, weights, delays, directed]
        c_types = "size_t", "size_t", "int32_t", "int32_t", "double", "double", "int32_t"
        lib.grn_network_copy_arcs(self._pointer, *map(address, columns, c_types))
        names, is_known = np.array(self.genes, object), lags != lib.GRN_LAG_NONE
        return [
            names[regulators],
            names[targets],
            lags.astype(np.int64) if is_known.all() else np.where(is_known, lags, np.nan),
            signs.astype(np.int64),
            weights,
            delays,
            directed.astype(np.int64),
        ]

    def to_pandas(self) -> pd.DataFrame:
        """The command's columns: regulator, target, lag, sign, weight, delay and directed."""
        return pd.DataFrame(dict(zip(Arc._fields, self._columns(), strict=True)), copy=False)

    def to_networkx(self) -> nx.DiGraph[str]:
        """All genes, and an edge for each pair with its first arc's fields and all its `lags`."""
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.genes)
        for arc in self:
            fields = arc._asdict()
            pair = fields.pop("regulator"), fields.pop("target")
            if not graph.has_edge(*pair):
                graph.add_edge(*pair, **fields, lags=[])
            graph.edges[pair]["lags"].append(arc.lag)
        return graph

    def to_dot(self) -> str:
        """The network in the language of Graphviz."""
        size = fetch("size_t", lib.grn_network_to_dot, self._pointer, ffi.NULL, 0) + 1
        text = ffi.new("char[]", size)
        fetch("size_t", lib.grn_network_to_dot, self._pointer, text, size)
        return str(ffi.string(text), "utf-8")

    def plot(self, axes: Axes | None = None, *, top: int = _ARCS_IN_PICTURE) -> Axes:
        """Draws the first `top` arcs with Matplotlib: arrows activate and bars repress."""
        return grn.plots.plot_network(self, axes, top=top)

    @documented("write")
    def write(self, path: str | os.PathLike[str], **options: Unpack[Keywords]) -> None:
        """Writes TSV, CSV, SIF, GraphML or DOT, or the plot as SVG, PNG or PDF, by extension."""
        extension = Path(path).suffix.lower().removeprefix(".")
        if extension in ("svg", "png", "pdf") and "format" not in options:
            picture = grn.plots.render_network(self, extension, _ARCS_IN_PICTURE)
            output = create("output", lib.grn_output_open, encode(path))
            call(lib.grn_output_write, output, picture, len(picture))
            call(lib.grn_output_commit, output)
        else:
            with Options(options) as run:
                call(lib.grn_network_write, self._pointer, encode(path), run.pointer)


def arc_table(arcs: Any) -> Pointer:
    if isinstance(arcs, pd.DataFrame):
        has_default_index = arcs.index.names == [None] and arcs.index.dtype.kind == "i"
        return make_table(arcs.reset_index(drop=True) if has_default_index else arcs)
    rows = [tuple(row) for row in arcs]
    return make_table(pd.DataFrame(rows, columns=Arc._fields[: max(map(len, rows), default=2)]))


def as_network(arcs: Arcs, run: Options) -> Network:
    if isinstance(arcs, Network):
        return arcs
    if is_path(arcs):
        return run.shown(Network._create(lib.grn_network_read, encode(arcs), run.pointer))
    return run.shown(Network._create(lib.grn_network_from_table, arc_table(arcs), run.pointer))
