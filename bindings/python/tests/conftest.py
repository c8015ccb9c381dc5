"""The tests run against the installed package, and the command that came with it."""

import io
import subprocess
import sysconfig
from pathlib import Path

import grn
import matplotlib
import pandas as pd
import pytest

matplotlib.use("agg")

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def expression():
    return ROOT / "examples" / "data" / "expression.tsv"


@pytest.fixture(scope="session")
def gold():
    return ROOT / "examples" / "data" / "network.tsv"


@pytest.fixture
def frame(expression):
    return pd.read_csv(expression, sep="\t", index_col=0)


@pytest.fixture
def dataset(expression):
    return grn.Dataset(expression)


@pytest.fixture
def levels(dataset):
    return grn.Discretizer("quantile", levels=3).apply(dataset)


@pytest.fixture(scope="session")
def command():
    """Runs the grn command, and reads the table that it prints."""

    def run(*words, **reading):
        program = Path(sysconfig.get_path("scripts")) / "grn"
        output = subprocess.run([program, *map(str, words)], capture_output=True, check=True).stdout
        return pd.read_csv(io.BytesIO(output), sep="\t", **reading)

    return run
