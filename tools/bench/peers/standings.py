"""Each workload against its best peer."""

from dataclasses import dataclass

from catalogue import PEERS
from workload import Json


@dataclass(frozen=True)
class Standing:
    name: str
    ms: float
    floor_ms: float | None  # where memory bounds the workload
    peer: str
    peer_ms: float

    @property
    def speedup(self) -> float:
        return self.peer_ms / self.ms


def standings(rows: list[Json]) -> list[Standing]:
    """Of the rows that both the library and a peer have a time for."""
    found = []
    for row in rows:
        times = [(cell["ms"], peer) for peer, cell in row["peers"].items() if "ms" in cell]
        if times and not row["error"]:
            peer_ms, peer = min(times)
            floor_ms = row["floor_ms"] if row["bound"] == "memory" else None
            found.append(Standing(row["name"], row["ms"], floor_ms, PEERS[peer].title, peer_ms))
    return found
