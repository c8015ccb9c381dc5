"""Simulating data, and judging and describing networks."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from grn._library import (
    Noted,
    Pointer,
    call,
    create,
    decode,
    encode,
    ffi,
    lib,
    own,
    read_texts,
    text_array,
    view,
)
from grn._options import Options
from grn._tables import is_path
from grn.catalog import INFERENCE, documented
from grn.dataset import Data, Dataset, as_dataset
from grn.network import Arcs, Network, as_network

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from grn._keywords import Keywords


class _Report(Noted):
    _noun = "report"

    def _column(self, index: int, name: str) -> Any:
        pointer, count = self._pointer, lib.grn_report_row_count(self._pointer)
        column_type = lib.grn_report_column_type(pointer, index)
        if column_type == lib.GRN_COLUMN_TEXT:
            texts = lib.grn_report_texts(pointer, encode(name))
            return np.array([decode(texts[row]) for row in range(count)], object)
        numbers = view(lib.grn_report_numbers(pointer, encode(name)), count, np.float64, pointer)
        is_whole = column_type == lib.GRN_COLUMN_INTEGER and not np.isnan(numbers).any()
        return numbers.astype(np.int64 if is_whole else np.float64)

    def to_pandas(self) -> pd.DataFrame:
        count = lib.grn_report_column_count(self._pointer)
        names = read_texts(lib.grn_report_column_name, self._pointer, count)
        frame = pd.DataFrame({name: self._column(i, name) for i, name in enumerate(names)})
        frame.attrs["notes"] = self.notes
        return frame


def _report(run: Options, function: Any, *inputs: Pointer) -> pd.DataFrame:
    return run.shown(_Report._create(function, *inputs, run.pointer)).to_pandas()


def _compare(function: Any, network: Arcs, gold: Arcs, options: Keywords) -> pd.DataFrame:
    with Options(options) as run:
        return _report(run, function, *(as_network(each, run)._pointer for each in (network, gold)))


@documented("evaluate")
def evaluate(network: Arcs, gold: Arcs, **options: Unpack[Keywords]) -> dict[str, float]:
    """Compares a network with a known one: tp, fp, precision, f_score, auroc, aupr and more.

    Every listed arc counts as called. For the areas, evaluate the result of `infer(all=True)`.
    """
    summary = _compare(lib.grn_network_evaluate, network, gold, options)
    return {name: summary[name].item() for name in summary.columns}


@documented("evaluate")
def curves(network: Arcs, gold: Arcs, **options: Unpack[Keywords]) -> pd.DataFrame:
    """The precision-recall and ROC curves, with a row for each distinct weight."""
    return _compare(lib.grn_network_curves, network, gold, options)


@documented("topology")
def topology(network: Arcs, **options: Unpack[Keywords]) -> pd.DataFrame:
    """The shape of a network; `report` picks the table."""
    with Options(options) as run:
        return _report(run, lib.grn_network_topology, as_network(network, run)._pointer)


@documented("enrich")
def enrich(
    network: Arcs,
    annotations: str | os.PathLike[str] | Mapping[str, Iterable[str]],
    ontology: str | os.PathLike[str] | None = None,
    **options: Unpack[Keywords],
) -> pd.DataFrame:
    """The terms that sub-networks and hubs are rich in.

    `annotations` is a GAF, GMT or two-column file, or the genes of each term. For a file,
    `ontology` may name an OBO file, so that the ancestors of each term count too.
    """
    with Options(options) as run:
        if is_path(annotations):
            paths = encode(annotations), ffi.NULL if ontology is None else encode(ontology)
            terms = create("annotations", lib.grn_annotations_read, *paths, run.pointer)
        elif ontology is None and isinstance(annotations, Mapping):
            pairs = [(gene, term) for term, genes in annotations.items() for gene in genes]
            columns = (text_array(pair[side] for pair in pairs) for side in (0, 1))
            terms = create("annotations", lib.grn_annotations_new, *columns, len(pairs))
        else:
            raise TypeError("annotations are a file, or without an ontology the genes of each term")
        return _report(run, lib.grn_network_enrich, as_network(network, run)._pointer, terms)


@documented("study", "evaluate", *INFERENCE)
def study(data: Data, gold: Arcs | None = None, **options: Unpack[Keywords]) -> pd.DataFrame:
    """How a method does on ever longer beginnings of each series.

    Without `gold`, the network from all the data stands in.
    """
    with Options(options) as run:
        truth = ffi.NULL if gold is None else as_network(gold, run)._pointer
        return _report(run, lib.grn_study, as_dataset(data, run)._pointer, truth)


class Simulation(NamedTuple):
    data: Dataset
    truth: Network


def _simulate(options: Keywords, knockouts: Pointer) -> Simulation:
    data, truth = ffi.new("grn_dataset **"), ffi.new("grn_network **")
    with Options(options) as run:
        call(lib.grn_simulate, run.pointer, data, truth, knockouts)
    return Simulation(
        Dataset._wrap(own("dataset", data[0])), Network._wrap(own("network", truth[0]))
    )


@documented("simulate")
def simulate(**options: Unpack[Keywords]) -> Simulation:
    """Time series from a known network, and that network."""
    return _simulate(options, ffi.NULL)


@documented("simulate")
def simulate_knockouts(**options: Unpack[Keywords]) -> Dataset:
    """The steady state without each gene in turn, for the simulation of the same options."""
    knockouts = ffi.new("grn_dataset **")
    _simulate(options, knockouts)
    return Dataset._wrap(own("dataset", knockouts[0]))
