"""Reruns the experiments, prints their tables, and with --update puts them in the manual.

Needs matplotlib. DATA is a folder of public data sets, laid out as docs/papers.md says.
"""

import argparse
import re
import tempfile
from pathlib import Path

import chaitankar
import morshed
from bench import Bench
from designs import designs

ROOT = Path(__file__).resolve().parents[3]
EXPERIMENTS = {
    "noise": morshed.noise,
    "yeast-logic": morshed.yeast_logic,
    "glucose": morshed.glucose,
    "irma": morshed.irma,
    "pathways": morshed.pathways,
    "genome": morshed.genome,
    "saturation": chaitankar.saturation,
    "information": chaitankar.information,
    "time-lags": chaitankar.time_lags,
    "designs": designs,
}


def update_manual(name: str, table: str) -> None:
    """Replaces the table that follows the comment <!-- name -->."""
    marker = f"<!-- {name} -->\n"
    for page in (ROOT / "docs").glob("*.md"):
        parts = re.split(re.escape(marker) + r"(?:\|.*\n)*", page.read_text())
        if len(parts) > 1:
            page.write_text(f"{marker}{table}\n".join(parts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", nargs="+", choices=EXPERIMENTS, default=list(EXPERIMENTS))
    parser.add_argument("--grn", type=Path, default=ROOT / "build/cli/grn", help="the command")
    parser.add_argument("--update", action="store_true", help="else plots go to build/")
    arguments = parser.parse_args()
    images = ROOT / ("docs/images" if arguments.update else "build")
    images.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.grn, arguments.data, Path(scratch), images)
        for name in arguments.only:
            table = EXPERIMENTS[name](bench)
            print(f"## {name}\n\n{table}\n", flush=True)
            if arguments.update:
                update_manual(name, table)


if __name__ == "__main__":
    main()
