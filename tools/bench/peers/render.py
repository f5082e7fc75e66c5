#!/usr/bin/env python3
"""Writes table.md and chart.svg from the results.json in a folder."""

import argparse
import json
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean

from catalogue import PEERS
from standings import Standing, standings
from workload import Json

APPROXIMATE = "\N{DAGGER}"
NOISE = 0.03


def describe_cell(cell: Json) -> str:
    if "lacks" in cell:
        return f"lacks {cell['lacks']}"
    return f"failed: {cell['error']}" if cell.get("error") else cell_text(cell)


def milliseconds(ms: float) -> str:
    return f"{ms:.{4 if ms < 0.1 else 3 if ms < 10 else 1}f}"


def cell_text(cell: Json | None) -> str:
    if cell is None:
        return "not run"
    if cell.get("error"):
        return "failed"
    if "lacks" in cell:
        return ""
    return milliseconds(cell["ms"]) + (APPROXIMATE if cell.get("approximate") else "")


def table_line(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def table(rows: list[Json], peers: list[str], with_floor: bool) -> list[str]:
    titles = ["workload", "clresample", *(["of floor"] if with_floor else [])]
    titles += [*(PEERS[peer].title for peer in peers), "speed-up"]
    lines = [table_line(titles), table_line(["---", *["---:"] * (len(titles) - 1)])]
    speedups = {standing.name: f"{standing.speedup:.2f}" for standing in standings(rows)}
    for row in rows:
        cells = [row["name"], cell_text(row)]
        if with_floor:
            bound = row["bound"] == "memory" and not row["error"]
            cells.append(f"{row['floor_ms'] / row['ms']:.0%}" if bound else "")
        cells += [cell_text(row["peers"].get(peer)) for peer in peers]
        lines.append(table_line([*cells, speedups.get(row["name"], "")]))
    return [*lines, ""]


def verdict(compared: list[Standing]) -> list[str]:
    if not compared:
        return []
    mean = geometric_mean(standing.speedup for standing in compared)
    slower = [standing.name for standing in compared if standing.speedup < 1 - NOISE]
    return [
        f"Speed-up over the best peer on {len(compared)} rows: {mean:.2f} (geometric mean). "
        f"Slower than it by more than {NOISE:.0%}: {', '.join(slower) or 'none'}.",
        "",
    ]


def floor_summary(results: Json, group: str) -> list[str]:
    return [
        f"The {each['memory_bound_rows']} memory-bound rows reach {each['share_of_floor']:.0%} of "
        f"the floor (geometric mean), and {each['lowest_row']} least, "
        f"{each['lowest_share_of_floor']:.0%}.\n"
        for each in results["summaries"]
        if each["group"] == group
    ]


def failures(rows: list[Json]) -> list[str]:
    return [
        f"- {title} failed on {row['name']}: {cell['error'].splitlines()[0]}"
        for row in rows
        for title, cell in [("clresample", row)]
        + [(PEERS[peer].title, cell) for peer, cell in row["peers"].items()]
        if cell.get("error")
    ]


def markdown(results: Json) -> str:
    peers: dict[str, str] = results.get("peers", {})
    versions = [f"{PEERS[peer].title} {version}" for peer, version in peers.items() if version]
    lines = [
        f"Median milliseconds on {', '.join([results['device'], *versions])}. An empty cell is an "
        f"operation that the peer lacks; {APPROXIMATE} marks a result that is only close.",
        "",
    ]
    rows, small = results["workloads"], results.get("table_batch", [])
    for group in dict.fromkeys(row["group"] for row in rows):
        members = [row for row in rows if row["group"] == group]
        lines += [f"Group `{group}`:", ""] if group else []
        lines += table(members, list(peers), with_floor=True)
        lines += floor_summary(results, group) + verdict(standings(members))
    if small:
        lines += ["At the table's own batch:", ""]
        lines += table(small, ["torch"], with_floor=False) + verdict(standings(small))
    return "\n".join(lines + failures(rows + small)).rstrip() + "\n"


def render(folder: Path) -> None:
    results = json.loads((folder / "results.json").read_text(encoding="utf-8"))
    (folder / "table.md").write_text(markdown(results), encoding="utf-8")
    if not find_spec("matplotlib"):
        print(f"The chart needs matplotlib: run render.py {folder} where it is installed.")
    elif compared := standings(results["workloads"]):
        from chart import draw

        draw(compared, results["device"], folder / "chart.svg")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    render(parser.parse_args().folder)
