"""Times one inference through each package against C: run.py TIME_CALL.

C is timed on a dataset that it already holds. Each package starts from a table of its language and
ends with one, so its time includes both conversions. All use one thread, and report the CPU time of
their fastest call. `./dev bench-bindings` installs the packages and runs this.
"""

import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import grn
import pandas as pd

HERE = Path(__file__).resolve().parent
ROUNDS = 12
SECONDS_TO_SPEND = 0.3

# Genes, and options. Each dataset has 10 series of 21 points.
CASES = [
    (10, {"method": "ccit"}),
    (10, {"method": "auto"}),
    (100, {"method": "ccit"}),
    (100, {"method": "auto"}),
    (300, {"method": "ccit"}),
    (1000, {"method": "ccit", "min_lag": 1, "max_lag": 1}),
    (1000, {"method": "ccit"}),
]


def time_python(path: Path, options: dict[str, object]) -> float:
    frame = pd.read_csv(path, sep="\t", index_col=0)
    fastest, end = math.inf, time.monotonic() + SECONDS_TO_SPEND
    while time.monotonic() < end:
        start = time.process_time()
        grn.infer(frame, quiet=True, **options).to_pandas()
        fastest = min(fastest, time.process_time() - start)
    return fastest


def time_program(words: list[str | Path], options: dict[str, object]) -> float:
    settings = [f"{name.replace('_', '-')}={value}" for name, value in options.items()]
    return float(subprocess.check_output([*words, *settings]).split()[0])


def time_all(time_call: str, path: Path, options: dict[str, object]) -> list[float]:
    return [
        time_program([time_call, "infer", path], options),
        time_python(path, options),
        time_program(["Rscript", HERE / "time_call.R", path], options),
        time_program(["julia", HERE / "time_call.jl", path], options),
    ]


def main(time_call: str) -> None:
    print("| genes x 210 samples | options | C, ms | Python | R | Julia |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data.tsv"
        for genes, options in CASES:
            grn.simulate(gene_count=genes, seed=11).data.write(path)
            rounds = [time_all(time_call, path, {**options, "threads": 1}) for _ in range(ROUNDS)]
            c, *others = map(min, zip(*rounds, strict=True))
            settings = ", ".join(f"{name}={value}" for name, value in options.items())
            cells = [f"{1000 * (other - c):+.1f} ({other / c - 1:+.0%})" for other in others]
            print(
                "|", " | ".join([str(genes), settings, f"{1000 * c:.1f}", *cells]), "|", flush=True
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
