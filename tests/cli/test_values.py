"""Awkward values, names and designs, from the file to the network."""

import itertools
import random
import unittest
from xml.etree import ElementTree

from harness import CommandTest

COUNTING = ("--method", "ccit")
BOTH = ((), COUNTING)


def noise(seed, count=40):
    draw = random.Random(seed)
    return [round(draw.gauss(10, 2), 3) for _ in range(count)]


def planted(count=40):
    """B copies A one step later."""
    first = noise(1, count + 1)
    return {"A": first[1:], "B": first[:-1], "C": noise(2, count)}


class Values(CommandTest):
    def table(self, genes, labels=None):
        labels = labels or range(len(next(iter(genes.values()))))
        rows = [["gene", *labels], *([name, *values] for name, values in genes.items())]
        return self.write("table", "".join("\t".join(map(str, row)) + "\n" for row in rows))

    def arcs(self, *words):
        return [tuple(row[:4]) for row in self.rows("infer", *words)[1:]]

    def test_missing_values_are_imputed_or_their_gene_left_out(self):
        genes = planted() | {"Gone": ["NA"] * 21 + noise(3, 19)}
        genes["C"][3:8] = ["NA", "NaN", "null", "#N/A", ""]
        for method in BOTH:
            done = self.grn("infer", self.table(genes), *method)
            self.assertIn("A\tB\t1", done.stdout)
            self.assertRegex(done.stderr, r"\b5 missing")
            self.assertIn("Gone", done.stderr)

    def test_names_stay_text_in_every_format(self):
        names = ["nan", "NA", "007", "1e3", "a,b", "=SUM(1)", '<b>&"', "Δlac"]
        chain = noise(4, 60 + len(names))
        self.table({name: chain[len(names) - i :][:60] for i, name in enumerate(names)})
        for extension in ("tsv", "csv", "sif", "graphml"):
            self.grn("infer", "table", *COUNTING, "--max-lag", 1, "-o", f"net.{extension}")
        for extension in ("csv", "sif"):
            measures = dict(self.rows("evaluate", f"net.{extension}", "net.tsv"))
            self.assertEqual((measures["fp"], measures["fn"]), ("0", "0"))
        self.assertNotRegex((self.folder / "net.csv").read_text(), r'(?m)(^|,)"?=')
        nodes = ElementTree.parse(self.folder / "net.graphml").iterfind(".//{*}node")
        self.assertEqual({node.get("id") for node in nodes}, set(names))

    def test_replicates_are_alike_however_labelled(self):
        draw = random.Random(5)
        genes = {
            name: [round(value + draw.gauss(0, 0.2), 3) for value in values for _ in range(2)]
            for name, values in planted(20).items()
        }
        samples = list(itertools.product(range(20), (1, 2)))
        lines = [f"s{i},{time},{replicate}\n" for i, (time, replicate) in enumerate(samples)]
        self.write("sheet", "sample,time,replicate\n" + "".join(lines))
        apart = {name: values[::2] + values[1::2] for name, values in genes.items()}
        for method in BOTH:
            results = [
                self.arcs(self.table(genes, [time for time, _ in samples]), *method),
                self.arcs(self.table(genes, [f"t{t}_rep{r}" for t, r in samples]), *method),
                self.arcs(
                    self.table(genes, [f"s{i}" for i in range(40)]), "--samples=sheet", *method
                ),
                self.arcs(self.table(apart, list(range(20)) * 2), *method),
            ]
            self.assertIn(("A", "B", "1", "1"), results[0])
            self.assertEqual(results, results[:1] * 4)

    def test_uneven_times_fill_holes_or_count_steps(self):
        def delay(times, *words):
            done = self.grn("infer", self.table(planted(), times), *COUNTING, *words)
            row = next(row for row in done.stdout.splitlines() if row.startswith("A\tB"))
            return row.split("\t")[5], done.stderr

        self.assertEqual(delay([i / 10 for i in range(40)])[0], "0.1")
        holed = [6 * i for i in range(42) if i not in (10, 20)]
        self.assertEqual(delay(holed)[0], "6")
        self.assertEqual(delay(holed, "--uneven", "steps")[0], "")
        found, notes = delay([i * i for i in range(40)])
        self.assertEqual(found, "")
        self.assertIn("step", notes)

    def test_a_period_must_close(self):
        self.table(planted(13), [f"ZT{4 * i}" for i in range(13)])
        self.grn("infer", "table", *COUNTING, "--periodic", "--period", 24)
        self.assertNotEqual(self.grn("infer", "table", "--period", 36, status=1).stderr, "")

    def test_the_order_of_unequal_series_changes_nothing(self):
        genes = planted(7)
        self.write("net", "A\tB\n")
        words = ["--network", "net", "--max-lag", 2]
        first = self.rows("score", self.table(genes, [0, 1, 2, 3, 0, 1, 2]), *words)
        swapped = {name: values[4:] + values[:4] for name, values in genes.items()}
        self.assertEqual(
            self.rows("score", self.table(swapped, [0, 1, 2, 0, 1, 2, 3]), *words), first
        )

    def test_a_lag_that_does_not_fit_is_refused_but_the_default_shrinks(self):
        self.table(planted(3))
        for method in BOTH:
            self.refuses("infer", "table", "--max-lag", 3, *method, saying="lag")
            self.assertIn("lag", self.grn("infer", "table", *method).stderr)

    def test_degenerate_genes_give_no_nan_and_change_no_other_arc(self):
        genes = planted()
        odd = genes | {"Twice": [2 * value for value in genes["C"]], "Step": [5] + [1] * 39}
        for method in BOTH:
            expected = self.arcs(self.table(genes), *method)
            self.assertEqual(self.arcs(self.table(genes | {"Flat": [3] * 40}), *method), expected)
            self.assertNotRegex(self.grn("infer", self.table(odd), *method).stdout, "(?i)na|inf")

    def test_scaling_a_gene_changes_nothing(self):
        genes = planted()
        scaled = genes | {"A": [value * 1e6 for value in genes["A"]]}
        for method in BOTH:
            expected = self.arcs(self.table(genes), *method)
            self.assertEqual(self.arcs(self.table(scaled), *method), expected)

    def test_ties_share_a_bin(self):
        self.table({"A": [0] * 8 + [1, 5], "B": noise(6, 10)})
        rows = self.rows("discretize", "table", "--discretize", "quantile", "--levels", 3)
        self.assertEqual(len(set(rows[1][1:9])), 1)

    def test_noise_and_random_walks_give_almost_no_arcs(self):
        genes = {f"G{i}": noise(i, 30) for i in range(1, 101)}
        walks = {
            name: [round(100 + x, 3) for x in itertools.accumulate(v - 10 for v in values)]
            for name, values in genes.items()
        }
        for data in (genes, walks):
            done = self.grn("infer", self.table(data))
            self.assertTrue(done.stdout.startswith("regulator\ttarget"))
            self.assertLessEqual(len(done.stdout.splitlines()), 2)

    def test_contradictory_constraints_are_refused(self):
        self.table(planted())
        self.write("arcs", "A\tB\nC\tB\n")
        required = ["infer", "table", "--required-arcs", "arcs"]
        self.refuses(*required, "--forbidden-arcs", "arcs", saying="forbid")
        self.refuses(*required, "--max-parents", 1, saying="max-parents")

    def test_many_parents_on_few_samples_do_not_overflow(self):
        self.table({f"G{i}": noise(i, 20) for i in range(1, 43)})
        self.write("net", "".join(f"G{i}\tG42\n" for i in range(1, 42)))
        for scorer in ("ccit", "bic", "bdeu", "k2"):
            total = self.rows("score", "table", "--network", "net", "--score", scorer)[-1][1]
            self.assertLess(float(total), 1e6)


if __name__ == "__main__":
    unittest.main()
