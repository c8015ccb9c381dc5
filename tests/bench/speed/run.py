"""Prints the tables of docs/speed.md, and fails if a result is worse than its peer's."""

import argparse
import itertools
import os
import tempfile
from pathlib import Path

import networks
import numpy as np
import shapes
from comparisons import Comparisons
from library import Library, flags, forcing, output
from report import KERNEL_TITLES, duration, rounded, show, start_table

COMPARISONS = ["climbs", "process", "matrix", "exact", "default"]
SPELLMAN_METHODS = [
    *("ccit", "zou", "reveal", "mdl", "pmdl", "tl-mdl", "tl-pmdl", "aracne", "td-aracne"),
    *("zhao-cmi", "clr --top 10000", "mrnet --top 10000"),
]
THREAD_ROUNDS = 5


def simulate(library, genes, series, points):
    table, truth = library.folder / "simulated.tsv", library.folder / "truth.tsv"
    sizes = [f"gene-count={genes}", f"series-count={series}", f"time-points={points}"]
    library.grn("simulate", *flags(sizes), "-o", table, "--truth", truth)
    return table


def genome(library):
    """The words that name a simulated table of 20,000 x 200, and 1,500 regulators in it."""
    regulators = library.folder / "regulators.txt"
    regulators.write_text("".join(f"G{gene}\n" for gene in range(1, 19500, 13)))
    return [simulate(library, 20000, 10, 20), "--regulators", regulators]


def spellman(arguments):
    return arguments.data / "yeast-cycle" / "spellman.txt"


def show_process(library, work, *words):
    seconds, memory = library.measure_process("infer", *words)
    show(work, duration(seconds), f"{memory:.0f}")


def scale(library, arguments):
    start_table("method and data", "wall time", "MiB")
    for method in SPELLMAN_METHODS if arguments.data else []:
        words = [spellman(arguments), "--series=alpha", "--method", *method.split()]
        show_process(library, f"`{method}`, Spellman's alpha series, 6178 x 18", *words)
    table = simulate(library, 1000, 10, 20)
    show_process(library, "`tl-pmdl`, simulated, 1000 x 200", table, "--method=tl-pmdl")
    work = "`ccit`, simulated, 20,000 x 200, 1,500 regulators"
    show_process(library, work, *genome(library), "--method=ccit")


def genomes(library, arguments):
    start_table("the default method on", "wall time", "MiB")
    if arguments.data:
        show_process(library, "all of Spellman's series, 6178 genes", spellman(arguments))
    show_process(library, "simulated, 20,000 x 200, 1,500 regulators", *genome(library))


def threads(library, _):
    counts = [2**power for power in range(len(os.sched_getaffinity(0)).bit_length())]
    start_table("method, genes x samples", "one thread", *(f"gain on {n}" for n in counts[1:]))
    for genes, methods in ((500, ["auto"]), (4000, ["ccit", "bde-anneal", "tl-pmdl"])):
        table = simulate(library, genes, 10, 20)
        for method in methods:
            rounds = [
                [
                    library.time_call("infer", table, [f"method={method}", f"threads={count}"])[1]
                    for count in counts
                ]
                for _ in range(THREAD_ROUNDS)
            ]
            one, *more = np.min(rounds, axis=0)
            gains = (f"{rounded(one / seconds)}x" for seconds in more)
            show(f"`{method}`, {genes} x 200", duration(one), *gains)


def files(library, arguments):
    table = library.folder / "wide.tsv"
    values = np.random.default_rng(arguments.seed).lognormal(size=(200, 20000))
    networks.write_table(table, values.round(6))
    start_table("a table of 20,000 x 200, with six decimals", "MB/s")
    for call in ("read", "write"):
        show(call, f"{table.stat().st_size / library.time_call(call, table, [])[0] / 1e6:.0f}")


def scores(library, _):
    start_table("samples", "kernel", "1 parent", "2", "3", "4", "one set of 3 alone")
    rows = [
        (int(samples), kernel, float(batch), float(alone))
        for kernel in library.kernels
        for line in output(library.benches / "time_scores", env=forcing(kernel)).splitlines()[1:]
        for _, samples, _, batch, alone in [line.split()]
    ]
    rows.sort(key=lambda row: row[0])
    for (samples, kernel), group in itertools.groupby(rows, key=lambda row: row[:2]):
        *_, batch, alone = zip(*group, strict=True)
        show(f"{samples:,}", KERNEL_TITLES[kernel], *map(rounded, batch), rounded(alone[2], 2))


def survey(library, _):
    shapes.survey(library, shapes.BRIEF_CASES)


def main():
    tables = {table.__name__: table for table in (scale, genomes, threads, files, scores, survey)}
    sections = [*COMPARISONS, *tables]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="folder of the public data sets")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--rscript", default="Rscript", help="an Rscript that has praznik")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        library = Library(arguments.build, Path(folder))
        if rows := [name for name in COMPARISONS if name in arguments.only]:
            comparisons = Comparisons(library, arguments)
            for name in rows:
                getattr(comparisons, name)()
        for name, table in tables.items():
            if name in arguments.only:
                table(library, arguments)


if __name__ == "__main__":
    main()
