"""What the benchmarks share: timing processes, peers, and the table of ratios."""

import os
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator, Sequence
from compileall import compile_dir
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

from rich.console import Console
from rich.table import Table

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "tests" / "examples"
PEERS = ROOT / "benchmarks" / ".peers"
DPLUS = (sys.executable, "-m", "dplus")
D20 = "d20==1.1.2"
MOST_MEGABYTES = 300

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    """`megabytes` is the peak of its largest process. Windows gives neither it nor CPU time."""

    seconds: float
    cpu_seconds: float | None
    megabytes: float | None
    output: str


def run_process(command: Command, cwd: Path | None = None) -> Run:
    """Time one whole process, which must succeed."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        start = perf_counter()
        process = subprocess.Popen(command, cwd=cwd, stdout=output)
        cpu_seconds = megabytes = None
        if sys.platform == "win32":
            process.wait()
        else:
            _pid, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            cpu_seconds = usage.ru_utime + usage.ru_stime
            megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
        seconds = perf_counter() - start
        output.seek(0)
        printed = output.read()
    if process.returncode:
        sys.exit(f"Failed with status {process.returncode}: {command}\n{printed}")
    return Run(seconds, cpu_seconds, megabytes, printed)


def side_by_side(*commands: Command, repeat: int = 5, cwd: Path | None = None) -> list[Run]:
    """Each command's median time and highest memory. They take turns, so noise hits all alike."""
    rounds = [[run_process(command, cwd) for command in commands] for _ in range(repeat)]
    return [
        Run(
            median(run.seconds for run in runs),
            median(run.cpu_seconds or 0 for run in runs) or None,
            max(run.megabytes or 0 for run in runs) or None,
            runs[-1].output,
        )
        for runs in zip(*rounds, strict=True)
    ]


def peer_python(requirement: str) -> Path:
    """A Python with that package in an environment of its own: d20 needs an older lark."""
    folder = PEERS / requirement.replace("==", "-")
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not (folder / "ready").exists():
        venv.create(folder, clear=True, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", requirement], check=True)
        (folder / "ready").touch()
    return python


def seconds_per_call(python: str | Path, setup: str, statement: str) -> float:
    """The best of several timings of a statement, in a fresh process."""
    program = (
        "import sys, timeit\n"
        "timer = timeit.Timer(sys.argv[2], sys.argv[1])\n"
        "calls = timer.autorange()[0]\n"
        "print(min(timer.repeat(5, calls)) / calls)"
    )
    return float(run_process([python, "-c", program, setup, statement]).output)


@contextmanager
def example_home() -> Iterator[Path]:
    """A new user folder with the example universe installed, for every process started here."""
    # As pip does on install, whatever PYTHONDONTWRITEBYTECODE says.
    compile_dir(ROOT / "engine", quiet=1)
    before = dict(os.environ)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DPLUS_HOME"] = str(Path(folder, "home"))
        os.environ.pop("DPLUS_CAMPAIGN", None)
        try:
            run_process([*DPLUS, "pack", "install", EXAMPLES / "corsairs"])
            yield Path(folder)
        finally:
            os.environ.clear()
            os.environ.update(before)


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
            _duration(it.ours),
            _duration(it.peer),
            f"{it.value:.2f}× {'faster' if it.faster else 'the time'}",
            f"≥ {it.faster:g}" if it.faster else f"≤ {it.slower:g}",
            f"{it.megabytes:.0f} MB" if it.megabytes else "",
            "met" if it.holds else "MISSED",
        )
    Console(width=None if sys.stdout.isatty() else 120).print(table)
    return 0 if all(it.holds for it in ratios) else 1


def _duration(seconds: float) -> str:
    return f"{seconds * 1e6:.1f} µs" if seconds < 1e-3 else f"{seconds:.3f} s"
