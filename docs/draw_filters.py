"""Draws filters.png, beside this file, with the command line. It needs NumPy and Pillow.

Usage: python docs/draw_filters.py build/bin/clresample
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

MODES = ["nearest", "linear", "cubic", "lanczos", "area"]
TILE, GAP, LEFT, TOP = 128, 6, 92, 22


def shapes() -> Image.Image:
    """Hard edges, in greys that leave room for overshoot."""
    picture = Image.new("L", (12, 12), 60)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((1, 1, 4, 5), 200)
    draw.line((3, 10, 10, 3), 200)
    draw.point((9, 9), 200)
    return picture


def rings() -> Image.Image:
    """Ever finer rings around one corner. Any other ring in a result is aliasing."""
    side = 5 * TILE + 37
    y, x = np.mgrid[:side, :side]
    wave = np.cos((x * x + y * y) * np.pi / (4 * side))
    return Image.fromarray(np.rint(128 + 100 * wave).astype(np.uint8))


def resized(program: str, picture: Image.Image, options: list[str]) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "source.png"), Path(folder, "result.png")
        picture.save(source)
        size = f"{TILE}x{TILE}"
        subprocess.run([program, "resize", source, result, "--size", size, *options], check=True)
        return Image.open(result).copy()


def main(program: str) -> None:
    rows = [
        ("enlarged", shapes(), []),
        ("shrunk", rings(), []),
        ("shrunk with\n--antialias", rings(), ["--antialias"]),
    ]
    pitch = TILE + GAP
    sheet = Image.new("L", (LEFT + pitch * len(MODES), TOP + pitch * len(rows)), 255)
    draw = ImageDraw.Draw(sheet)
    for column, mode in enumerate(MODES):
        draw.text((LEFT + column * pitch + TILE // 2, TOP // 2), mode, 0, anchor="mm", font_size=14)
    for row, (title, picture, flags) in enumerate(rows):
        top = TOP + row * pitch
        draw.text((GAP, top + TILE // 2), title, 0, anchor="lm", font_size=14)
        for column, mode in enumerate(MODES):
            if not flags or mode not in ("nearest", "area"):
                tile = resized(program, picture, ["--mode", mode, *flags])
                sheet.paste(tile, (LEFT + column * pitch, top))
    sheet.save(Path(__file__).with_name("filters.png"), optimize=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
