"""A row of the benchmark, as `clresample bench --json` describes it."""

from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


class LacksError(Exception):
    """The peer does not have the operation."""


def require(condition: bool, what: str) -> None:
    if not condition:
        raise LacksError(what)


@dataclass(frozen=True)
class Workload:
    op: str
    dtype: str
    layout: str
    input: tuple[int, ...]
    output: tuple[int, ...]
    mode: str
    options: frozenset[str]
    regions: int = 0  # of crops and roi-align

    @staticmethod
    def from_row(row: Json) -> "Workload":
        mode = row["mode"].removeprefix("bi")
        options = {word.strip() for word in row["options"].split(",")}
        if mode == "nearest" and row["op"] == "resize":
            centred = row["like"] in ("exact", "onnxruntime", "pillow")
            mode = "nearest-exact" if centred else mode
        elif row["like"] == "pillow":
            options.add("antialias")
        shapes = tuple(row["input"]), tuple(row["output"])
        kind = row["op"], row["dtype"], row["layout"]
        return Workload(*kind, *shapes, mode, frozenset(options), row.get("regions", 0))

    def option(self, choices: tuple[str, ...], default: str, prefix: str = "") -> str:
        return next((choice for choice in choices if prefix + choice in self.options), default)

    @property
    def corners(self) -> bool:
        return "corners" in self.options

    @property
    def antialias(self) -> bool:
        return "antialias" in self.options

    @property
    def normalize(self) -> bool:
        return "normalize" in self.options

    @property
    def frame(self) -> str:
        """The source's pixel format, or nothing."""
        return self.option(("nv12", "nv21", "i420", "yv12", "yuyv", "uyvy", "p010"), "")

    @property
    def quarter_turns(self) -> int:
        return int(self.option(("90", "180", "270"), "0", "rotate-")) // 90

    @property
    def argmax(self) -> bool:
        return "argmax" in self.options

    @property
    def padding(self) -> str:
        return self.option(("border", "reflection", "wrap"), "zeros")

    @property
    def sampling_ratio(self) -> int:
        return int(self.option(("1", "2", "4"), "0", "ratio-"))

    @property
    def output_batch(self) -> int:
        return self.regions or self.input[0]

    @property
    def in_pixels(self) -> bool:
        """Whether it warps by matrices as OpenCV's."""
        return self.op in ("perspective", "crops")

    @property
    def output_dtype(self) -> str:
        usual = "i32" if self.argmax else self.dtype
        return self.option(("f32", "f16", "bf16", "u8", "i8", "u16"), usual, "to-")

    @property
    def output_layout(self) -> str:
        return self.option(("nchw", "nhwc"), self.layout, "to-")

    @property
    def span(self) -> float:
        """Of the source's values."""
        return {"u8": 255.0, "i8": 127.0}.get(self.dtype, 1.0)
