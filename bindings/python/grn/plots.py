"""Pictures, which need Matplotlib and NetworkX: the package's extra "plot" installs them.

Each function draws on `axes`, or on a new figure, and returns the axes.
"""

from __future__ import annotations

import io
import math
from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from grn.analysis import curves, topology
from grn.network import Arc, Arcs, Network

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from grn._keywords import Keywords

# Okabe and Ito's colours, which readers with any colour vision can tell apart.
_COLORS = {1: "#0072B2", -1: "#D55E00", 0: "#777777"}
_HEADS = {1: "-|>", -1: "|-|,widthA=0,widthB=0.35", 0: "->"}


def _or_new(axes: Axes | None, inches: tuple[float, float] | None = None) -> Axes:
    if axes is not None:
        return axes
    from matplotlib import pyplot

    return pyplot.figure(figsize=inches, layout="constrained").add_subplot()


def _side_in_inches(arc_count: int) -> float:
    return max(4, 1.1 * math.sqrt(arc_count))


def _lay_out(arcs: list[Arc]) -> dict[str, NDArray[np.float64]]:
    """Places each sub-network by springs, in a square as large as it needs, and fills rows."""
    import networkx as nx

    graph = nx.Graph(arc[:2] for arc in arcs)
    groups = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
    width = math.sqrt(sum((math.sqrt(len(group)) + 0.5) ** 2 for group in groups))
    places, left, top, bottom = {}, 0.0, 0.0, 0.0
    for group in groups:
        side = math.sqrt(len(group)) + 0.5
        if left > 0 and left + side / 2 > width:
            left, top = 0.0, bottom
        part: nx.Graph[str] = nx.Graph()
        part.add_nodes_from(group)
        part.add_edges_from(graph.edges(group))
        center = left + side / 2, top - side / 2
        places.update(
            nx.spring_layout(part, iterations=300, scale=side / 2 - 0.4, center=center, seed=1)
        )
        left, bottom = left + side, min(bottom, top - side)
    return places


def _draw_arc(axes: Axes, arc: Arc, labels: Mapping[str, Any], bend: float) -> None:
    from matplotlib.patches import FancyArrowPatch

    start, end = labels[arc.regulator], labels[arc.target]
    color, middle = _COLORS[arc.sign], np.add(start.get_position(), end.get_position()) / 2
    lag = f"{arc.lag:g}" if arc.lag > 0 else ""
    if start is end:
        axes.annotate(f"↺{lag}", tuple(middle), (0, 10), textcoords="offset points", color=color)
        return
    arrow = FancyArrowPatch(
        start.get_position(),
        end.get_position(),
        patchA=start.get_bbox_patch(),
        patchB=end.get_bbox_patch(),
        arrowstyle=_HEADS[arc.sign] if arc.directed else "-",
        connectionstyle=f"arc3,rad={bend}",
        mutation_scale=12,
        color=color,
        zorder=4,
    )
    axes.add_patch(arrow)
    across, up = np.subtract(end.get_position(), start.get_position())
    x, y = middle + np.array([up, -across]) * bend / 2
    white = {"facecolor": "white", "linewidth": 0, "pad": 0.5}
    axes.text(x, y, lag, color=color, size=7, ha="center", va="center", bbox=white, zorder=5)


def plot_network(network: Network, axes: Axes | None = None, *, top: int = 100) -> Axes:
    """The first `top` arcs. Arrows activate, bars repress, and numbers are lags."""
    arcs = list(islice(network, top))
    side = _side_in_inches(len(arcs))
    axes = _or_new(axes, (side, side))
    places = _lay_out(arcs)
    box = {"boxstyle": "round", "facecolor": "#F4F4F4", "edgecolor": "#555555"}
    labels = {
        gene: axes.text(x, y, gene, size=8, ha="center", va="center", bbox=box, parse_math=False)
        for gene, (x, y) in places.items()
    }
    bends: dict[tuple[str, str], float] = {}
    for arc in arcs:
        bends[arc[:2]] = bends.get(arc[:2], -0.1) + 0.2
        _draw_arc(axes, arc, labels, bends[arc[:2]])
    axes.update_datalim(list(places.values()) or [(0, 0)])
    axes.margins(0.1)
    axes.set_aspect("equal", "datalim")
    axes.set_axis_off()
    if not 0 < len(network) <= top:
        axes.set_title(f"The first {len(arcs)} of {len(network)} arcs" if arcs else "No arcs")
    return axes


def render_network(network: Network, extension: str, top: int) -> bytes:
    from matplotlib.figure import Figure

    side = _side_in_inches(min(top, len(network)))
    figure, picture = Figure((side, side), layout="constrained"), io.BytesIO()
    plot_network(network, figure.add_subplot(), top=top)
    figure.savefig(picture, format=extension, dpi=150)
    return picture.getvalue()


def plot_precision_recall(
    networks: Arcs | Mapping[str, Arcs],
    gold: Arcs,
    axes: Axes | None = None,
    **options: Unpack[Keywords],
) -> Axes:
    """The curve of one ranking, or of several by name, above the precision of chance."""
    axes = _or_new(axes)
    named = networks if isinstance(networks, Mapping) else {"network": networks}
    for index, (name, network) in enumerate(named.items()):
        curve = curves(network, gold, **options)
        if index == 0:
            axes.axhline(curve["precision"].iloc[-1], color=_COLORS[0], ls=":", label="chance")
        precision = [curve["precision"].iloc[0], *curve["precision"]]
        axes.step([0, *curve["recall"]], precision, where="pre", label=name)
    axes.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.02))
    axes.legend()
    return axes


def plot_study(report: pd.DataFrame, axes: Axes | None = None) -> Axes:
    """The result of `study`: accuracy against the number of time points."""
    axes = _or_new(axes)
    for column in ("precision", "recall", "f_score"):
        axes.plot(report["time_points"], report[column], marker=".", label=column)
    for length in report["time_points"][report["saturated"] == 1].head(1):
        axes.axvline(length, color=_COLORS[0], ls=":", label="saturated")
    axes.set(xlabel="time points", ylim=(0, 1.02))
    axes.legend()
    return axes


def plot_degrees(network: Arcs, axes: Axes | None = None) -> Axes:
    """The distribution of degrees on log scales, with the power law that fits it."""
    axes = _or_new(axes)
    degrees = topology(network, report="degrees").query("degree > 0 and genes > 0")
    axes.loglog(degrees["degree"], degrees["genes"], "o", label="observed")
    axes.loglog(degrees["degree"], degrees["fitted"], label="power law")
    axes.set(xlabel="degree", ylabel="genes")
    axes.legend()
    return axes
