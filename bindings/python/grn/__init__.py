"""Gene regulatory networks from expression time series.

network = grn.infer("expression.tsv")
network.to_pandas()
"""

from grn import _library, network, parts, plots
from grn.analysis import (
    Simulation,
    curves,
    enrich,
    evaluate,
    simulate,
    simulate_knockouts,
    study,
    topology,
)
from grn.catalog import components
from grn.dataset import Data, Dataset
from grn.errors import DataError, Error, FileError, LimitError, OptionError, OutOfMemoryError
from grn.inference import infer
from grn.measures import LagTable, Matrix, matrix, measure
from grn.network import Arc, Arcs, Network
from grn.parts import Discretizer, Family, LagEstimator, Scorer, Search
from grn.plots import plot_degrees, plot_precision_recall, plot_study
from grn.problem import Problem
from grn.scores import Parent, ScoreTable

__version__ = _library.decode(_library.lib.grn_version())

__all__ = [
    "Arc",
    "Arcs",
    "Data",
    "DataError",
    "Dataset",
    "Discretizer",
    "Error",
    "Family",
    "FileError",
    "LagEstimator",
    "LagTable",
    "LimitError",
    "Matrix",
    "Network",
    "OptionError",
    "OutOfMemoryError",
    "Parent",
    "Problem",
    "ScoreTable",
    "Scorer",
    "Search",
    "Simulation",
    "components",
    "curves",
    "enrich",
    "evaluate",
    "infer",
    "matrix",
    "measure",
    "network",
    "parts",
    "plot_degrees",
    "plot_precision_recall",
    "plot_study",
    "plots",
    "simulate",
    "simulate_knockouts",
    "study",
    "topology",
]
