"""The default method on kinetic simulations of other designs than DREAM4's."""

from bench import Bench, mean, table

SEEDS = 10
DESIGNS = {
    "as DREAM4: 10 series of 21 points, 50 apart": "",
    "samples 10 apart": "--sampling-interval 10",
    "samples 25 apart": "--sampling-interval 25",
    "samples 150 apart": "--sampling-interval 150",
    "no stimulus": "--perturbed-share 0",
    "a late stimulus": "--perturb-from 400 --perturb-until 750",
    "a stimulus that stays": "--perturb-until 1000",
    "recovery from an earlier stimulus": "--perturb-from -500 --perturb-until 0",
    "3 series of 10 points": "--series-count 3 --time-points 10",
    "one series of 100 points": "--series-count 1 --time-points 100",
    "one series of 12 points": "--series-count 1 --time-points 12",
    "three times the measurement noise": "--array-noise 3",
}


def designs(bench: Bench) -> str:
    rows = []
    for name, options in DESIGNS.items():
        methods = ["auto", "auto --all", "ccit"]
        runs = bench.replicate(f"--gene-count 30 {options}", SEEDS, methods)
        right, wrong = mean(runs["auto"], "tp"), mean(runs["auto"], "fp")
        figures = [mean(runs["auto --all"], "aupr"), mean(runs["auto"]), mean(runs["ccit"])]
        cells = [f"{right:.1f}", f"{wrong:.1f}", *(f"{figure:.2f}" for figure in figures)]
        rows.append([name, f"`{options}`" if options else "", *cells])
    return table(["design", "options", "true arcs", "false arcs", "AUPR", "F", "F of `ccit`"], rows)
