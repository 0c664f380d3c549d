"""Time commands, and print the figures as Markdown tables beside their targets."""

from __future__ import annotations

import resource
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, order=True)
class Usage:
    seconds: float
    cpu_seconds: float
    megabytes: float


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Timer:
    folder: Path
    runs: int

    def once(self, argv: Sequence[str]) -> Usage:
        # GNU time, since a child of Python starts out with Python's memory to its name.
        report = self.folder / "usage"
        start, cpu_start = time.perf_counter(), cpu_seconds_of_children()
        subprocess.run(["time", "-f", "%M", "-o", report, *argv], cwd=self.folder, check=True,
                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL)
        return Usage(time.perf_counter() - start, cpu_seconds_of_children() - cpu_start,
                     int(report.read_text()) * 1024 / 1e6)

    def best(self, *commands: Sequence[str]) -> list[Usage]:
        """Run the commands in turn, so that all meet the same noise, and keep each one's best."""
        rounds = [[self.once(argv) for argv in commands] for _ in range(self.runs)]
        return [min(usages) for usages in zip(*rounds)]


def against(value: float, limit: float, text: str, at_least: bool = False) -> str:
    """Format a figure, in bold and with its target if it misses that."""
    met = value >= limit if at_least else value <= limit
    return text if met else f"**{text}** (target {limit:g})"


def ratio(ours: float, base: float, limit: float, at_least: bool = False) -> str:
    value = ours / base
    return against(value, limit, f"{value:.0f}x" if value >= 20 else f"{value:.1f}x", at_least)


def seconds(usage: Usage) -> str:
    return f"{usage.seconds:.2f} s"


def memory(usage: Usage, limit: float = float("inf")) -> str:
    return against(usage.megabytes, limit, f"{usage.megabytes:.0f} MB")


def quoted(command: Sequence[str]) -> str:
    return f"`{' '.join(command)}`"


def print_table(title: str, head: Sequence[str]) -> None:
    print(f"\n### {title}\n")
    print_row(head)
    print("|---" * len(head) + "|")


def print_row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
