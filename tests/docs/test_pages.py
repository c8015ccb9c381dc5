"""Runs the manual: its commands work, its options exist, and its links lead somewhere."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GRN = Path(os.environ["GRN"])


def blocks(page, language):
    """Each block of a language, with the `output` block that follows it, or ""."""
    pattern = rf"^```{language}\n(.*?)^```\n(?:\n```output\n(.*?)^```)?"
    return re.findall(pattern, page.read_text(), re.MULTILINE | re.DOTALL)


def run(*command, **keywords):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **keywords)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stderr}")
    return done.stdout


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title).lower().replace(" ", "-") for title in titles}


class Pages(unittest.TestCase):
    def test_commands_run_and_print_what_is_shown(self):
        environment = os.environ | {"PATH": f"{GRN.parent}{os.pathsep}{os.environ['PATH']}"}
        for page in PAGES:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                (Path(folder) / "examples").symlink_to(ROOT / "examples")
                for script, shown in blocks(page, "sh"):
                    printed = run("bash", "-ec", script, cwd=folder, env=environment)
                    if shown:
                        self.assertEqual(printed.split(), shown.split())

    def test_options_of_the_command_exist(self):
        commands = re.findall(r"^  (\w+)  ", run(GRN, "--help"), re.MULTILINE)
        helps = "".join(run(GRN, command, "--help") for command in commands)
        known = {"--help", "--version", *re.findall(r"--[a-z-]+", helps)}
        for page in PAGES:
            for use in re.findall(r"(?:`--(?!name)|\bgrn [a-z]+ )[^`\n|]*", page.read_text()):
                self.assertLessEqual(set(re.findall(r"--[a-z][a-z-]+", use)), known, page.name)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                self.assertTrue(not anchor or anchor in anchors(target), f"{page.name}: {anchor}")

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text())


if __name__ == "__main__":
    unittest.main()
