"""Each form of a file gives the network of its clean twin, or a message that names the cause."""

import gzip
import random
import resource
import unittest

from harness import CommandTest

TIMES = list(range(0, 200, 10))


def make_genes():
    draw = random.Random(1)
    first = [round(draw.uniform(1, 9), 2) for _ in range(2 * len(TIMES) + 1)]
    other = [round(draw.uniform(1, 9), 2) for _ in first[1:]]
    return {"Sox2": first[1:], "Nanog": first[:-1], "Klf4": other}


GENES = make_genes()
LABELS = [f"{series}_{time}" for series in ("heat", "cold") for time in TIMES]
NAMES = [f"GSM{900 - i}" for i in range(len(LABELS))]


def join(rows, separator="\t", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def wide(labels=LABELS, corner=("gene",), notes=()):
    return [[*corner, *labels], *([name, *notes, *values] for name, values in GENES.items())]


def transposed(rows):
    return [list(row) for row in zip(*rows, strict=True)]


def long():
    samples = [label.split("_") for label in LABELS]
    return [["gene", "series", "time", "value"]] + [
        [name, *sample, value]
        for name in GENES
        for sample, value in zip(samples, GENES[name], strict=True)
    ]


class Twins(CommandTest):
    def infer(self, *words):
        return self.grn("infer", "--method", "ccit", "--max-lag", 1, *words).stdout

    def setUp(self):
        super().setUp()
        self.expected = self.infer(self.write("clean.tsv", join(wide())))
        self.assertIn("Sox2\tNanog\t1\t1", self.expected)

    def test_forms_of_a_table(self):
        clean = join(wide())
        in_columns = transposed(wide(TIMES * 2, ["Time"]))
        counted = ["Geneid", "Chr", "Start", "End", "Strand", "Length"]
        forms = {
            "csv": join(wide(), ",", ",\r\n"),
            "decimal commas": "\ufeff" + join(wide(), ";", "\r").replace(".", ","),
            "spaces and a short header": join(wide(corner=[]), " "),
            "quotes": join([[f'"{cell}"' for cell in row] for row in wide(corner=[""])], ","),
            "gzip": gzip.compress(clean.encode()),
            "titles": "Heat and cold\n\n# normalised\n" + clean.replace("\nKlf4", "\n\nKlf4"),
            "times start over": join(in_columns),
            "blank lines": join([*in_columns[:21], [], *in_columns[21:]]),
            "units": join(wide([*(f"a {t}min" for t in TIMES), *(f"b_t{t}" for t in TIMES)])),
            "BNFinder": join(wide([label.replace("_", ":") for label in LABELS], ["conditions"])),
            "long": join(long(), ","),
            "featureCounts": "# Program\n" + join(wide(LABELS, counted, [1, 5, 9, "+", 5])),
            "GCT": "#1.2\n3\t40\n" + join(wide(LABELS, ["Name", "Description"], ["na"])),
            "PCL": join(wide(LABELS, ["YORF", "NAME", "GWEIGHT"], ["a gene", 1])),
        }
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.infer(self.write("twin", content)), self.expected)

    def test_a_sample_sheet_gives_times_to_a_geo_file(self):
        table = join(wide(NAMES, ["ID_REF"]))
        self.write("geo", f"!series_matrix_table_begin\n{table}!series_matrix_table_end\n")
        rows = sorted([name, *label.split("_")] for name, label in zip(NAMES, LABELS, strict=True))
        self.write("sheet", join([["sample", "condition", "time"], *rows], ","))
        self.assertEqual(self.infer("geo", "--samples", "sheet"), self.expected)

    def test_files_are_matched_by_gene_and_series_by_name(self):
        rows = wide(TIMES * 2)
        self.write("heat.tsv", join(row[:21] for row in rows))
        self.write("cold.tsv", join(row[:1] + row[21:] for row in rows[:1] + rows[:0:-1]))
        self.assertEqual(self.infer("cold.tsv", "heat.tsv"), self.expected)
        self.assertEqual(self.infer("clean.tsv", "--series", "cold"), self.infer("cold.tsv"))

    def test_options_settle_what_is_ambiguous(self):
        self.write("latin", ("Température\n" + join(wide())).encode("latin-1"))
        self.refuses("infer", "latin", saying="line 1 is not UTF-8 text; set the option 'encoding'")
        self.assertEqual(self.infer("latin", "--encoding", "latin1"), self.expected)
        self.write("twice", join(wide() + wide()[1:2]))
        self.refuses("infer", "twice", saying="gene 'Sox2' is on lines 2 and 5")
        for choice in ("mean", "first"):
            self.assertEqual(self.infer("twice", "--duplicates", choice), self.expected)

    def test_standard_input_and_output(self):
        with (
            (self.folder / "clean.tsv").open() as data,
            self.write("log", "old\n").open("a") as log,
        ):
            words = ["infer", "-", "--method", "ccit", "--max-lag", 1, "-o", "/dev/stdout"]
            self.grn(*words, stdin=data, stdout=log)
        self.assertEqual((self.folder / "log").read_text(), "old\n" + self.expected)

    def test_lists_match_in_another_case_and_name_the_wrong_axis(self):
        self.write("list", "TF\r\nSOX2\r\nOct4\r\n")
        done = self.grn("infer", "clean.tsv", "--method", "ccit", "--regulators", "list")
        self.assertEqual({row.split()[0] for row in done.stdout.splitlines()[1:]}, {"Sox2"})
        self.assertIn("Oct4", done.stderr)
        self.write("turned", join(transposed(wide([f"x{i}y" for i in range(40)]))))
        self.refuses("infer", "turned", "--regulators", "list", saying="genes-in")
        self.grn("infer", "turned", "--regulators", "list", "--genes-in", "columns")

    def test_forms_of_a_network(self):
        forms = {
            "gold.tsv": "Sox2\tNanog\t1\nKlf4\tSox2\t1\nSox2\tKlf4\t0\n",
            "refNetwork.csv": "Gene1,Gene2,Type\nSox2,Nanog,+\nKlf4,Sox2,-\n",
            "net.sif": "Sox2 pd Nanog\nKlf4 pd Sox2\n",
            "bare.txt": "Sox2 Nanog\r\nKlf4 Sox2\r\n",
        }
        files = [self.write(*form) for form in forms.items()]
        scores = {self.grn("score", "clean.tsv", "--network", file).stdout for file in files}
        self.assertEqual(len(scores), 1)

    def test_a_network_without_weights_is_ranked_by_its_order(self):
        self.write("gold", "A\tB\t1\nB\tC\t0\nC\tA\t0\n")
        for arcs, precision in (("A,B\nB,C\n", 1), ("B,C\nA,B\n", 0.5)):
            measures = dict(self.rows("evaluate", self.write("ranked", arcs), "gold"))
            self.assertEqual(float(measures["aupr"]), precision)


class Inspect(CommandTest):
    def test_counts_come_first_and_then_each_series(self):
        self.write("table", "gene,WT_0h_r1,WT_30min_r1,KO_0h_r1,KO_1h_r1\nA,1,NA,3,4\nB,5,6,,8\n")
        done = self.grn("inspect", "table")
        rows = [line.split("\t") for line in done.stdout.splitlines()]
        counts = [["genes", "2"], ["series", "2"], ["samples", "4"], ["missing", "2"]]
        self.assertEqual(rows[:6], [*counts, ["range", "1", "8"], ["gene_names", "A", "B"]])
        self.assertEqual([row[1:] for row in rows if "times" in row[0]], [["0", "30"], ["0", "60"]])
        self.assertIn("times are in minutes", done.stderr)

    def test_cells_and_clamps_come_from_a_sheet(self):
        self.write("table", ",a,b,c\nA,1,2,3\nB,4,5,6\n")
        self.write("cells", ",PseudoTime1,PseudoTime2\na,0.5,\nb,0.1,\nc,,0.2\n")
        self.assertIn(["series_labels", "b", "a"], self.rows("inspect", "table", "--samples=cells"))
        self.write("sheet", "sample,time,knockout\na,0,\nb,1,\nc,steady,B\n")
        rows = self.rows("inspect", "table", "--samples", "sheet")
        self.assertIn(["series_kind", "steady-state"], rows)
        self.assertIn(["series_clamped", "B"], rows)

    def test_bad_files_name_their_fault(self):
        packed = gzip.compress(join(wide()).encode())
        for content, saying in (
            ("gene,0,1\nA,1,inf\n", "line 2, column 3: the value 'inf' of gene 'A'"),
            (b"PK\x03\x04", "workbook"),
            (packed[:-20], "truncated"),
            (gzip.compress(b"1,1\n" * 20_000_000), "expands more than the limit"),
        ):
            self.refuses("inspect", self.write("bad", content), saying=saying)

    def test_an_interrupted_write_leaves_the_earlier_file(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))

        self.write("table", join(wide()))
        earlier = self.write("out", "earlier")
        self.grn("inspect", "table", "-o", "out", status=1, preexec_fn=limit_files)
        self.assertEqual(earlier.read_text(), "earlier")
        self.assertEqual(sorted(file.name for file in self.folder.iterdir()), ["out", "table"])


if __name__ == "__main__":
    unittest.main()
