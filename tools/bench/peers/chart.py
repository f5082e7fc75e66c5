"""The chart: each workload's share of the floor, and its speed-up over the best peer."""

from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from standings import Standing

OURS, THEIRS = "#1f6fb2", "#b8b8b8"


def draw_shares(axes: Axes, compared: list[Standing]) -> None:
    bound = [(y, each, 100 * each.floor_ms) for y, each in enumerate(compared) if each.floor_ms]
    ours = [(y - 0.2, floor / each.ms) for y, each, floor in bound]
    theirs = [(y + 0.2, floor / each.peer_ms) for y, each, floor in bound]
    for bars, colour, label in ((ours, OURS, "clresample"), (theirs, THEIRS, "best peer")):
        axes.barh([y for y, _ in bars], [x for _, x in bars], 0.4, color=colour, label=label)
    axes.axvline(100, color="black", linewidth=0.8)
    axes.set_xlabel("percent of a copy's speed (memory-bound workloads)")
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)


def draw_speedups(axes: Axes, compared: list[Standing]) -> None:
    bars = axes.barh(range(len(compared)), [each.speedup for each in compared], 0.7, color=OURS)
    axes.bar_label(bars, [f"{each.speedup:.1f} ({each.peer})" for each in compared], padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.margins(x=0.45)
    axes.set_xlabel("times as fast as the best peer")


def draw(compared: list[Standing], device: str, path: Path) -> None:
    style = {"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9, "text.parse_math": False}
    with matplotlib.rc_context(style):
        figure = Figure(figsize=(9, 1.3 + 0.27 * len(compared)), layout="constrained")
        shares, speedups = figure.subplots(1, 2, sharey=True)
        draw_shares(shares, compared)
        draw_speedups(speedups, compared)
        shares.set_yticks(range(len(compared)), [each.name for each in compared])
        shares.set_ylim(len(compared) - 0.4, -0.6)
        for axes in (shares, speedups):
            axes.spines[["top", "right"]].set_visible(False)
        figure.suptitle(device)
        figure.savefig(path, metadata={"Date": None})
