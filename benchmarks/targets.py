"""Ratios to a peer, and their table."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console
from rich.table import Table

MOST_MEGABYTES = 300


@dataclass(frozen=True)
class Ratio:
    """Two times in seconds. Give `faster` for "at least N times faster", or else `slower`."""

    what: str
    ours: float
    peer: float
    faster: float | None = None
    slower: float | None = None
    megabytes: float | None = None

    @property
    def value(self) -> float:
        return self.peer / self.ours if self.faster else self.ours / self.peer

    @property
    def holds(self) -> bool:
        quick = self.value >= self.faster if self.faster else self.value <= (self.slower or 0)
        return quick and (self.megabytes or 0) < MOST_MEGABYTES


def report(title: str, ratios: Sequence[Ratio]) -> int:
    """Print the table, and give the exit status: 1 if a target is missed."""
    table = Table("", "dplus", "Peer", "Ratio", "Target", "Peak", "Verdict", title=title)
    for it in ratios:
        table.add_row(
            it.what,
            duration(it.ours),
            duration(it.peer),
            f"{it.value:.2f}× {'faster' if it.faster else 'the time'}",
            f"≥ {it.faster:g}" if it.faster else f"≤ {it.slower:g}",
            f"{it.megabytes:.0f} MB" if it.megabytes else "",
            "met" if it.holds else "MISSED",
        )
    Console(width=None if sys.stdout.isatty() else 120).print(table)
    return 0 if all(it.holds for it in ratios) else 1


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"
