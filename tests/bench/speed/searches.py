"""How close each search comes to the true graph of static data, beside pyAgrum's climber."""

import argparse
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

import networks
import peers
from comparisons import MAX_PARENTS, counting
from library import Library, flags
from report import show, start_table

GENES, SAMPLES, LAGS = 100, 1000, (0,)
SEARCHES = [
    "sideways=0",
    "search=hill-climb",
    "restarts=8",
    "search=anneal",
    "search=tabu",
    "search=evolve",
]


def measure(library, folder, seed):
    """For each search: its CPU seconds, and how far its score is above the true graph's."""
    table, network, settings = folder / "table.tsv", folder / "network.tsv", counting(LAGS)
    levels = networks.simulate(GENES, SAMPLES, LAGS, seed)
    networks.write_table(table, levels)
    networks.write_network(network, networks.true_arcs(GENES, LAGS, seed))
    truth = library.score(table, network, settings)

    seconds, arcs = peers.pyagrum_climb(levels, LAGS, MAX_PARENTS)
    networks.write_network(network, arcs)
    yield "pyAgrum", seconds, library.score(table, network, settings) - truth
    for search in SEARCHES:
        seconds, _ = library.time_call("infer", table, [*settings, search])
        library.grn("infer", table, *flags([*settings, search]), "-o", network)
        yield f"`--{search}`", seconds, library.score(table, network, settings) - truth


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    results = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        library = Library(arguments.build, Path(folder))
        for seed in range(1, arguments.seeds + 1):
            for name, seconds, lead in measure(library, Path(folder), seed):
                results[name].append((seconds, lead))

    start_table("search", "median ms", "BIC less the true graph's, on each network")
    for name, runs in results.items():
        times, leads = zip(*runs, strict=True)
        show(name, f"{1000 * statistics.median(times):.0f}", ", ".join(f"{x:+.0f}" for x in leads))


if __name__ == "__main__":
    main()
