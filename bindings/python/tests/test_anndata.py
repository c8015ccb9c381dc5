import anndata
import grn
import pandas as pd
import scipy.sparse


def test_anndata_gives_the_files_network(frame, expression):
    expected = list(grn.infer(expression, method="ccit"))
    tall = frame.T.rename_axis(columns=None)
    rows = [map(int, label.split(":")) for label in tall.index]
    facts = pd.DataFrame(rows, tall.index, ["series", "time"])
    for data in (
        anndata.AnnData(tall, facts),
        anndata.AnnData(scipy.sparse.csr_matrix(tall), facts, frame[[]]),
        anndata.AnnData(tall),
    ):
        assert list(grn.infer(data, method="ccit")) == expected
