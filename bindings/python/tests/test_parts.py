import gc
import itertools
import math
import pickle
import threading
import weakref

import grn
import numpy as np
import pandas as pd
import pytest


def bic(family):
    """The built-in scorer of that name, from its definition."""
    levels = family.dataset.values.max(axis=1) + 1
    arity = dict(zip(family.dataset.genes, levels, strict=True))
    configurations = family.x @ 10.0 ** np.arange(len(family.parents))

    def n_log_n(keys):
        counts = np.unique(keys, return_counts=True)[1]
        return counts @ np.log(counts)

    parameters = (arity[family.target] - 1) * math.prod(arity[gene] for gene, _ in family.parents)
    likelihood = n_log_n(10 * configurations + family.y) - n_log_n(configurations)
    return likelihood - parameters * math.log(len(family.y)) / 2


def exhaustive(problem):
    def best(target):
        candidates = problem.candidates(target)
        sets = (itertools.combinations(candidates, size) for size in range(problem.max_parents + 1))
        return max(itertools.chain(*sets), key=lambda each: problem.table.score(target, each))

    return {target: best(target) for target in problem.targets}


def test_an_own_scorer_matches_the_builtin_one(dataset):
    options = {"method": "ccit", "min_lag": 1, "max_lag": 2, "threads": 2}
    threads = set()

    def score(family):
        threads.add(threading.get_ident())
        return bic(family)

    own = grn.infer(dataset, score=grn.Scorer(score, needs_levels=True), **options)
    builtin = grn.infer(dataset, score="bic", **options)
    assert len(builtin) > 3
    assert [arc[:3] for arc in own] == [arc[:3] for arc in builtin]
    assert own.score == pytest.approx(builtin.score, abs=1e-8)
    assert threads == {threading.get_ident()}


def test_an_own_search_matches_the_exact_one(dataset):
    options = {"method": "ccit", "score": "bic", "min_lag": 1, "max_lag": 1, "max_parents": 2}
    assert list(grn.infer(dataset, search=exhaustive, **options)) == list(
        grn.infer(dataset, search="exact", **options)
    )


def test_an_own_discretizer_and_lag_estimator(dataset):
    own = grn.infer(
        dataset,
        method="ccit",
        discretize=lambda values, levels: np.linspace(min(values), max(values), levels + 1)[1:-1],
        levels=2,
        lag_estimator=lambda data, regulator, target: 2,
    )
    builtin = grn.infer(
        dataset, method="ccit", discretize="width", levels=2, lag_estimator="fixed", lag=2
    )
    assert list(own) == list(builtin) != []


@pytest.mark.parametrize("part", ["score", "search", "discretize", "lag_estimator"])
def test_what_a_part_raises_reaches_the_caller(dataset, part):
    def fail(*arguments):
        raise ZeroDivisionError("mine")

    with pytest.raises(ZeroDivisionError, match="mine") as raised:
        grn.infer(dataset, method="ccit", **{part: fail})
    assert raised.traceback[-1].name == "fail"
    assert len(grn.infer(dataset, method="ccit")) > 0


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({"score": lambda family: math.nan}, grn.Error),
        ({"score": lambda family: None}, TypeError),
        ({"discretize": lambda values, levels: np.arange(levels)}, grn.DataError),
        ({"search": lambda problem: {"G1": [("absent", 1)]}}, grn.DataError),
        ({"search": lambda problem: {"G1": [("G2", 0)], "G2": [("G1", 0)]}}, grn.Error),
    ],
)
def test_bad_results_of_parts_are_refused(dataset, options, kind):
    with pytest.raises(kind):
        grn.infer(dataset, method="ccit", **options)


def test_the_table_caches_and_batches(levels):
    table = grn.ScoreTable(grn.Scorer("bic"), levels, max_lag=2)
    parents = [("G8", 1), ("G2", 2)]
    assert table.lookup("G4", parents) is None
    score = table.score("G4", parents)
    assert table.lookup("G4", parents[::-1]) == score
    scores, tolerance = table.score_additions("G4", parents[:1], [("G1", 1), parents[1]])
    assert abs(scores[1] - score) <= tolerance + 1e-9
    table.insert("G1", [], 7.0)
    assert table.score("G1") == 7
    assert table.statistics.entries >= 2
    with pytest.raises(grn.Error):
        table.score("G1", [("G2", 3)])


def test_a_pipeline_by_hand_equals_infer(dataset):
    options = {"method": "ccit", "score": "bic", "max_lag": 1}
    table = grn.ScoreTable.for_method(dataset, **options)
    network = grn.Search("hill-climb").run(grn.Problem(table))
    assert list(network) == list(grn.infer(dataset, **options))
    assert table.score_network(network).sum() == pytest.approx(network.score)


def test_handles_may_go_in_any_order_and_release_the_function(expression):
    for order in itertools.permutations(range(4)):
        function = lambda family: -len(family.parents)  # noqa: E731
        alive = weakref.ref(function)
        handles = [grn.Dataset(expression, quiet=True), grn.Scorer(function)]
        handles.append(grn.ScoreTable(handles[1], handles[0]))
        handles.append(grn.Problem(handles[2]))
        del function
        for index in order:
            if handles[3] is not None:
                assert handles[3].table.score("G1", [("G2", index)]) == -1
            handles[index] = None
        assert alive() is None


def test_what_a_callback_keeps_stays_valid(dataset):
    kept = []
    grn.infer(dataset, method="ccit", search=lambda problem: kept.append(problem) or {})
    grn.infer(dataset, method="ccit", score=lambda family: kept.append(family) or 0)
    gc.collect()
    assert kept[0].table.score("G1") == 0
    assert kept[-1].x.shape == (180, len(kept[-1].parents))


def test_parts_pickle(levels):
    for scorer in (grn.Scorer("bdeu", ess=9), grn.Scorer(bic, needs_levels=True)):
        tables = [
            grn.ScoreTable(each, levels) for each in (scorer, pickle.loads(pickle.dumps(scorer)))
        ]
        assert tables[0].score("G4", [("G8", 1)]) == tables[1].score("G4", [("G8", 1)])


def test_matrices_equal_the_commands(expression, command):
    for measure in ("mi", "lag"):
        expected = command("matrix", expression, "--measure", measure, index_col=0)
        found = grn.matrix(expression, measure=measure).to_pandas()
        pd.testing.assert_frame_equal(found, expected, check_names=False, check_dtype=False)


def test_filters_by_hand_equal_their_methods(levels):
    information = grn.matrix(levels, discretize="none")
    assert information.to_pandas().loc["G2", "G7"] == pytest.approx(
        grn.measure(levels, "mi", "G2", "G7")
    )
    own = grn.Matrix(information.to_pandas(), lag=0)
    for method, filtered in {"clr": own.clr(), "mrnet": information.mrnet()}.items():
        expected = grn.infer(levels, method=method, discretize="none", all=True)
        found = filtered.to_network(levels, all=True)
        weights = [{arc[:2]: arc.weight for arc in network} for network in (found, expected)]
        assert weights[0] == pytest.approx(weights[1])
    assert information.threshold(0.2).last_threshold == 0.2
    swept = information.sweep(grn.ScoreTable(grn.Scorer("network-mdl"), levels, max_lag=0))
    assert swept.last_threshold in swept.curve["threshold"].tolist()
    assert len(information.dpi().to_network()) < len(information.to_network())
    assert len(information.cmi(levels, cmi_threshold=0.1).to_network()) < 45


def test_a_lag_table_narrows_a_problem(levels):
    lags = grn.LagTable(grn.LagEstimator(lambda data, one, other: 2 if one == 0 else None), levels)
    assert (lags.get("G1", "G2"), lags.get("G2", "G1")) == (2, None)
    assert lags.to_pandas().loc["G1", "G2"] == 2
    problem = grn.Problem(grn.ScoreTable(grn.Scorer("bic"), levels), lags)
    assert problem.candidates("G2") == {("G1", 2): 0}
