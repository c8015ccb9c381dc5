"""grn enrich, with each format of annotations, and grn topology."""

import gzip
import unittest

from harness import CommandTest

CYCLE, DIVISION, PROCESS = "GO:0007049", "GO:0051301", "GO:0008150"
TERMS = {gene: CYCLE if gene in "ABC" else DIVISION for gene in "ABCDEFGHIJ"}

ONTOLOGY = f"""format-version: 1.2

[Term]
id: {CYCLE}
name: cell cycle
alt_id: GO:0000001
def: "A definition; with \\"quotes\\"." [GOC:x]
relationship: part_of GO:0000002 ! a whole
relationship: regulates GO:0000003 ! not an ancestor

[Term]
id: GO:0000002
name: a whole
is_a: {PROCESS} {{source="x"}} ! biological_process
is_a: {CYCLE} ! a cycle, which must not hang the reader

[Term]
id: GO:0000004
is_obsolete: true
replaced_by: {CYCLE}

[Typedef]
id: {PROCESS}
is_a: GO:0000005
"""


def lines(template):
    return "".join(template.format(gene=g, term=t) + "\n" for g, t in TERMS.items())


def gaf(symbol="{gene}", synonyms="", qualifier="involved_in"):
    return (
        f"DB\tID{{gene}}\t{symbol}\t{qualifier}\t{{term}}\tPMID:1\tIDA\t\tP\t\t{synonyms}\tprotein"
    )


class Enrich(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("network.tsv", "A\tB\nB\tC\nD\tE\n")
        self.write("data.tsv", "gene\t0\t1\t2\n" + lines("{gene}\t1\t2\t3"))

    def enrich(self, name, content, *words):
        path = self.write(name, content)
        header, *rows = self.rows("enrich", "network.tsv", path, "--genes", "data.tsv", *words)
        return [dict(zip(header, row, strict=True)) for row in rows]

    def test_every_format_gives_the_same_test(self):
        sets = f"{CYCLE}\tcell cycle\tA\tB\tC\n{DIVISION}\tna\t" + "\t".join("DEFGHIJ") + "\n"
        slim = "Y{gene}\t{gene}\tS0{gene}\tP\ta name\t{term}\tORF\n"
        slim += "Y{gene}\t\tS0{gene}\tC\tother\t\tORF"
        denied = lines(gaf(qualifier="NOT|involved_in").replace("{term}", CYCLE))
        files = {
            "plain.tsv": lines("{gene}\t{term}"),
            "titled.csv": "gene,term,name\r\n" + lines('{gene},{term},"a, b"\r'),
            "spaces.txt": lines("{gene} {term}"),
            "lower.tsv": lines("{gene}\t{term}").lower().replace("go:", "GO:"),
            "term_first.tsv": "term\tgene\n" + lines("{term}\t{gene}"),
            "lists.tsv": lines("{gene}\t{term}, {term};{term}"),
            "wide.tsv": "Gene ID\tGO\tname\tdomain\n" + lines("{gene}\t{term}\ta name\tprocess"),
            "sets.gmt": sets,
            "sets.gmt.gz": gzip.compress(sets.encode()),
            "slim.tab": lines(slim),
            "symbols.gaf": "!gaf-version: 2.2\n" + lines(gaf()) + denied,
            "synonyms.gaf": lines(gaf("sym{gene}", "other|{gene}")),
        }
        for name, content in files.items():
            with self.subTest(name):
                (row,) = self.enrich(name, content)
                self.assertEqual((row["term"], row["genes"]), (CYCLE, "B A C"))
                self.assertAlmostEqual(float(row["adjusted_p"]), 1 / 120)

    def test_a_name_outranks_a_synonym_and_a_shared_synonym_names_nothing(self):
        (row,) = self.enrich("a.gaf", lines(gaf(synonyms="A")))
        self.assertEqual(row["background_size"], "10")
        self.write("b.gaf", lines(gaf("sym{gene}", "A|B|C|D|E")))
        self.refuses("enrich", "network.tsv", "b.gaf", saying="none of the genes")

    def test_terms_climb_the_ontology(self):
        self.write("go.obo", ONTOLOGY)
        old = (
            lines("{gene}\t{term}").replace(CYCLE, "GO:0000001", 1).replace(CYCLE, "GO:0000004", 1)
        )
        rows = self.enrich("terms.tsv", old, "--ontology", "go.obo")
        self.assertEqual(
            [(row["term"], row["name"], row["hits"]) for row in rows],
            [("GO:0000002", "a whole", "3"), (CYCLE, "cell cycle", "3"), (PROCESS, "", "3")],
        )

    def test_the_background_is_never_the_whole_annotation_file(self):
        self.write("terms.tsv", lines("{gene}\t{term}"))
        done = self.grn("enrich", "network.tsv", "terms.tsv")
        self.assertIn("annotated genes in the background: 5", done.stderr)
        self.assertIn("--genes DATA", done.stderr)

    def test_refusals(self):
        self.write("terms.tsv", lines("{gene}\t{term}"))
        self.write("sets.txt", "set\tna\tA\tB\tC\n")
        self.write("cut.gaf", lines(gaf()) + "DB\tID\tK\n")
        self.write("genes.txt", "A\nB\n")
        start = ("enrich", "network.tsv")
        self.refuses(*start, "sets.txt", saying=".gmt")
        self.refuses(*start, "cut.gaf", saying="line 11")
        self.refuses(*start, "genes.txt", saying="no gene is given a term")
        self.refuses(*start, "terms.tsv", "--ontology", "terms.tsv", saying="not an OBO")

    def test_topology_counts_genes_without_arcs_from_the_data(self):
        summary = dict(self.rows("topology", "network.tsv", "--genes", "data.tsv"))
        self.assertEqual((summary["genes"], summary["isolated_genes"]), ("10", "5"))
        genes = self.rows("topology", "network.tsv", "--report", "genes")
        self.assertEqual(genes[1], ["B", "2", "1", "1", "1", "1"])


if __name__ == "__main__":
    unittest.main()
