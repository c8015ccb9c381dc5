import inspect
import math
import os
import signal
import threading
import time

import grn
import pandas as pd
import pytest


@pytest.mark.parametrize("method", [entry.name for entry in grn.components("method")])
def test_each_method_gives_the_commands_network(method, expression, command):
    expected = command("infer", expression, "--method", method)
    found = grn.infer(expression, method=method).to_pandas()
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, check_exact=True)


def test_options_reach_the_library(expression, command, tmp_path):
    listed = tmp_path / "regulators.txt"
    listed.write_text("G2\nG6\nG8\n")
    words = "--method", "ccit", "--max-lag", 1, "--self-arcs", "--alpha", 0.99, "--series", "1,2,3"
    expected = command("infer", expression, *words, "--regulators", listed)
    options = {"method": "ccit", "max_lag": 1, "self_arcs": True, "alpha": 0.99, "levels": None}
    for regulators in (listed, str(listed), ["G2", "G6", "G8"], pd.Series(["G2", "G6", "G8"])):
        found = grn.infer(expression, regulators=regulators, series=[1, 2, 3], **options)
        pd.testing.assert_frame_equal(found.to_pandas(), expected, check_dtype=False)


def test_arcs_as_options(dataset):
    required = pd.DataFrame({"regulator": ["G1", "G2"], "target": ["G2", "G3"], "lag": [2, 1]})
    for arcs in ([("G1", "G2", 2)], required[required.lag == 2], grn.Network(required)):
        found = grn.infer(dataset, method="ccit", required_arcs=arcs)
        assert ("G1", "G2", 2) in [arc[:3] for arc in found]


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ({"maxlag": 1}, "did you mean 'max_lag'"),
        ({"max_lag": -1}, "max-lag"),
        ({"max_lag": 1.5}, "whole number"),
        ({"max_lag": object()}, "does not take"),
        ({"method": "magic"}, "choose from"),
        ({"method": 3}, "takes a name"),
        ({"score": grn.Search("hill-climb")}, "a name or a function"),
        ({"model": "kinetic"}, "does not apply"),
        ({"series": "1"}, "applies to reading"),
    ],
)
def test_bad_options_are_named(dataset, options, saying):
    with pytest.raises(grn.OptionError, match=saying):
        grn.infer(dataset, **options)


def test_failures_are_also_builtin_exceptions(tmp_path):
    with pytest.raises(OSError, match=r"absent\.tsv"):
        grn.infer(tmp_path / "absent.tsv")
    with pytest.raises(ValueError, match="gene 'b'"):
        grn.infer(pd.DataFrame([[1, 2, 3], [1, math.inf, 2]], ["a", "b"], [0, 5, 10]))


def test_notes_are_shown_unless_quiet(frame, caplog):
    frame.iloc[0, 3] = math.nan
    network = grn.infer(frame, method="ccit", quiet=True)
    assert any("missing" in note for note in network.notes)
    assert caplog.messages == []
    grn.infer(frame, method="ccit")
    assert {f"note: {note}" for note in network.notes} <= set(caplog.messages)


def test_help_and_signature_list_the_options():
    for option in grn.components("scorer")[0].options:
        assert option.keyword in inspect.signature(grn.infer).parameters
        assert option.help in grn.infer.__doc__


@pytest.fixture(scope="module")
def long_job():
    data = grn.simulate(model="binary", gene_count=300).data
    return lambda **options: grn.infer(data, method="ccit", bootstrap=100_000, **options)


def test_ctrl_c_stops_the_work_while_other_threads_run(long_job):
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        long_job()


def test_a_progress_function_hears_and_may_stop(long_job):
    heard = []

    def listen(stage, done):
        heard.append((stage, done))
        if len(heard) == 5:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        long_job(progress=listen)
    assert all(stage and 0 <= done <= 1 for stage, done in heard)


def test_the_bar_appears_on_a_terminal(dataset, capsys, monkeypatch):
    def slow_search(problem):
        time.sleep(0.7)
        problem.poll(0.5)
        return {}

    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    grn.infer(dataset, method="ccit", search=slow_search)
    assert "50%" in capsys.readouterr().err
