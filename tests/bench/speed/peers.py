"""Other programs, on one thread. Each returns the CPU seconds of the call, and its result."""

import subprocess
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pyagrum
from networks import names
from sklearn.ensemble import RandomForestRegressor

SECONDS_TO_SPEND = 2


def fastest(peer, *arguments):
    """The fastest of a few runs, as time_call takes of ours."""
    runs = []
    while sum(seconds for seconds, _ in runs) < SECONDS_TO_SPEND:
        runs.append(peer(*arguments))
    return min(runs, key=lambda run: run[0])


def pyagrum_climb(levels, lags, max_parents):
    """BIC hill climbing, with each lag of each gene as a node without parents."""
    window, genes = max(lags), names(levels.shape[1])
    columns = {
        f"{gene}@{lag}": levels[window - lag : len(levels) - lag, index]
        for lag in sorted({0, *lags})
        for index, gene in enumerate(genes)
    }
    learner = pyagrum.BNLearner(pd.DataFrame(columns))
    learner.setNumberOfThreads(1)
    learner.useGreedyHillClimbing()
    learner.useScoreBIC()
    learner.useNoPrior()
    learner.setMaxIndegree(max_parents)
    for lag in set(lags) - {0}:
        for gene in genes:
            learner.addNoParentNode(f"{gene}@{lag}")
            learner.addForbiddenArc(f"{gene}@{lag}", f"{gene}@0")
    if 0 not in lags:
        for gene in genes:
            learner.addNoChildrenNode(f"{gene}@0")

    start = time.process_time()
    graph = learner.learnDAG()
    seconds = time.process_time() - start
    nodes = [learner.nameFromId(node).split("@") for node in range(len(columns))]
    return seconds, [(nodes[a][0], nodes[b][0], nodes[a][1]) for a, b in graph.arcs()]


def praznik_select(rscript, table, max_parents):
    """Each target's parents at lag 1, by greedy conditional mutual information."""
    script = Path(__file__).with_name("praznik.R")
    command = [rscript, script, table, str(max_parents)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return float(lines[0]), [(*line.split(), 1) for line in lines[1:]]


def numpy_information(levels):
    """The MI matrix in bits, from products of indicator matrices."""
    start = time.process_time()
    samples = len(levels)
    indicators = [(levels == level).astype(np.float32) for level in range(levels.max() + 1)]
    counts = np.arange(samples + 1)
    terms = counts * np.log2(np.maximum(counts, 1))
    joint = sum(terms[(a.T @ b).astype(np.intp)] for a in indicators for b in indicators)
    single = sum(terms[a.sum(axis=0).astype(np.intp)] for a in indicators)
    matrix = (joint - single[:, None] - single + terms[samples]) / samples
    return time.process_time() - start, matrix


def random_forests(values, series_length, targets):
    """A stand-in for dynGENIE3: 1000 trees a target, timed on a few and scaled to all."""
    rows = np.array([row for row in range(len(values) - 1) if (row + 1) % series_length])
    start = time.process_time()
    for target in range(targets):
        forest = RandomForestRegressor(1000, max_features="sqrt", random_state=1)
        forest.fit(values[rows], values[rows + 1, target])
    return (time.process_time() - start) * values.shape[1] / targets
