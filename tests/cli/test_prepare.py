"""grn discretize, and the options that prepare and resample data."""

import unittest

from harness import EXAMPLES, CommandTest

DATA = EXAMPLES / "expression.tsv"
TABLE = "gene\t0\t6\t12\t24\t48\t72\nZ\t1\t2\tNA\t8\t9\t30\nA\t5.5\t4\t3\t2\t1\t0\n"


class Discretize(CommandTest):
    def test_levels_keep_the_order_of_genes_and_the_times(self):
        rows = self.rows("discretize", "-", "--discretize", "median", input=TABLE)
        self.assertEqual(rows[0][1:], ["0", "6", "12", "24", "48", "72"])
        self.assertEqual(["".join(row) for row in rows[1:]], ["Z000111", "A111000"])

    def test_cut_points(self):
        rows = self.rows("discretize", "-", "--discretize", "median", "--cuts", input=TABLE)
        self.assertEqual(rows, [["gene", "level", "from"], ["Z", "1", "6"], ["A", "1", "2.5"]])

    def test_the_table_reads_back_to_the_same_network(self):
        self.grn("discretize", DATA, "--discretize", "persist", "-o", "levels.tsv")
        self.assertEqual(
            self.rows("infer", "levels.tsv", "--method", "ccit", "--discretize", "none"),
            self.rows("infer", DATA, "--method", "ccit"),
        )

    def test_an_unknown_discretizer_is_bad_usage(self):
        self.refuses("discretize", DATA, "--discretize", "thirds", status=2, saying="quantile")


class Infer(CommandTest):
    def test_what_preparation_did_is_noted(self):
        done = self.grn("infer", "-", "--method", "mdl", input=TABLE)
        self.assertIn("each sample counts as one step", done.stderr)
        self.assertIn("imputed 1 missing value", done.stderr)

    def test_a_period_that_does_not_close_is_refused(self):
        self.refuses("infer", DATA, "--period", "400", saying="does not close")

    def test_every_method_takes_the_bootstrap_and_permutations(self):
        for method in [row[1] for row in self.rows("list") if row[0] == "method"]:
            with self.subTest(method):
                done = self.grn(
                    "infer", DATA, "--method", method, "--bootstrap", 4, "--permutations", 1
                )
                weights = {float(line.split("\t")[4]) for line in done.stdout.splitlines()[1:]}
                self.assertLessEqual(weights, {0.5, 0.75, 1})
                self.assertIn("1 permutation of the data gave", done.stderr)
                self.assertNotIn("no effect", done.stderr)


if __name__ == "__main__":
    unittest.main()
