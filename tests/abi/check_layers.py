"""Fails if a source includes a header from a layer above its own, or the command a private one."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = [
    {"core"},
    {"data", "network"},
    {"prepare"},
    {"discretize", "count"},
    {"info", "lag"},
    {"score"},
    {"search", "filter"},
    {"method"},
    {"io", "analysis", "simulate"},
    {"catalog"},
]
RANKS = {name: rank for rank, names in enumerate(LAYERS) for name in names}


def faults():
    for folder in ("lib", "cli", "examples"):
        for path in sorted((ROOT / folder).rglob("*.[ch]")):
            place = path.relative_to(ROOT)
            rank = RANKS[place.parts[1]] if folder == "lib" else -1
            for layer in re.findall(r'#include "(\w+)/', path.read_text()):
                if RANKS.get(layer, -1) > rank:
                    yield f"{place} includes from the layer '{layer}', which is above it"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
