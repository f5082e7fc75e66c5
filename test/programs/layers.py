"""Fails if folders of src/ or kernels/ include each other, directly or through others."""

import graphlib
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def includes_by_folder(top: Path) -> dict[Path, set[Path]]:
    graph: dict[Path, set[Path]] = defaultdict(set)
    for file in top.rglob("*"):
        if file.suffix in {".cpp", ".hpp", ".cl", ".h"}:
            for name in re.findall(r'^#include "(.+)"', file.read_text(), re.MULTILINE):
                if (top / name).exists() and (top / name).parent != file.parent:
                    graph[file.parent].add((top / name).parent)
    return graph


if __name__ == "__main__":
    for tree in ("src", "kernels"):
        order = graphlib.TopologicalSorter(includes_by_folder(ROOT / tree)).static_order()
        print(*(folder.relative_to(ROOT) for folder in order))
