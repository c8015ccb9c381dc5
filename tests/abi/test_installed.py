"""Installs the build into a scratch folder, and uses it as a host's author would."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "examples" / "data" / "expression.tsv"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def run(*command, **keywords):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **keywords)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.root = Path(scratch.name)
        run("meson", "install", "--no-rebuild", "-C", os.environ["BUILD"], "--destdir", cls.root)
        cls.library = next(cls.root.rglob("libgrn.so"))
        cls.headers = sorted(next(cls.root.rglob("grn.h")).parent.iterdir())
        cls.command = next(cls.root.rglob("bin/grn"))
        cls.environment = os.environ | {
            "PKG_CONFIG_PATH": str(cls.library.parent / "pkgconfig"),
            "PKG_CONFIG_SYSROOT_DIR": str(cls.root),
            "LD_LIBRARY_PATH": str(cls.library.parent),
        }

    def flags(self, *options):
        return shlex.split(run("pkg-config", *options, "grn", env=self.environment))

    def example(self, name, static=False):
        """Builds an example through pkg-config, and returns what it prints for the example data."""
        compiler = ["c++", "-std=c++23"] if name.endswith(".cpp") else ["cc", "-std=c23"]
        link = ["-static", *self.flags("--libs", "--static")] if static else self.flags("--libs")
        program = self.root / "example"
        source = ROOT / "examples" / name
        run(*compiler, *STRICT, *self.flags("--cflags"), source, "-o", program, *link, "-lm")
        return run(program, DATA, env=self.environment)

    def infer(self, *options):
        return run(self.command, "infer", DATA, *options)

    def test_exported_symbols_are_the_declared_ones(self):
        text = "".join(header.read_text() for header in self.headers)
        declared = set(re.findall(r"GRN_API [^;(]*?(grn_\w+)\(", text))
        symbols = run("nm", "--dynamic", "--defined-only", self.library)
        self.assertEqual(set(re.findall(r" [^A] (\w+)", symbols)), declared)

    def test_every_constant_is_pinned(self):
        text = "".join(header.read_text() for header in self.headers)
        pinned = re.findall(r"PIN\((GRN_\w+)", (ROOT / "tests/abi/test_constants.c").read_text())
        self.assertEqual(set(re.findall(r"(GRN_\w+) = ", text)), set(pinned))

    def test_the_programs_in_the_manual_print_what_is_shown(self):
        pattern = r"```c\n(#include[^`]*int main[^`]*)```\n\n```output\n([^`]*)```"
        programs = re.findall(pattern, "".join(p.read_text() for p in ROOT.glob("docs/*.md")))
        self.assertTrue(programs)
        for program, shown in programs:
            (self.root / "snippet.c").write_text(program)
            self.assertEqual(self.example(str(self.root / "snippet.c")), shown)

    def test_each_header_stands_alone_in_c99_and_cpp(self):
        flags = [*STRICT, *self.flags("--cflags"), "-fsyntax-only"]
        run("cc", "-std=c99", *flags, "-xc", *self.headers)
        run("c++", "-std=c++11", *flags, "-xc++", *self.headers)
        umbrella = next(self.root.rglob("grn.h")).read_text()
        for header in self.headers:
            self.assertTrue(header.name == "grn.h" or f"<grn/{header.name}>" in umbrella, header)

    def test_the_minimal_program_gives_the_commands_network(self):
        expected = self.infer()
        self.assertGreater(len(expected.splitlines()), 1)
        self.assertEqual(self.example("minimal.c"), expected)
        self.assertEqual(self.example("minimal.c", static=True), expected)

    def test_a_cpp_scorer_runs_and_its_exception_comes_back(self):
        self.assertRegex(self.example("raii.cpp"), r"^[1-9]\d* arcs\ncaught: budget spent\n$")

    def test_a_hosts_scorer_runs_under_our_search(self):
        rows = [line.split("\t") for line in self.example("own_scorer.c").splitlines()[1:]]
        self.assertTrue(rows)
        self.assertTrue(all(row[2] == "1" and float(row[4]) > 0 for row in rows))

    def test_a_hosts_discretizer_agrees_with_the_built_in_one(self):
        expected = self.infer("--method", "ccit", "--discretize", "width", "--levels", "3")
        self.assertEqual(self.example("own_discretizer.c"), expected)

    def test_a_hosts_lag_estimator_gives_each_pair_one_lag(self):
        rows = [line.split("\t") for line in self.example("own_lags.c").splitlines()[1:]]
        self.assertTrue(rows)
        self.assertEqual(len({(row[0], row[1]) for row in rows}), len(rows))
        self.assertLessEqual({row[2] for row in rows}, {"1", "2", "3"})

    def test_a_hosts_search_finds_each_targets_best_parent(self):
        options = ["--method", "ccit", "--min-lag", "1", "--max-parents", "1"]
        self.assertEqual(self.example("own_search.c"), self.infer(*options))


if __name__ == "__main__":
    unittest.main()
