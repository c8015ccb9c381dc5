"""Runs the grn command for the tests in this folder."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "data"


class CommandTest(unittest.TestCase):
    """Each test gets a scratch folder, in which the command runs."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def grn(self, *words, status=0, **keywords):
        """The finished process, which must have ended with `status`."""
        keywords.setdefault("stdout", subprocess.PIPE)
        command = [os.environ["GRN"], *map(str, words)]
        done = subprocess.run(
            command, cwd=self.folder, stderr=subprocess.PIPE, text=True, check=False, **keywords
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def rows(self, *words, **keywords):
        return [line.split("\t") for line in self.grn(*words, **keywords).stdout.splitlines()]

    def refuses(self, *words, status=1, saying):
        done = self.grn(*words, status=status)
        self.assertIn(saying, done.stderr)
        self.assertEqual(done.stdout, "")
