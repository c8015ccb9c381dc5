"""Prior knowledge from files, and the export of local scores."""

import itertools
import random
import unittest

from harness import EXAMPLES, CommandTest

DATA = EXAMPLES / "expression.tsv"
STATIC = ["--method=ccit", "--score=bic", "--discretize=none", "--max-lag=0"]


def read_jaakkola(text):
    """For each variable, a map from sets of parents to scores."""
    lines = iter(text.splitlines())
    variables = {}
    for _ in range(int(next(lines))):
        name, count = next(lines).split()
        rows = [next(lines).split() for _ in range(int(count))]
        assert all(int(row[1]) == len(row) - 2 for row in rows)
        variables[name] = {frozenset(row[2:]): float(row[0]) for row in rows}
    assert next(lines, None) is None
    return variables


class Search(CommandTest):
    def pairs(self, *options):
        return [tuple(row[:2]) for row in self.rows("infer", DATA, *options)[1:]]

    def arcs(self, name, pairs):
        return self.write(name, "".join(f"{a}\t{b}\n" for a, b in pairs))

    def test_every_method_that_searches_obeys_files_of_arcs(self):
        for method in (None, "ccit", "ccit-evolve", "mit-exact", "bde-anneal"):
            options = ["--max-parents=2", *(["--method", method] if method else [])]
            found = self.pairs(*options)
            genes = sorted({gene for pair in found for gene in pair})
            absent = next(pair for pair in itertools.permutations(genes, 2) if pair not in found)
            options += ["--forbidden-arcs", self.arcs("no.tsv", found[:1])]
            options += ["--required-arcs", self.arcs("yes.tsv", [absent])]
            obeying = self.pairs(*options)
            self.assertNotIn(found[0], obeying, method)
            self.assertIn(absent, obeying, method)

    def test_a_contradiction_names_the_arc(self):
        a, b = self.pairs("--method=ccit")[0]
        arcs = self.arcs("arcs.tsv", [(a, b)])
        options = ["--required-arcs", arcs, "--forbidden-arcs", arcs]
        self.refuses("infer", DATA, "--method=ccit", *options, saying=f"'{a}' to '{b}' is forbid")

    def chain(self, names):
        """Each gene is the parity of the two before it, with noise."""
        draw = random.Random(1)
        rows = []
        for _ in names:
            sums = [sum(row[i] for row in rows[-2:]) for i in range(300)]
            noise = 0.2 if len(rows) > 1 else 1
            rows.append([draw.randrange(2) if draw.random() < noise else s % 2 for s in sums])
        lines = [["gene", *range(300)]] + [[n, *row] for n, row in zip(names, rows, strict=True)]
        return self.write("chain.tsv", "".join("\t".join(map(str, row)) + "\n" for row in lines))

    def test_the_exported_scores_have_the_exact_searchs_optimum(self):
        data = self.chain("ABCDE")
        variables = read_jaakkola(self.grn("score", data, "--jaakkola", *STATIC).stdout)
        for sets in variables.values():
            for small, large in itertools.permutations(sets, 2):
                self.assertFalse(small < large and sets[small] >= sets[large])

        def best_in(order):
            return sum(
                max(score for parents, score in variables[gene].items() if parents <= {*order[:i]})
                for i, gene in enumerate(order)
            )

        self.grn("infer", data, *STATIC, "--search=exact", "-o", "best.tsv")
        total = float(self.rows("score", data, *STATIC, "--network=best.tsv")[-1][1])
        self.assertAlmostEqual(max(map(best_in, itertools.permutations(variables))), total)

    def test_delayed_parents_are_variables_and_names_are_single_words(self):
        data = self.chain(["a b", "a@1", "a"])
        text = self.grn("score", data, "--jaakkola", *STATIC[:-1], "--max-lag=1").stdout
        variables = read_jaakkola(text)
        self.assertEqual(set(variables), {"a", "a%20b", "a%401", "a@1", "a%20b@1", "a%401@1"})
        self.assertEqual(variables["a@1"], {frozenset(): 0})
        self.assertIn(frozenset({"a%20b", "a%401"}), variables["a"])


if __name__ == "__main__":
    unittest.main()
