"""Times every method, search, measure and discretizer on shapes far from the usual ones."""

import argparse
import resource
import signal
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from library import Library
from report import rounded, show, start_table

SECONDS_ALLOWED = 5

# Genes, series, points in each, and settings. Those without a value change the data.
SHAPES = [
    (5, 1, 8, []),
    (5, 1, 100000, []),
    (50, 500, 6, []),
    (200, 5, 20, []),
    (200, 5, 20, ["missing", "clamps", "periodic=1"]),
    (50, 5, 100, ["levels=10", "max-lag=10"]),
    (50, 5, 200, ["levels=2", "max-parents=8"]),
    (3000, 1, 12, []),
    (20000, 1, 12, ["200 regulators"]),
]

BRIEF_CASES = [
    *(("infer", [f"method={name}"]) for name in ("auto", "ccit", "ccit-evolve", "bde-anneal")),
    ("infer", ["method=ccit", "score=gaussian"]),
    *(("infer", [f"method={name}", "max-parents=3"]) for name in ("mit-exact", "zou")),
    *(("infer", [f"method={name}"]) for name in ("tl-pmdl", "aracne", "td-aracne", "clr", "mrnet")),
]


def write_data(path, genes, series, points, settings):
    """Smooth genes, most of which follow another one step later."""
    random = np.random.default_rng(1)
    leaders, pull = random.permutation(genes), random.choice([-0.4, 0, 0.4], genes)
    values = random.normal(size=(points, series, genes))
    for step in range(1, points):
        values[step] += 0.5 * values[step - 1] + pull * values[step - 1][:, leaders]
    values = values.transpose(1, 0, 2).reshape(-1, genes).round(4)
    if "missing" in settings:
        values[random.random(values.shape) < 0.05] = np.nan
    samples = [f"EXP{one}:{step}" for one in range(series) for step in range(points)]
    with path.open("w") as file:
        for one in range(series if "clamps" in settings else 0):
            print("#perturbed", f"EXP{one}", f"G{one}", file=file)
        table = pd.DataFrame(values.T, [f"G{gene}" for gene in range(genes)], samples)
        table.to_csv(file, sep="\t", index_label="conditions", na_rep="NA")


def list_cases(library):
    def names(kind):
        return [row.split("\t")[1] for row in library.grn("list", kind).splitlines()]

    return [
        *(("infer", [f"method={name}"]) for name in names("method")),
        *(("infer", ["method=ccit", f"search={name}"]) for name in ("tabu", "posterior")),
        ("infer", ["method=ccit", "score=gaussian"]),
        *(("matrix", [f"measure={name}", "discretize=quantile"]) for name in names("measure")),
        *(("infer", ["method=ccit", f"lag-estimator={name}"]) for name in names("lag-estimator")),
        *(
            ("discretize", [f"discretize={name}"])
            for name in names("discretizer")
            if name != "none"
        ),
        ("read", []),
        ("write", []),
    ]


def limit_cpu_time():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_ALLOWED, SECONDS_ALLOWED))


def time_case(library, call, path, settings):
    """Wall time, since under a limit the CPU clock ticks only every few milliseconds."""
    try:
        limits = {"preexec_fn": limit_cpu_time, "stderr": subprocess.DEVNULL}
        return rounded(1000 * library.time_call(call, path, settings, **limits)[1], 2)
    except subprocess.CalledProcessError as failure:
        if failure.returncode == -signal.SIGKILL:
            return f"over {1000 * SECONDS_ALLOWED:,}"
        if failure.returncode == 1:
            return "refused"
        raise


def survey(library, cases):
    """A case's own settings come last, and so prevail over the shape's."""
    regulators = library.folder / "200.txt"
    regulators.write_text("".join(f"G{gene}\n" for gene in range(200)))
    columns = []
    for index, (*size, features) in enumerate(SHAPES):
        path = library.folder / f"shape{index}.tsv"
        write_data(path, *size, features)
        settings = [feature for feature in features if "=" in feature]
        if "200 regulators" in features:
            settings.append(f"regulators={regulators}")
        columns.append((", ".join([" x ".join(map(str, size)), *features]), path, settings))
    start_table("genes x series x points", *(title for title, _, _ in columns))
    for call, own in cases:
        cells = (time_case(library, call, path, settings + own) for _, path, settings in columns)
        show(f"`{describe(call, own)}`", *cells)


def describe(call, settings):
    return " ".join(settings).removeprefix("method=") or call


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="time only the cases that have it")
    parser.add_argument("--build", type=Path, default=Path("build"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        library = Library(arguments.build, Path(name))
        survey(library, [case for case in list_cases(library) if arguments.word in describe(*case)])


if __name__ == "__main__":
    main()
