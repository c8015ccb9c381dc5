#!/usr/bin/env python3
"""Prints the mean AUPR of each method's ranking on the public data sets, as a Markdown table."""

import argparse
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

ROOT = Path(__file__).resolve().parents[2]
Argument = str | Path


@dataclass
class Case:
    data: list[Path]
    gold: Path
    options: tuple[Argument, ...] = ()


def dream(folder: Path, size: int, knockouts: bool = False) -> Iterator[Case]:
    for series in sorted(folder.glob(f"size{size}_*_timeseries.tsv")):
        gold, table = (
            series.with_name(series.name.replace("timeseries", part))
            for part in ("gold", "knockouts")
        )
        yield Case([series], gold, ("--knockouts", table) if knockouts else ())


def ecoli(folder: Path, scratch: Path) -> Case:
    """Only the gold standard's genes are targets, and only its regulators are regulators."""
    arcs = [line.split()[:2] for line in (folder / "gold.tsv").read_text().splitlines()]
    regulators, targets = scratch / "regulators.txt", scratch / "targets.txt"
    regulators.write_text("\n".join(sorted({arc[0] for arc in arcs})))
    targets.write_text("\n".join(sorted({gene for arc in arcs for gene in arc})))
    options = ("--regulators", regulators, "--targets", targets)
    return Case(sorted(folder.glob("*.txt.gz")), folder / "gold.tsv", options)


def list_sets(data: Path, scratch: Path) -> dict[str, list[Case]]:
    irma, sos = data / "irma", data / "sos"
    return {
        "DREAM4 100": list(dream(data / "dream4", 100)),
        "with knockouts": list(dream(data / "dream4", 100, knockouts=True)),
        "DREAM4 10": list(dream(data / "dream4", 10)),
        "DREAM3 50": list(dream(data / "dream3", 50)),
        "DREAM3 10": list(dream(data / "dream3", 10)),
        "IRMA": [Case([irma / name], irma / "gold.tsv") for name in ("on.tsv", "off.tsv")],
        "SOS": [Case(sorted(sos.glob("exp*.txt")), sos / "gold.tsv")],
        "E. coli": [ecoli(data / "ecoli-stress", scratch)],
    }


class Runner:
    def __init__(self, grn: Path, scratch: Path, seeds: int, seconds: float) -> None:
        self.grn, self.seeds, self.seconds = grn, seeds, seconds
        self.network = scratch / "network.tsv"

    def call(self, *arguments: Argument) -> str:
        return subprocess.run(
            [self.grn, *arguments], check=True, capture_output=True, text=True, timeout=self.seconds
        ).stdout

    def judge(self, case: Case, *options: str) -> list[dict[str, float]]:
        results = []
        for seed in range(1, self.seeds + 1):
            self.call(
                "infer", *case.data, *case.options, *options, f"--seed={seed}", "-o", self.network
            )
            rows = self.call("evaluate", self.network, case.gold, "--genes", case.data[0])
            results.append(
                {name: float(value) for name, value in map(str.split, rows.splitlines())}
            )
        return results

    def cell(self, cases: list[Case], figure: str, *options: str) -> str:
        try:
            means = [mean(row[figure] for row in self.judge(case, *options)) for case in cases]
        except subprocess.TimeoutExpired:
            return "slow"
        except subprocess.CalledProcessError:
            return "refused"
        return f"{mean(means):.3f}"

    def methods(self) -> list[str]:
        return re.findall(r"^method\t([^\t]+)", self.call("list"), re.MULTILINE)


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("--grn", type=Path, default=ROOT / "build/cli/grn")
    parser.add_argument("--methods", nargs="+", help="all of them, if not given")
    parser.add_argument("--sets", nargs="+", help="the columns to print")
    parser.add_argument("--seeds", type=int, default=1, help="how many to average over")
    parser.add_argument("--seconds", type=float, default=60, help="give up on a run after this")
    parser.add_argument("--called", action="store_true", help="judge the called networks instead")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(arguments.grn, Path(folder), arguments.seeds, arguments.seconds)
        sets = list_sets(arguments.data, Path(folder))
        sets = {name: sets[name] for name in arguments.sets or sets}
        print_row(["method", *sets])
        print_row(["---"] * (len(sets) + 1))
        for method in arguments.methods or runner.methods():
            for figure in ("precision", "f_score") if arguments.called else ("aupr",):
                options = ["--method", method] + ([] if arguments.called else ["--all"])
                label = f"`{method}`" + (f", {figure}" if arguments.called else "")
                print_row(
                    [label, *(runner.cell(cases, figure, *options) for cases in sets.values())]
                )


if __name__ == "__main__":
    main()
