"""Small multiples of line plots, in one style."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

# Okabe and Ito's palette for colour-blind readers.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9", "#000000"]
MARKERS = "os^vDPX"
STYLE = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "grid.color": "#E6E6E6",
}


@dataclass(frozen=True)
class Panel:
    title: str
    x_label: str
    y_label: str
    x: Sequence[float]
    lines: Mapping[str, Sequence[float]]
    y_range: tuple[float, float] | None = (0, 1)
    log_scales: bool = False


def plot(path: Path, panels: Sequence[Sequence[Panel]]) -> None:
    """Lines of one name share a colour, and one legend serves all panels."""
    names = list(dict.fromkeys(name for row in panels for panel in row for name in panel.lines))
    with matplotlib.rc_context(STYLE):
        size = (max(3.1 * len(panels[0]), 4.5), 2.5 * len(panels) + 0.5)
        figure = Figure(figsize=size, layout="constrained")
        grid = figure.subplots(len(panels), len(panels[0]), squeeze=False)
        handles = {}
        for axes, panel in zip(grid.flat, (panel for row in panels for panel in row), strict=True):
            for name, values in panel.lines.items():
                style = names.index(name)
                (handles[name],) = axes.plot(
                    panel.x, values, color=COLOURS[style], marker=MARKERS[style], markersize=3
                )
            axes.set(title=panel.title, xlabel=panel.x_label, ylabel=panel.y_label)
            axes.grid(axis="y")
            if panel.log_scales:
                axes.set(xscale="log", yscale="log")
            else:
                axes.set_ylim(panel.y_range)
        figure.legend(
            handles.values(), handles, loc="outside lower center", ncols=len(names), frameon=False
        )
        figure.savefig(path, dpi=110, metadata={"Software": None})
