import os
import random
import unittest

from harness import EXAMPLES, CommandTest

HEADER = ["regulator", "target", "lag", "sign", "weight", "delay", "directed"]
WORKED = """gene\t1\t2\t3\t4\t5\t6\t7\t8\t9\t10\t11\t12
A\t0\t0\t1\t2\t2\t1\t0\t0\t1\t2\t2\t1
B\t0\t1\t1\t2\t2\t2\t0\t0\t1\t2\t1\t1
C\t0\t1\t1\t1\t0\t0\t0\t1\t1\t1\t0\t0
D\t2\t0\t1\t1\t2\t0\t0\t1\t2\t2\t0\t1
"""


def planted_table():
    """A represses B two steps later; C is noise. Samples are 15 apart."""
    draw = random.Random(1)
    a = [draw.randrange(3) for _ in range(122)]
    genes = {"A": a[2:], "B": [2 - x for x in a[:-2]], "C": [draw.randrange(3) for _ in a[2:]]}
    rows = [["gene", *range(0, 1800, 15)], *([name, *row] for name, row in genes.items())]
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


class Infer(CommandTest):
    def test_a_planted_arc_comes_first_with_its_lag_sign_and_delay(self):
        rows = self.rows("infer", "-", "--method", "ccit", input=planted_table())
        self.assertEqual(rows[0], HEADER)
        self.assertEqual(rows[1][:4] + rows[1][5:], ["A", "B", "2", "-1", "30", "1"])

    def test_gene_lists_limit_the_arcs(self):
        data = self.write("data.tsv", planted_table())
        self.write("regulators", "a\nabsent\n")
        self.write("targets", "B\n")
        done = self.grn(
            "infer", data, "--method=ccit", "--regulators", "regulators", "--targets", "targets"
        )
        pairs = {tuple(line.split("\t")[:2]) for line in done.stdout.splitlines()[1:]}
        self.assertEqual(pairs, {("A", "B")})
        self.assertIn("absent", done.stderr)

    def test_threads_and_instruction_sets_change_nothing(self):
        for method in (["--method", "ccit"], []):
            words = ["infer", EXAMPLES / "expression.tsv", *method]
            scalar = self.grn(*words, "--threads", 1, env=os.environ | {"GRN_SIMD": "scalar"})
            self.assertEqual(self.grn(*words, "--threads", 3).stdout, scalar.stdout)

    def test_a_failed_run_leaves_the_output_whole(self):
        kept = self.write("network.tsv", "earlier")
        data = self.write("data.tsv", "gene\t0\t1\t2\nA\t1\t2\t3\nB\t3\t1\t2\n")
        self.refuses("infer", data, "--max-lag", 3, "-o", kept, saying="max-lag 3 needs")
        self.assertEqual(kept.read_text(), "earlier")

    def test_quiet_drops_the_notes(self):
        words = ["infer", self.write("data.tsv", WORKED), "--method", "ccit", "--ess", 2]
        self.assertIn("'ess' has no effect", self.grn(*words).stderr)
        self.assertEqual(self.grn(*words, "--quiet").stderr, "")


class Score(CommandTest):
    def test_the_worked_values(self):
        self.write("data.tsv", WORKED)
        self.write("net.tsv", "regulator\ttarget\tlag\nA\tB\t0\nD\tB\t0\nC\tB\t1\n")
        words = ["score", "data.tsv", "--network", "net.tsv", "--max-lag", 1]
        for options, expected in [
            ([], -10.91017377),
            (["--periodic"], -7.84519519),
            (["--score", "mit", "--alpha", 0.9], -32.29442667),
            (["--score", "k2", "--discretize", "none"], -11.96695214),
        ]:
            scores = {name: float(value) for name, value in self.rows(*words, *options)}
            self.assertEqual(list(scores), ["A", "B", "C", "D", "total"])
            self.assertAlmostEqual(scores["B"], expected, places=7)
            self.assertAlmostEqual(sum(scores.values()), 2 * scores["total"])


class Usage(CommandTest):
    def test_bad_usage_has_status_2_and_names_the_fault(self):
        for words, saying in [
            (["frobnicate"], "no command 'frobnicate'"),
            (["infer"], "usage: grn infer DATA"),
            (["infer", "x", "--maxlag", 2], "no option '--maxlag'"),
            (["infer", "x", "--max-lag"], "needs a value"),
            (["infer", "x", "--alpha", "high"], "not 'high'"),
            (["infer", "x", "--method", "magic"], "choose from"),
            (["score", "x"], "--network"),
            (["list", "recipes"], "recipes"),
        ]:
            self.refuses(*words, status=2, saying=saying)

    def test_a_missing_file_has_status_1(self):
        self.refuses("infer", "absent.tsv", saying="absent.tsv")

    def test_help_covers_every_listed_component(self):
        text = self.grn("infer", "--help").stdout
        listed = self.rows("list")
        self.assertIn(["scorer", "ccit"], [row[:2] for row in listed])
        for kind, name, _ in listed:
            self.assertTrue(kind == "measure" or f"\n  {name} " in text, name)


if __name__ == "__main__":
    unittest.main()
