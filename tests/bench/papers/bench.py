"""Running the grn command for an experiment, and laying out what it gives."""

import csv
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev

Scores = dict[str, float]
Row = dict[str, str]


@dataclass(frozen=True)
class Bench:
    command: Path
    data: Path  # the public data sets
    scratch: Path
    images: Path

    def run(self, *words: object) -> str:
        line = [str(self.command), *map(str, words), "--quiet", "--threads", "1"]
        return subprocess.run(line, check=True, stdout=subprocess.PIPE, text=True).stdout

    def rows(self, *words: object) -> list[Row]:
        return list(csv.DictReader(self.run(*words).splitlines(), delimiter="\t"))

    def summary(self, *words: object) -> Scores:
        pairs = (line.split("\t") for line in self.run(*words).splitlines())
        return {name: number(value) for name, value in pairs}

    def simulate(self, options: str, seed: int, topology: str = "") -> tuple[Path, Path]:
        """Returns the data and the true network, which last until the next simulation."""
        data, truth = self.scratch / "data.tsv", self.scratch / "truth.tsv"
        wiring = ["--topology", self.data / "topologies" / topology] if topology else []
        self.run(
            "simulate", *options.split(), *wiring, "--seed", seed, "-o", data, "--truth", truth
        )
        return data, truth

    def infer(self, data: Path, method: str) -> Path:
        """`method` is a name and any further options. The file lasts until the next inference."""
        network = self.scratch / "network.tsv"
        self.run("infer", data, "--method", *method.split(), "-o", network)
        return network

    def score(self, data: Path, gold: Path, method: str) -> Scores:
        return self.summary("evaluate", self.infer(data, method), gold, "--genes", data)

    def replicate(
        self, options: str, seeds: int, methods: Iterable[str], topology: str = ""
    ) -> dict[str, list[Scores]]:
        """Each method's scores on the simulations with seeds 1, 2, ..."""
        scores: dict[str, list[Scores]] = {method: [] for method in methods}
        for seed in range(1, seeds + 1):
            data, truth = self.simulate(options, seed, topology)
            for method, runs in scores.items():
                runs.append(self.score(data, truth, method))
        return scores

    def write(self, name: str, rows: Iterable[Iterable[str]]) -> Path:
        path = self.scratch / name
        path.write_text("".join("\t".join(row) + "\n" for row in rows))
        return path


def read(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text().splitlines()]


def number(text: str) -> float:
    return float("nan" if text == "NA" else text)


def mean(runs: Sequence[Scores], measure: str = "f_score") -> float:
    return fmean(run[measure] for run in runs)


def mean_and_deviation(runs: Sequence[Scores]) -> str:
    return f"{mean(runs):.2f} ± {stdev(run['f_score'] for run in runs):.2f}"


def right_of_called(scores: Scores) -> str:
    return f"{scores['tp']:.0f} of {scores['tp'] + scores['fp']:.0f}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """In Markdown."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
