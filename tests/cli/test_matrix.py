import unittest

from harness import EXAMPLES, CommandTest

# Out of the order of their names, which the matrix must keep.
TABLE = """gene\t0\t1\t2\t3\t4\t5\t6\t7
b\t0\t0\t1\t1\t1\t1\t0\t0
a\t0\t1\t1\t1\t1\t0\t0\t1
flat\t3\t3\t3\t3\t3\t3\t3\t3
"""


class MatrixTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.table = self.write("table.tsv", TABLE)

    def matrix(self, *words):
        header, *rows = self.rows("matrix", self.table, *words)
        return {(row[0], header[i]): row[i] for row in rows for i in range(1, len(header))}

    def test_rows_regulate_columns_in_the_files_order(self):
        rows = self.rows("matrix", self.table, "--measure", "lag")
        self.assertEqual(rows[0], ["gene", "b", "a", "flat"])
        self.assertEqual(rows[1], ["b", "4", "3", "NA"])
        self.assertEqual(rows[2], ["a", "1", "4", "NA"])
        self.assertEqual(rows[3], ["flat", "NA", "NA", "NA"])

    def test_tlmi_has_its_worked_values(self):
        cells = self.matrix("--measure", "tlmi")
        self.assertAlmostEqual(float(cells["a", "b"]), 0.98522814, places=8)
        self.assertAlmostEqual(float(cells["b", "a"]), 0.41997309, places=8)

    def test_a_given_lag_replaces_the_estimator(self):
        expected = self.matrix("--measure", "tlmi")["b", "a"]
        self.assertEqual(self.matrix("--measure", "tlmi", "--lag", 3)["b", "a"], expected)
        self.assertEqual(self.matrix("--lag", 3)["b", "a"], expected)
        self.assertNotIn("no effect", self.grn("matrix", self.table, "--lag", 3).stderr)
        self.assertEqual(self.matrix("--measure", "tlmi", "--max-lag", 2)["b", "a"], "NA")

    def test_the_default_is_mutual_information_without_delay(self):
        cells = self.matrix()
        self.assertAlmostEqual(float(cells["b", "b"]), 1, places=10)
        self.assertEqual(cells["a", "b"], cells["b", "a"])
        self.assertEqual(cells["a", "flat"], "0")

    def test_gene_lists_choose_rows_and_conditions(self):
        listed = self.write("genes.txt", "a\n")
        rows = self.rows("matrix", self.table, "--regulators", listed)
        self.assertEqual([row[0] for row in rows], ["gene", "a"])
        self.assertEqual(self.matrix("--measure", "cmi", "--given", listed)["a", "b"], "0")

    def test_a_method_gives_the_weights_of_its_network(self):
        self.table = EXAMPLES / "expression.tsv"
        arcs = self.rows("infer", self.table, "--method", "tl-pmdl")[1:]
        cells = self.matrix("--method", "tl-pmdl")
        kept = {pair for pair, cell in cells.items() if cell not in ("0", "NA")}
        self.assertEqual(kept, {(arc[0], arc[1]) for arc in arcs})
        self.assertTrue(kept)

    def test_the_curve_is_best_at_the_threshold(self):
        done = self.grn("matrix", EXAMPLES / "expression.tsv", "--method", "mdl", "--curve")
        points = [[float(cell) for cell in line.split()] for line in done.stdout.splitlines()[1:]]
        threshold, _ = max(points, key=lambda point: point[1])
        self.assertIn(f"threshold of {threshold:.10g} bits", done.stderr)

    def test_bad_usage(self):
        self.refuses("matrix", self.table, "--measure", "bits", status=2, saying="tlcmi")
        self.refuses("matrix", self.table, "--method", "ccit", status=2, saying="no matrix")
        self.refuses("matrix", self.table, "--curve", status=2, saying="--method mdl")
        self.refuses("matrix", self.table, "--max-matrix-size", 0, saying="max-matrix-size")


if __name__ == "__main__":
    unittest.main()
