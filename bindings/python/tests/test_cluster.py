import os
import pickle
import signal

import dask
import grn
import pytest
from distributed import Client, LocalCluster


@pytest.fixture(scope="module")
def client():
    with (
        # On a busy machine, a killed worker takes long to come back.
        dask.config.set({"distributed.deploy.lost-worker-timeout": "10 minutes"}),
        LocalCluster(
            n_workers=2,
            threads_per_worker=2,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster, set_as_default=False) as connected,
    ):
        yield connected


def tasks_run(client):
    """How many tasks of each name have finished."""

    def count(dask_scheduler):
        prefixes = dask_scheduler.task_prefixes.values()
        return {prefix.name.strip("_"): prefix.state_counts["memory"] for prefix in prefixes}

    return {"Job": 0, "answer": 0, **client.run_on_scheduler(count)}


def rows(network):
    return network.to_pandas().to_csv(), network.notes


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"all": True, "seed": 7, "regulators": ["G2", "G5", "G6", "G8"]},
        {"method": "ccit", "bootstrap": 20, "permutations": 3},
        {"method": "mit-exact", "forbidden_arcs": [("G8", "G4")]},
        {"method": "ccit", "min_lag": 1, "score": grn.Scorer("bdeu", ess=5)},
    ],
    ids=["default", "ranking", "draws", "targets", "handle"],
)
def test_the_network_is_that_of_one_machine(client, expression, options):
    before = tasks_run(client)
    found = grn.infer(expression, client=client, **options)
    after = tasks_run(client)
    assert rows(found) == rows(grn.infer(expression, **options))
    assert after["Job"] - before["Job"] == 1
    assert after["answer"] - before["answer"] >= 10


def test_own_parts_run_on_the_workers(client, dataset):
    here = os.getpid()

    def search(problem):
        assert os.getpid() != here
        return {gene: list(problem.candidates(gene))[:1] for gene in problem.targets}

    own = grn.Search(search, solves_targets_alone=True)
    found = grn.infer(dataset, client=client, search=own, score=lambda family: 0, min_lag=1)
    assert sorted(arc.target for arc in found) == sorted(dataset.genes)


def test_what_a_worker_raises_reaches_the_caller(client, dataset):
    with pytest.raises(ZeroDivisionError):
        grn.infer(dataset, client=client, score=lambda family: 1 / 0, min_lag=1)
    with pytest.raises(grn.Error, match="NaN"):
        grn.infer(dataset, client=client, score=lambda family: float("nan"), min_lag=1)


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ({"method": "ccit"}, "lag-0"),
        ({"method": "clr"}, "matrix"),
        ({"search": lambda _: {}}, "alone"),
    ],
)
def test_what_cannot_be_split_says_so(client, dataset, options, saying):
    found = grn.infer(dataset, client=client, **options)
    assert "cannot be split" in found.notes[-1]
    assert saying in found.notes[-1]
    assert list(found) == list(grn.infer(dataset, **options))


@pytest.mark.parametrize(
    "options", [{}, {"method": "ccit", "bootstrap": 64}], ids=["rounds", "draws"]
)
def test_workers_may_die_midway(client, dataset, options):
    client.wait_for_workers(2)
    victims = client.run(os.getpid)

    def kill_all_once(stage, done):
        while victims and stage in ("sampling", "bootstrap") and 0 < done < 1:
            os.kill(victims.popitem()[1], signal.SIGKILL)

    found = grn.infer(dataset, client=client, progress=kill_all_once, **options)
    assert not victims
    assert rows(found) == rows(grn.infer(dataset, **options))


def test_datasets_and_networks_pickle(levels):
    copy = pickle.loads(pickle.dumps(levels))
    assert copy.to_pandas().equals(levels.to_pandas())
    assert list(copy.cuts("G3")) == list(levels.cuts("G3"))
    network = grn.infer(levels, method="ccit")
    copy = pickle.loads(pickle.dumps(network))
    assert (rows(copy), copy.score) == (rows(network), network.score)
