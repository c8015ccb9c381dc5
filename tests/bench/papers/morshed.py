"""The experiments of Morshed, Chetty and Vinh 2012. Each returns a table."""

import random
from collections.abc import Mapping
from pathlib import Path

from bench import Bench, Row, mean, mean_and_deviation, number, read, right_of_called, table
from plots import Panel, plot

# Our method, and the paper's name for what it stands for.
METHODS = {
    "auto": "default",
    "ccit": "proposed",
    "ccit-evolve": "proposed, evolutionary",
    "bde-exact": "BNFinder+BDe",
    "mdl-exact": "BNFinder+MDL",
    "bde-anneal": "Banjo",
    "td-aracne": "TDARACNE",
}
DISCRETE_METHODS = [method for method in METHODS if method != "td-aracne"]
STRICT_CCIT = "ccit --alpha 0.999"  # not the paper's; shows what its alpha costs
DISCRETE_METHODS.insert(2, STRICT_CCIT)

# The published F-scores.
TABLE_1 = {
    "ccit": [0.59, 0.79, 0.79],
    "bde-exact": [0.59, 0.67, 0.72],
    "mdl-exact": [0.56, 0.63, 0.67],
    "bde-anneal": [0.46, 0.55, 0.61],
}
TABLE_2 = {
    "ccit": [0.52, 0.56, 0.62],
    "bde-exact": [0.37, 0.39, 0.44],
    "mdl-exact": [0.40, 0.38, 0.37],
    "bde-anneal": [0.47, 0.52, 0.60],
}
TABLES_3_AND_4 = {
    "ccit": [0.77, 0.80, 0.62, 0.60],
    "bde-exact": [0.17, 0.22, 0.17, 0.40],
    "mdl-exact": [0.17, 0.22, 0.17, 0.40],
    "bde-anneal": [0.27, 0.50, 0.46, 0.44],
    "td-aracne": [0.67, 0.73, 0.46, 0.60],
}


def beside_published(
    columns: list[str], ours: Mapping[str, list[str]], published: Mapping[str, list[float]]
) -> str:
    rows = []
    for method, cells in ours.items():
        theirs = [f" ({value:.2f})" for value in published.get(method, [])] or [""] * len(cells)
        rows.append([label(method), *(a + b for a, b in zip(cells, theirs, strict=True))])
    return table(["method", *columns], rows)


def label(method: str) -> str:
    return f"`{method}`" if method == STRICT_CCIT else f"`{method}`, {METHODS[method.split()[0]]}"


def noise(bench: Bench) -> str:
    """Figure 2."""
    variances, sizes = [0, 0.01, 0.02, 0.05, 0.1], [10, 25, 50]
    # With four parents, this exact search would take most of the whole benchmark's time.
    methods = [name + " --max-parents 3" * (name == "bde-exact") for name in METHODS]
    panels = []
    for size in sizes:
        levels = [
            bench.replicate(
                f"--gene-count {size} --added-noise {variance}", 5, methods, "yeast_balaji2006.tsv"
            )
            for variance in variances
        ]
        lines = {method: [mean(level[method]) for level in levels] for method in methods}
        panels.append(Panel(f"{size} genes", "variance of added noise", "F", variances, lines))
    plot(bench.images / "papers-noise.png", [panels])
    header = ["method", *(f"{size} genes, {level}" for size in sizes for level in ("0", "0.1"))]
    rows = [
        [label(method), *(f"{panel.lines[method][i]:.2f}" for panel in panels for i in (0, -1))]
        for method in methods
    ]
    return table(header, rows)


def by_sample_count(
    bench: Bench,
    options: str,
    counts: list[int],
    seeds: int,
    published: Mapping[str, list[float]],
    topology: str = "",
) -> str:
    runs = [
        bench.replicate(
            f"{options} --series-count 1 --time-points {count}", seeds, DISCRETE_METHODS, topology
        )
        for count in counts
    ]
    ours = {method: [mean_and_deviation(run[method]) for run in runs] for method in runs[0]}
    return beside_published([f"{count} samples" for count in counts], ours, published)


def yeast_logic(bench: Bench) -> str:
    """Table 1."""
    options = "--model binary --unconnected 8"
    return by_sample_count(bench, options, [30, 50, 100], 100, TABLE_1, "husmeier2003.tsv")


def glucose(bench: Bench) -> str:
    """Table 2, on random networks of the same size."""
    options = "--model dirichlet --gene-count 35 --arc-count 52 --min-lag 1 --max-lag 2 --levels 2"
    return by_sample_count(bench, options, [50, 75, 100], 20, TABLE_2)


def merge_gal_genes(bench: Bench, network: Path) -> Path:
    arcs = [row[:2] for row in read(network)]
    merged = [["GAL4_GAL80" if gene in ("GAL4", "GAL80") else gene for gene in arc] for arc in arcs]
    return bench.write("merged.tsv", merged)


def irma(bench: Bench) -> str:
    """Tables 3 and 4."""
    folder = bench.data / "irma"
    ours: dict[str, list[str]] = {method: [] for method in METHODS}
    for method, cells in ours.items():
        for switch in ("on", "off"):
            network = bench.infer(folder / f"{switch}.tsv", method)
            merged = merge_gal_genes(bench, network)
            for arcs, gold in ((network, "gold.tsv"), (merged, "gold_simplified.tsv")):
                cells.append(f"{bench.summary('evaluate', arcs, folder / gold)['f_score']:.2f}")
    return beside_published(
        ["on", "on, simplified", "off", "off, simplified"], ours, TABLES_3_AND_4
    )


def pathways(bench: Bench) -> str:
    """Figures 5 and 6, and Table 5."""
    g1, sos = bench.data / "yeast-cycle", bench.data / "sos"
    cases = [(g1 / "cdc28_g1.tsv", g1 / "g1_gold.tsv")]
    cases += [(sos / f"exp{experiment}.txt", sos / "gold.tsv") for experiment in (1, 2, 3, 4)]
    published = {"ccit": [" (5 right)", " (4 of 7)"], "td-aracne": ["", " (3 of 5)"]}
    published["bde-exact"] = ["", " (3 right)"]
    rows = []
    for method in METHODS:
        cells = [right_of_called(bench.score(data, gold, method)) for data, gold in cases]
        for column, text in enumerate(published.get(method, [])):
            cells[column] += text
        rows.append([label(method), *cells])
    return table(["method", "yeast G1", "SOS 1", "SOS 2", "SOS 3", "SOS 4"], rows)


def spellman_genes(bench: Bench, names: Mapping[str, str]) -> Path:
    """The alpha-factor series of the listed ORFs, under the names that they map to."""
    header, *rows = read(bench.data / "yeast-cycle" / "spellman.txt")
    alpha = [i for i, sample in enumerate(header) if sample.startswith("alpha")]
    kept = [[names[row[0]], *(row[i] for i in alpha)] for row in rows if row[0] in names]
    return bench.write("spellman.tsv", [["gene", *(header[i] for i in alpha)], *kept])


def enriched_groups(bench: Bench, network: Path, data: Path) -> list[Row]:
    go = bench.data / "go"
    annotations = [go / "go_slim_mapping.tab.gz", "--ontology", go / "goslim_yeast.obo"]
    return bench.rows("enrich", network, *annotations, "--genes", data, "--max-adjusted-p", 0.1)


def count_enriched(terms: list[Row], level: float) -> str:
    """As the paper counts: enriched sub-networks, and further ones with an enriched hub."""
    significant = [row for row in terms if float(row["adjusted_p"]) <= level]
    whole = {row["subnetwork"] for row in significant if not row["hub"]}
    return f"{len(whole)} + {len({row['subnetwork'] for row in significant} - whole)}"


def shuffle_names(bench: Bench, network: Path, genes: list[str]) -> Path:
    renamed = dict(zip(genes, random.Random(1).sample(genes, len(genes)), strict=True))
    arcs = ([renamed.get(gene, gene) for gene in row[:2]] for row in read(network))
    return bench.write("shuffled.tsv", arcs)


def genome(bench: Bench) -> str:
    """Figures 7 and 8, on the cycling genes of yeast."""
    cycling = (bench.data / "yeast-cycle" / "orf800.txt").read_text().split()
    data = spellman_genes(bench, {orf: orf for orf in cycling})
    genes = [row[0] for row in read(data)[1:]]
    rows: list[list[object]] = [
        ["published, proposed", "", 14, "3 + 5", "5 + 6", "", 0.93],
        ["published, BNFinder+BDe", "", 16, "6 + 2", "7 + 2", "", 0.62],
    ]
    panels = []
    for method in ("ccit", "bde-exact --max-parents 2", "auto", "auto --top 800"):
        network = bench.infer(data, method)
        shape = bench.summary("topology", network)
        terms = enriched_groups(bench, network, data)
        by_chance = enriched_groups(bench, shuffle_names(bench, network, genes), data)
        rows.append(
            [
                f"`{method}`",
                f"{shape['arcs']:.0f}",
                f"{shape['subnetworks']:.0f}",
                count_enriched(terms, 0.05),
                count_enriched(terms, 0.1),
                count_enriched(by_chance, 0.1),
                f"{shape['power_law_r_squared']:.2f}".replace("nan", ""),
            ]
        )
        degrees = bench.rows("topology", network, "--report", "degrees")
        if len(degrees) < 2:
            continue
        lines = {name: [number(row[name]) for row in degrees] for name in ("genes", "fitted")}
        x = [number(row["degree"]) for row in degrees]
        panels.append(Panel(method, "degree", "genes", x, lines, log_scales=True))
    plot(bench.images / "papers-degrees.png", [panels])
    header = ["network", "arcs", "sub-networks", "enriched at 0.05", "at 0.10", "shuffled, at 0.10"]
    return table([*header, "R²"], rows)
