"""Make the benchmark's inputs once, and check what proftool reads against their true figures."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BIG_KINDS = ["callgrind", "xdebug", "cachegrind", "massif", "hp"]
COMPILED = """#include <iostream>
#include <regex>
int main() { std::cout << std::regex("a").flags(); }
"""


def maker(kind: str) -> list[str]:
    if kind == "eventlog":
        return [f"{HERE}/make-eventlog"]
    return [f"{HERE}/make-big" if kind in BIG_KINDS else f"{HERE}/make-shapes", kind]


def stated_totals(callgrind_file: Path) -> dict[str, int]:
    lines = (line.split() for line in callgrind_file.read_text("latin-1").splitlines()
             if line.startswith(("events:", "totals:")))
    events, totals = (words[1:] for words in lines)
    return dict(zip(events, map(int, totals)))


@dataclass
class Inputs:
    """Each method that makes an input returns its name in the folder, having checked it."""

    proftool: str
    folder: Path

    def ask(self, *arguments: str) -> Any:
        answer = subprocess.run([self.proftool, *arguments, "--format", "json"], cwd=self.folder,
                                check=True, capture_output=True)
        return json.loads(answer.stdout)

    def check(self, name: str, truth: dict[str, int]) -> None:
        info = self.ask("info", name)
        found = {"snapshots": len(info["snapshots"]), "peak": info["peak"]}
        found |= self.ask("summary", "--inclusive", "--top", "1", name)["totals"]
        for key, value in truth.items():
            if found[key] != value:
                sys.exit(f"{name}: {key} is {value}, but proftool says {found[key]}")

    def synthetic(self, kind: str, megabytes: float) -> str:
        # hp2ps insists on its suffix.
        name = f"{megabytes:g}.{'bands.hp' if kind == 'bands' else kind}"
        figures = self.folder / f"{name}.tsv"
        if not figures.exists():
            made = subprocess.run([*maker(kind), str(megabytes), self.folder / name],
                                  check=True, capture_output=True, text=True)
            figures.write_text(made.stdout)
        rows = (line.split("\t") for line in figures.read_text().splitlines())
        self.check(name, {key: int(value) for _, key, value in rows})
        return name

    def compiler(self) -> str:
        """Callgrind's profile of the C++ compiler, checked against its own totals."""
        profile = self.folder / "cc1plus.callgrind"
        if not profile.exists():
            (self.folder / "compiled.cpp").write_text(COMPILED)
            wrapper = ("valgrind,-q,--tool=callgrind,--dump-instr=yes,--collect-jumps=yes,"
                       "--cache-sim=yes,--callgrind-out-file=unfinished")
            subprocess.run(["g++", "-O2", "-S", "-wrapper", wrapper, "compiled.cpp"],
                           cwd=self.folder, check=True, stderr=subprocess.DEVNULL)
            (self.folder / "unfinished").rename(profile)
        self.check(profile.name, stated_totals(profile))
        return profile.name

    def threads(self) -> str:
        """A folder of Callgrind's files for 1,000 threads, checked against their own totals."""
        run, unfinished = self.folder / "threads", self.folder / "unfinished-threads"
        if not run.exists():
            unfinished.mkdir(exist_ok=True)
            subprocess.run(["valgrind", "-q", "--tool=callgrind", "--separate-threads=yes",
                            "--max-threads=1100", "/usr/bin/python3", HERE / "threads.py"],
                           cwd=unfinished, check=True)
            unfinished.rename(run)
        totals: Counter[str] = Counter()
        for thread in run.glob("callgrind.out.*-*"):
            totals.update(stated_totals(thread))
        self.check(run.name, totals)
        return run.name

    def heaptrack(self) -> str:
        """heaptrack's log of Python, checked against heaptrack_print."""
        log = self.folder / "churn" / "heaptrack.zst"
        figures = self.folder / "churn.json"
        if not figures.exists():
            shutil.rmtree(log.parent, ignore_errors=True)
            subprocess.run([self.proftool, "record", "--tool", "heaptrack", "-o", log.parent, "--",
                            "/usr/bin/python3", HERE / "churn.py"], check=True,
                           env=os.environ | {"PYTHONMALLOC": "malloc"}, stderr=subprocess.DEVNULL)
            figures.write_text(json.dumps({kind: self.heaptrack_total(log, kind)
                                           for kind in ("peak", "allocations")}))
        self.check(str(log), json.loads(figures.read_text()))
        return str(log)

    def heaptrack_total(self, log: Path, kind: str) -> int:
        stacks = self.folder / "stacks"
        subprocess.run(["heaptrack_print", "-f", log, "-F", stacks, "--flamegraph-cost-type", kind],
                       check=True, stdout=subprocess.DEVNULL)
        return sum(int(line.split()[-1]) for line in stacks.read_bytes().splitlines())

    def perf_script(self) -> str:
        """100 MB of perf's text on Python, checked against its headers."""
        text = self.folder / "churn.perf"
        if not text.exists():
            data = self.folder / "churn.perf.data"
            subprocess.run(["perf", "record", "-q", "-o", data, "-e", "cpu-clock", "-F", "4000",
                            "--call-graph", "dwarf", "--user-callchains", sys.executable,
                            HERE / "churn.py"], check=True)
            run = subprocess.run(["perf", "script", "-i", data, "--no-inline"], check=True,
                                 capture_output=True).stdout
            data.unlink()
            copies = run * (100_000_000 // len(run) + 1)
            text.write_bytes(copies[:copies.rindex(b"\n\n", 0, 100_000_000) + 2])
        with text.open("rb") as lines:
            periods = [int(line.split()[-2]) for line in lines if b" cpu-clock:" in line]
        self.check(text.name, {"samples": len(periods), "cpu-clock": sum(periods)})
        return text.name
