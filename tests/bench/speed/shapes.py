"""Times every method, search, discretizer, reader and writer on shapes far from the usual ones."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from library import Library

SECONDS_ALLOWED = 10

# Genes, series, points in each, and settings. "missing" and "clamps" change the data.
SHAPES = [
    (5, 1, 8, []),
    (5, 1, 100000, []),
    (50, 500, 6, []),
    (200, 5, 20, []),
    (200, 5, 20, ["missing", "clamps", "periodic=1"]),
    (50, 5, 100, ["levels=10", "max-lag=10"]),
    (50, 5, 200, ["levels=2", "max-parents=8"]),
    (3000, 1, 12, []),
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
        *(("infer", ["method=ccit", f"lag-estimator={name}"]) for name in names("lag-estimator")),
        *(
            ("discretize", [f"discretize={name}"])
            for name in names("discretizer")
            if name != "none"
        ),
        ("read", []),
        ("write", []),
    ]


def time_case(library, call, path, settings):
    try:
        limits = {"timeout": SECONDS_ALLOWED, "stderr": subprocess.DEVNULL}
        return f"{1000 * library.time_call(call, path, settings, **limits)[0]:.4g}"
    except subprocess.TimeoutExpired:
        return f">{1000 * SECONDS_ALLOWED}"
    except subprocess.CalledProcessError:
        return "refused"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="time only the cases that have it")
    parser.add_argument("--build", type=Path, default=Path("build"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        library = Library(arguments.build, folder)
        for index, shape in enumerate(SHAPES):
            write_data(folder / str(index), *shape)
        titles = (" ".join(["x".join(map(str, shape[:3])), *shape[3]]) for shape in SHAPES)
        print("CPU ms", *titles, sep="\t")
        for call, settings in list_cases(library):
            title = " ".join([call, *settings])
            if arguments.word not in title:
                continue
            cells = (
                time_case(library, call, folder / str(i), settings + [s for s in more if "=" in s])
                for i, (*_, more) in enumerate(SHAPES)
            )
            print(title, *cells, sep="\t", flush=True)


if __name__ == "__main__":
    main()
