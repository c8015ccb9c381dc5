"""DOT, and the pictures that Graphviz makes of it."""

import ctypes.util
import os
import unittest
from unittest import mock
from xml.etree import ElementTree

from harness import EXAMPLES, CommandTest

HEADER = "regulator\ttarget\tlag\tsign\tweight\tdirected\n"
ARCS = HEADER + "A\tB\t2\t1\t1\t1\nB\tC\t1\t-1\t0.5\t1\nA\tC\t0\t0\t0.1\t0\n"


def needs_graphviz(test):
    """Graphviz's libraries keep memory until exit, and lock in ways that sanitizers cannot see."""
    quiet = {"LSAN_OPTIONS": "detect_leaks=0", "TSAN_OPTIONS": "report_bugs=0"}
    test = mock.patch.dict(os.environ, quiet)(test)
    return unittest.skipUnless(ctypes.util.find_library("gvc"), "Graphviz is not installed")(test)


class Draw(CommandTest):
    def test_sign_lag_weight_and_direction_each_show(self):
        dot = self.grn("draw", self.write("arcs.tsv", ARCS)).stdout
        arcs = [line for line in dot.splitlines() if " -> " in line]
        marks = [
            ["arrowhead=normal", 'label="2"'],
            ["arrowhead=tee", 'label="1"'],
            ["arrowhead=none", "style=dashed"],
        ]
        for arc, expected in zip(arcs, marks, strict=True):
            self.assertEqual([mark for mark in expected if mark in arc], expected)
        widths = [float(arc.split("penwidth=")[1].split(",")[0]) for arc in arcs]
        self.assertTrue(widths[0] > widths[1] > widths[2])

    @needs_graphviz
    def test_names_stay_text(self):
        names = ['<b>&"', "a\\nb\\", "&amp;", "%5", "Δlac", "\\N", "node", "bell\a"]
        self.write("odd.tsv", "regulator\ttarget\n" + "".join(f"hub\t{name}\n" for name in names))
        self.grn("draw", "odd.tsv", "-o", "odd.svg")
        texts = {element.text for element in ElementTree.parse(self.folder / "odd.svg").iter()}
        self.assertLessEqual({name.replace("\a", "␇") for name in names}, texts)

    @needs_graphviz
    def test_each_size_and_format_draws_without_a_warning(self):
        self.write("0.tsv", HEADER)
        for genes in (8, 30, 120):
            words = ["--model", "binary", "--gene-count", genes]
            self.grn("simulate", *words, "--truth", f"{genes}.tsv")
        cases = [(0, "pdf", b"%PDF"), (8, "PNG", b"\x89PNG"), (30, "svg", b"<?xml")]
        for genes, extension, start in [*cases, (120, "svg", b"<?xml")]:
            done = self.grn("draw", f"{genes}.tsv", "-o", f"picture.{extension}")
            self.assertEqual(done.stderr, "")
            self.assertTrue((self.folder / f"picture.{extension}").read_bytes().startswith(start))

    @needs_graphviz
    def test_infer_draws_its_result(self):
        self.grn("infer", EXAMPLES / "expression.tsv", "--method", "ccit", "-o", "network.svg")
        self.assertIn(">G1<", (self.folder / "network.svg").read_text())

    def test_too_many_arcs_are_refused(self):
        self.write("all.tsv", "".join(f"G{i}\tG{j}\n" for i in range(150) for j in range(150)))
        self.refuses("draw", "all.tsv", "-o", "all.png", saying="past the limit")
        self.assertFalse((self.folder / "all.png").exists())


if __name__ == "__main__":
    unittest.main()
