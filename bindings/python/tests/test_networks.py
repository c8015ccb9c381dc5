import grn
import networkx as nx
import pandas as pd
import pytest
from matplotlib import pyplot


@pytest.fixture
def network(dataset):
    return grn.infer(dataset, method="mdl-exact")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def test_files_and_frames_round_trip(network, tmp_path):
    network.write(tmp_path / "network.csv")
    for source in (tmp_path / "network.csv", network.to_pandas(), list(network)):
        assert list(grn.Network(source)) == list(network)
    network.write(tmp_path / "network.dot")
    assert (tmp_path / "network.dot").read_text() == network.to_dot()


def test_networkx_keeps_every_gene_and_lag(network):
    assert list(network.to_networkx()) == list(network.genes)
    graph = grn.Network([("a", "b", 2, -1, 0.9), ("a", "b", 0, 1, 0.5)]).to_networkx()
    assert isinstance(graph, nx.DiGraph)
    assert (graph["a"]["b"]["weight"], graph["a"]["b"]["lags"]) == (0.9, [2, 0])


def test_evaluation_equals_the_commands(network, gold, command, tmp_path):
    network.write(tmp_path / "found.tsv")
    expected = command("evaluate", tmp_path / "found.tsv", gold, header=None, index_col=0)[1]
    assert grn.evaluate(tmp_path / "found.tsv", gold) == pytest.approx(expected.to_dict())
    assert grn.evaluate(network, gold)["tp"] == expected["tp"]


def test_simulation_equals_the_commands(command):
    data, truth = grn.simulate(gene_count=6, seed=5)
    expected = command("simulate", "--gene-count", 6, "--seed", 5, index_col=0)
    assert data.values.tolist() == expected.to_numpy().tolist()
    assert truth.genes == data.genes
    assert grn.simulate_knockouts(gene_count=6, seed=5).values.shape[0] == 6


def test_enrichment_by_a_worked_value():
    genes = [f"g{index}" for index in range(10)]
    terms = {"star": genes[:4], "rest": genes[4:]}
    report = grn.enrich([("g0", gene) for gene in genes[1:4]], terms, genes=genes)
    assert (report["term"][0], report["hits"][0]) == ("star", 4)
    assert report["p_value"][0] == pytest.approx(1 / 210)


def test_study_and_topology_equal_the_commands(expression, gold, command):
    report = grn.study(expression, gold, method="mdl-exact")
    expected = command("study", expression, "--gold", gold, "--method", "mdl-exact")
    pd.testing.assert_frame_equal(report, expected, check_dtype=False)
    assert list(grn.plot_study(report).lines[0].get_ydata()) == list(report["precision"])
    assert grn.topology(gold)["arcs"].item() == len(grn.Network(gold))


def test_plots_show_the_results(network, gold):
    axes = network.plot()
    assert len(axes.patches) == len(network)
    assert {arc.target for arc in network} <= {text.get_text() for text in axes.texts}
    assert "first 2 of" in network.plot(top=2).get_title()
    curve = grn.plot_precision_recall({"ours": network}, gold).lines[-1]
    assert list(curve.get_xdata()[1:]) == list(grn.curves(network, gold)["recall"])
    assert sum(grn.plot_degrees([("a", "b"), ("a", "c")]).lines[0].get_ydata()) == 3


def test_pictures(network, dataset, tmp_path):
    for extension, start in {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml"}.items():
        network.write(tmp_path / f"network.{extension}")
        assert (tmp_path / f"network.{extension}").read_bytes().startswith(start)
    assert "No arcs" in grn.infer(dataset, method="ccit", arc_cost=1e6)._repr_svg_()
