"""grn simulate, evaluate and study."""

import math
import unittest
from collections import Counter
from statistics import fmean

from harness import EXAMPLES, CommandTest


class Simulate(CommandTest):
    def test_the_recorded_command_makes_the_example_data(self):
        lines = (EXAMPLES / "README.md").read_text().splitlines()
        (command,) = (line for line in lines if line.startswith("grn "))
        self.grn(*command.split()[1:])
        for name in ("expression.tsv", "network.tsv"):
            self.assertEqual((self.folder / name).read_text(), (EXAMPLES / name).read_text())

    def test_a_topology_keeps_its_signs_and_lags(self):
        self.write("wiring.csv", "regulator,target,sign,lag\nlexA,recA,-1,2\n")
        words = ["--model", "binary", "--topology", "wiring.csv", "--unconnected", 1]
        data = self.rows("simulate", *words, "--truth", "truth.tsv")
        self.assertEqual([row[0] for row in data[1:]], ["lexA", "recA", "U1"])
        self.assertIn("lexA\trecA\t2\t-1\t", (self.folder / "truth.tsv").read_text())

    def test_knockouts_read_back_as_clamped_steady_states(self):
        self.grn("simulate", "--gene-count", 3, "-o", "data.tsv", "--knockout-data", "ko.tsv")
        self.assertIn("#clamped\tG1\tG2\tG3\n", (self.folder / "ko.tsv").read_text())
        self.assertIn(["series", "3"], self.rows("inspect", "ko.tsv"))

    def test_outputs_cannot_overwrite_each_other(self):
        self.refuses("simulate", "-o", "a", "--truth", "a", status=2, saying="of their own")
        self.refuses("simulate", "--truth", "-", status=2, saying="of their own")


class Evaluate(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("found.tsv", "regulator\ttarget\tweight\nA\tB\t0.9\nB\tA\t0.5\n")
        self.write("gold.tsv", "A\tB\t1\nB\tC\t1\nB\tA\t0\nC\tD\t0\n")

    def test_rows_of_name_and_value(self):
        rows = self.rows("evaluate", "found.tsv", "gold.tsv")
        self.assertEqual(rows[:4], [["tp", "1"], ["fp", "1"], ["fn", "1"], ["tn", "9"]])
        names = "sensitivity specificity precision f_score auroc aupr aupr_dream"
        self.assertEqual([row[0] for row in rows[4:]], names.split())

    def test_genes_come_from_the_data(self):
        self.write("data.tsv", "gene\t0\t1\t2\nA\t1\t2\t3\nB\t2\t1\t0\n")
        done = self.grn("evaluate", "found.tsv", "gold.tsv", "--genes", "data.tsv")
        self.assertIn("fn\t0\ntn\t0\n", done.stdout)
        self.assertIn("dropped 1 arc", done.stderr)

    def test_an_arc_of_unknown_direction_counts_as_listed(self):
        self.write("pair.tsv", "regulator\ttarget\tdirected\nB\tA\t0\n")
        done = self.grn("evaluate", "pair.tsv", "gold.tsv")
        self.assertIn("tp\t0\n", done.stdout)
        self.assertIn("unknown direction", done.stderr)
        self.assertEqual(self.rows("evaluate", "pair.tsv", "gold.tsv", "--undirected")[0][1], "1")

    def test_curves_as_csv(self):
        self.grn("evaluate", "found.tsv", "gold.tsv", "--curves", "-o", "curves.csv")
        lines = (self.folder / "curves.csv").read_text().splitlines()
        self.assertEqual(lines[0], "weight,tp,fp,precision,recall,false_positive_rate")
        self.assertEqual(lines[1:3], ["0.9,1,0,1,0.5,0", "0.5,1,1,0.5,0.5,0.1"])


def entropy(*columns):
    counts = Counter(zip(*columns, strict=True)).values()
    return -sum(count / sum(counts) * math.log2(count / sum(counts)) for count in counts)


class Study(CommandTest):
    METHOD = ("--method", "mit-exact", "--max-lag", 2)

    def simulate(self, points):
        """A shorter simulation is the beginning of a longer one."""
        words = ["--model", "binary", "--max-lag", 2, "--min-lag", 1, "--arc-count", 9]
        words += ["--series-count", 2, "--time-points", points]
        self.grn("simulate", *words, "-o", f"{points}.tsv", "--truth", "truth.tsv")
        return f"{points}.tsv"

    def study(self, *words):
        done = self.grn("study", self.simulate(60), *self.METHOD, *words)
        header, *rows = (line.split("\t") for line in done.stdout.splitlines())
        return [dict(zip(header, row, strict=True)) for row in rows], done.stderr

    def test_each_row_is_the_method_on_a_beginning(self):
        rows, notes = self.study("--gold", "truth.tsv", "--shortest", 2, "--length-step", 8)
        self.assertIn("skipped 2 time points: max-lag 2", notes)
        self.assertEqual([int(row["time_points"]) for row in rows], [*range(10, 60, 8), 60])
        for row in rows:
            self.grn("infer", self.simulate(row["time_points"]), *self.METHOD, "-o", "found.tsv")
            scores = dict(self.rows("evaluate", "found.tsv", "truth.tsv"))
            self.assertEqual(row["recall"], scores["sensitivity"])
            self.assertEqual(row["f_score"], scores["f_score"])

        near = [abs(float(row["f_score"]) - float(rows[-1]["f_score"])) <= 0.05 for row in rows]
        saturated = [all(near[i:]) for i in range(len(rows))]
        self.assertEqual([row["saturated"] == "1" for row in rows], saturated)
        self.assertIn(f"from {rows[saturated.index(True)]['time_points']} time points on", notes)

    def test_information_is_the_mean_over_pairs_at_lag_1(self):
        last = self.study("--gold", "truth.tsv")[0][-1]
        genes = [line.split("\t")[1:] for line in (self.folder / "60.tsv").read_text().splitlines()]
        pairs = [
            (x[:59] + x[60:-1], y[1:60] + y[61:])
            for x in genes[1:]
            for y in genes[1:]
            if x is not y
        ]
        expected = {
            "entropy": fmean(entropy(y) for _, y in pairs),
            "conditional_entropy": fmean(entropy(x, y) - entropy(x) for x, y in pairs),
            "mutual_information": fmean(entropy(x) + entropy(y) - entropy(x, y) for x, y in pairs),
        }
        for name, value in expected.items():
            self.assertAlmostEqual(float(last[name]), value)

    def test_without_gold_the_full_network_stands_in(self):
        rows, notes = self.study()
        self.assertEqual(rows[-1]["f_score"], "1")
        self.assertLess(float(rows[0]["f_score"]), 1)
        self.assertIn("against the network from all the data", notes)

    def test_series_too_short_to_shorten(self):
        self.refuses("study", self.simulate(5), *self.METHOD, saying="has 5 time points")


if __name__ == "__main__":
    unittest.main()
