import gc
import math

import grn
import numpy as np
import pandas as pd
import pytest


def forms(frame):
    """The example table, as users may hold it."""
    tall = frame.T.rename_axis(columns=None)
    series, times = zip(*(map(int, label.split(":")) for label in tall.index), strict=True)
    facts = pd.DataFrame({"series": series, "time": times}, tall.index)
    wide = pd.concat([facts, tall], axis=1).reset_index(drop=True)
    return {
        "genes in rows": frame,
        "names in a column": frame.reset_index(),
        "genes in columns": tall,
        "series and time columns": wide,
        "a dict of columns": wide.to_dict("list"),
        "nullable numbers": wide.convert_dtypes(),
        "two index levels": wide.set_index(["series", "time"]),
        "long": wide.melt(["series", "time"], var_name="gene"),
        "a list": [part.set_index("time")[tall.columns] for _, part in wide.groupby("series")],
    }


def test_every_form_gives_the_files_network(frame, expression):
    expected = list(grn.infer(expression, method="ccit"))
    for name, data in forms(frame).items():
        assert list(grn.infer(data, method="ccit")) == expected, name


def test_a_bare_array_is_read_as_its_file(dataset, tmp_path):
    values = dataset.values.T
    np.savetxt(tmp_path / "bare.txt", values)
    expected = grn.Dataset(tmp_path / "bare.txt").values
    assert expected.shape == (10, 210)
    spaced = np.repeat(values[::-1], 2, axis=0)[::-2]
    for array in (
        values,
        np.ascontiguousarray(values),
        spaced,
        values.astype(">f8"),
        values.tolist(),
    ):
        np.testing.assert_array_equal(grn.Dataset(array).values, expected)
    np.testing.assert_array_equal(grn.Dataset(values.T, genes_in="rows").values, expected)
    assert len(grn.Dataset(np.split(values, 10)).series) == 10


def test_masked_and_nullable_values_are_missing():
    masked = np.ma.masked_equal(np.arange(12).reshape(6, 2), 4)
    assert math.isnan(grn.Dataset(masked).values[0, 2])
    frame = pd.DataFrame({"a": [1, None, 3, 9], "b": [4, 5, 3, 1]}, dtype="Int64")
    assert math.isnan(grn.Dataset(frame).values[0, 1])


def test_from_array_guesses_nothing():
    values = np.arange(12.0).reshape(2, 6)
    data = grn.Dataset.from_array(values, ["time", "length"], [0, 2, 4, 0, 2, 4], [3, 3])
    assert data.genes == ("time", "length")
    assert data.series == {"1": slice(0, 3), "2": slice(3, 6)}
    assert data.align("time", window=1, lag=1).tolist() == [0, 1, 3, 4]
    assert data.select(["length"], ["2"]).values.tolist() == [[9, 10, 11]]


def test_odd_names_survive():
    names = ["NA", "007", "1e3", "a,b", "=SUM(1)", '<b>&"', "Δlac", "#x", "$\\x$"]
    values = np.random.default_rng(1).normal(size=(len(names), 30))
    network = grn.infer(pd.DataFrame(values, names, np.arange(30) * 5), method="clr", all=True)
    assert network.genes == tuple(names)
    assert "<svg" in network._repr_svg_()


def test_a_sample_sheet_may_be_a_frame(frame, dataset):
    frame.columns = [f"GSM{index}" for index in range(frame.shape[1])]
    sheet = dataset.to_pandas().index.to_frame(index=False).assign(sample=frame.columns)
    found = grn.Dataset(frame, samples=sheet)
    pd.testing.assert_frame_equal(found.to_pandas(), dataset.to_pandas())


def test_files_frames_and_datasets_join(expression, frame, dataset):
    assert grn.Dataset([expression, frame, dataset]).values.shape == (10, 630)


def test_round_trips(dataset, tmp_path):
    dataset.write(tmp_path / "copy.csv")
    for copy in (grn.Dataset(tmp_path / "copy.csv"), grn.Dataset(dataset.to_pandas())):
        pd.testing.assert_frame_equal(copy.to_pandas(), dataset.to_pandas())


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        ([], "empty"),
        (np.zeros(5), "2 dimensions"),
        (None, "2 dimensions"),
        (np.array([["a", "b"]]), "no table of numbers"),
        (pd.DataFrame(), "empty|no "),
        (pd.DataFrame(np.eye(2), ["a\0b", "c"]), "NUL"),
        (pd.DataFrame(np.eye(2, 4), ["a", "a"]), "gene 'a'"),
    ],
)
def test_bad_data_is_named(data, saying):
    with pytest.raises(grn.DataError, match=saying):
        grn.infer(data)


def test_values_outlive_their_dataset(frame):
    values = grn.Dataset(frame).values
    gc.collect()
    others = [grn.Dataset(frame * 0) for _ in range(5)]
    np.testing.assert_array_equal(values, frame)
    with pytest.raises(ValueError, match="read-only"):
        others[0].values[0, 0] = 1
