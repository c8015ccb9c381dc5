"""The experiments of Chaitankar et al. 2010. Each returns a table."""

import math
from statistics import fmean, median

from bench import Bench, Row, number, read, right_of_called, table
from morshed import spellman_genes
from plots import Panel, plot

SEEDS = 5
SIZES = [20, 30, 40]
SATURATION_POINTS = {
    "pmdl": ["55", "40", "45"],
    "mdl --gamma 0.2": ["30, 60", "30, 60", "30, 45, 70"],
}

Study = list[Row]


def studies(bench: Bench, simulation: str, method: str, lengths: str) -> list[Study]:
    """One for each seed."""
    results = []
    for seed in range(1, SEEDS + 1):
        data, truth = bench.simulate(f"{simulation} --series-count 1", seed)
        words = ["--gold", truth, "--method", *method.split(), *lengths.split()]
        results.append(bench.rows("study", data, *words))
    return results


def curve(runs: list[Study], column: str) -> list[float]:
    """The mean at each length, over the runs where it is defined."""
    points = ([number(row[column]) for row in rows] for rows in zip(*runs, strict=True))
    return [fmean([x for x in point if not math.isnan(x)] or [math.nan]) for point in points]


def saturation_point(study: Study) -> float:
    return next(number(row["time_points"]) for row in study if row["saturated"] == "1")


def saturation(bench: Bench) -> str:
    """Figures 1 and 2, and Table 1."""
    logic = "--model binary --min-lag 1 --max-lag 1 --time-points 75"
    methods = ["auto", *SATURATION_POINTS]
    results = {
        (method, size): studies(
            bench, f"{logic} --gene-count {size}", method, "--shortest 15 --length-step 5"
        )
        for method in methods
        for size in SIZES
    }

    def panel(column: str, size: int) -> Panel:
        lines = {method: curve(results[method, size], column) for method in methods}
        x = curve(results["auto", size], "time_points")
        y_range = None if column == "recall_over_precision" else (0, 1)
        return Panel(f"{size} genes", "time points", column.replace("_", " "), x, lines, y_range)

    columns = ["precision", "recall", "recall_over_precision"]
    panels = [[panel(column, size) for size in SIZES] for column in columns]
    plot(bench.images / "papers-saturation.png", panels)

    def cell(method: str, size: int) -> str:
        runs = results[method, size]
        theirs = SATURATION_POINTS.get(method)
        published = f" ({theirs[SIZES.index(size)]})" if theirs else ""
        ours = median(map(saturation_point, runs))
        return f"{ours:g}{published}; F {curve(runs, 'f_score')[-1]:.2f}"

    rows = [[f"`{method}`", *(cell(method, size) for size in SIZES)] for method in methods]
    return table(["method", *(f"{size} genes" for size in SIZES)], rows)


def information(bench: Bench) -> str:
    """Figures 3 to 5."""
    zou = studies(bench, "--gene-count 20 --time-points 24", "zou", "--shortest 8 --length-step 2")
    accuracy = {column: curve(zou, column) for column in ("precision", "recall")}
    measures = ["entropy", "conditional_entropy", "mutual_information"]
    panels = [Panel("zou, 20 genes", "time points", "share", curve(zou, "time_points"), accuracy)]
    rows = []
    for title, options in (("perturbed", ""), ("never perturbed", "--perturbed-share 0")):
        simulation = f"--gene-count 5 --time-points 100 {options}"
        runs = studies(bench, simulation, "pmdl", "--shortest 10 --length-step 10")
        lines = {name.replace("_", " "): curve(runs, name) for name in measures}
        x = curve(runs, "time_points")
        panels.append(Panel(f"5 genes, {title}", "time points", "bits", x, lines, (0, 1.05)))
        rows.append([title, *(f"{line[0]:.2f} to {line[-1]:.2f}" for line in lines.values())])
    plot(bench.images / "papers-information.png", [panels])
    return table(["5 genes", *(name.replace("_", " ") for name in measures)], rows)


def time_lags(bench: Bench) -> str:
    """Figures 6 to 8 and Table 2, on the G1 genes."""
    folder = bench.data / "yeast-cycle"
    g1_genes = {row[0] for row in read(folder / "cdc28_g1.tsv")[1:]}
    names = {row[0]: row[1] for row in read(folder / "orf_to_name.tsv") if row[1] in g1_genes}
    series = [spellman_genes(bench, names), folder / "cdc28_g1.tsv"]
    published = {
        "mdl": "1 of 7, 7 of 19, 3 of 9",
        "tl-mdl": "3 of 12, 8 of 17, 3 of 6",
        "pmdl": "5 of 26",
        "tl-pmdl": "5 of 27",
        "auto": "",
    }
    rows = []
    for method, theirs in published.items():
        scores = [bench.score(data, folder / "g1_gold.tsv", method) for data in series]
        rows.append([f"`{method}`", *map(right_of_called, scores), theirs])
    return table(["method", "alpha factor", "cdc28", "published, on other genes"], rows)
