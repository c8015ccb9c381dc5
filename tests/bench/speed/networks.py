"""The benchmark's data: a random sparse network of 3-level genes with 1 to 3 parents each."""

import numpy as np

LEVELS = 3
BURN_IN = 20


def draw_rules(genes, lags, random):
    """A parent at lag 0 comes earlier in a hidden order."""
    order = random.permutation(genes)
    rules = []
    for rank, gene in enumerate(order):
        pool = order[:rank] if 0 in lags else np.delete(order, rank)
        parents = random.choice(pool, min(len(pool), random.integers(1, 4)), replace=False)
        table = random.dirichlet([0.3] * LEVELS, LEVELS ** len(parents)).cumsum(axis=1)
        rules.append((gene, parents, random.choice(lags, len(parents)), table))
    return rules


def true_arcs(genes, lags, seed):
    labels = names(genes)
    return [
        (labels[parent], labels[gene], delay)
        for gene, parents, delays, _ in draw_rules(genes, lags, np.random.default_rng(seed))
        for parent, delay in zip(parents, delays, strict=True)
    ]


def simulate(genes, samples, lags, seed):
    """Levels as [sample, gene]."""
    random = np.random.default_rng(seed)
    rules = draw_rules(genes, lags, random)
    levels = random.integers(0, LEVELS, (samples + BURN_IN, genes))
    for time in range(max(lags), len(levels)):
        for gene, parents, delays, table in rules:
            row = levels[time - delays, parents] @ LEVELS ** np.arange(len(parents))
            levels[time, gene] = np.searchsorted(table[row, :-1], random.random())
    return levels[BURN_IN:]


def names(genes):
    return [f"G{gene}" for gene in range(genes)]


def write_table(path, values):
    """From [sample, gene], with genes in rows."""
    with path.open("w") as table:
        print("gene", *range(len(values)), sep="\t", file=table)
        for name, row in zip(names(values.shape[1]), values.T, strict=True):
            print(name, *row, sep="\t", file=table)


def write_network(path, arcs):
    """From (regulator, target, lag) triples."""
    rows = [("regulator", "target", "lag"), *arcs]
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
