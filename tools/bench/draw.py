#!/usr/bin/env python3
"""Prints a table with a random neighbour of each row of the census."""

import argparse
import csv
import math
import random
import sys
from pathlib import Path

Row = dict[str, str]

CENSUS = Path(__file__).with_name("census.tsv")

ELEMENT_BYTES = {"f32": 4, "f16": 2, "bf16": 2, "u16": 2, "u8": 1, "i8": 1}
FRAMES = {"nv12", "nv21", "i420", "yuyv"}
IMAGES = ("mnn-image", "tnn-image", "litert-texture")

# Several times a large GPU's cache, and the longest side of an image there.
GPU_BYTES = 400e6
IMAGE_SIDE = 32768

# Pictures, flows and masks have as many channels as they mean.
MOST_PICTURE_CHANNELS = 4
# A pooled output or a spread source stays about that small.
FEW_PIXELS = 8


def lengths(cell: str) -> list[int]:
    return [int(length) for length in cell.split(",")]


def as_cell(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))


def has_regions(row: Row) -> bool:
    return row["op"] in ("crops", "roi-align")


def most_batch_in_images(row: Row, spatial: list[int]) -> int:
    if row["layout"] == "litert-texture":
        return IMAGE_SIDE // spatial[-1]
    in_image = row["layout"] in IMAGES or "to-mnn-image" in row["options"]
    return IMAGE_SIDE // spatial[-2] if in_image else sys.maxsize


def gpu_batch(row: Row) -> int:
    batch, channels, *source = lengths(row["input"])
    destination, options = lengths(row["output"]), row["options"].split(",")
    if has_regions(row):
        return batch
    new_type = next((name for name in ELEMENT_BYTES if f"to-{name}" in options), row["dtype"])
    pixel_bytes = 1 if "argmax" in options else channels * ELEMENT_BYTES[new_type]
    pixel_bytes += 4 * len(destination) if row["op"] in ("grid", "flow") else 0
    item_bytes = channels * math.prod(source) * ELEMENT_BYTES[row["dtype"]]
    item_bytes += math.prod(destination) * pixel_bytes
    most = min(most_batch_in_images(row, spatial) for spatial in (source, destination))
    return max(1, min(round(GPU_BYTES / item_bytes), most))


class Neighbours:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def _near(self, number: int, spread: float, multiple: int = 1) -> int:
        moved = number * spread ** self._random.uniform(-1, 1)
        return max(1, round(moved / multiple)) * multiple

    def _sides(self, source: int, destination: int, multiple: int) -> tuple[int, int]:
        """A whole ratio usually stays, as it would in the same model at another resolution."""
        small, large = sorted((source, destination))
        if small <= FEW_PIXELS:
            small, large = self._near(small, 1.4), self._near(large, 1.4)
        elif large % small == 0 and self._random.random() < 2 / 3:
            whole, small = large // small, self._near(small, 1.4, multiple)
            large = small * whole
        else:
            ratio, small = large / small, self._near(small, 1.4, multiple)
            large = max(small, self._near(round(small * ratio), 1.15, multiple))
        return (small, large) if source <= destination else (large, small)

    def _channels(self, count: int) -> int:
        if count <= MOST_PICTURE_CHANNELS:
            return count
        return max(self._near(count, 1.5, 8 if count % 8 == 0 else 1), MOST_PICTURE_CHANNELS + 1)

    def _storage(self, row: Row) -> Row:
        """A third of the float tensors get another type, and a third another layout."""
        types, layouts = ("f32", "f16"), ("nchw", "nhwc", "nc4hw4")
        changes: Row = {}
        if row["dtype"] in (*types, "bf16") and "to-" not in row["options"]:
            if self._random.random() < 1 / 3:
                changes["dtype"] = self._random.choice([t for t in types if t != row["dtype"]])
            is_features = lengths(row["input"])[1] > MOST_PICTURE_CHANNELS
            if is_features and self._random.random() < 1 / 3:
                kin = IMAGES if row["layout"] in IMAGES else layouts
                changes["layout"] = self._random.choice([k for k in kin if k != row["layout"]])
        return changes

    def of(self, row: Row) -> Row:
        batch, channels, *source = lengths(row["input"])
        destination = lengths(row["output"])
        regions = [self._near(destination.pop(0), 1.5)] if has_regions(row) else []
        multiple = 2 if FRAMES & set(row["options"].split(",")) else 1
        sides = [self._sides(*pair, multiple) for pair in zip(source, destination, strict=True)]
        drawn = row | self._storage(row)
        drawn["input"] = as_cell([batch, self._channels(channels), *(side[0] for side in sides)])
        drawn["output"] = as_cell([*regions, *(side[1] for side in sides)])
        return drawn | {"gpu_batch": str(gpu_batch(drawn))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int, help="the same seed gives the same table")
    neighbours = Neighbours(parser.parse_args().seed)
    lines = [line for line in CENSUS.read_text("utf-8").splitlines() if not line.startswith("#")]
    census = csv.DictReader(lines, delimiter="\t")
    table = csv.DictWriter(sys.stdout, census.fieldnames or [], delimiter="\t", lineterminator="\n")
    table.writeheader()
    table.writerows(map(neighbours.of, census))


if __name__ == "__main__":
    main()
