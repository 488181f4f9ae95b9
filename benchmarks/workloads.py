"""The two kinds of work, and how each is timed or counted on an engine."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from time import perf_counter

from benchmarks.engines import DPLUS, Engine, output_of

WARM_UPS = 2


@dataclass(frozen=True)
class Run:
    """`megabytes` is the peak of its largest process. Windows gives only the seconds."""

    seconds: float
    processor_seconds: float | None
    megabytes: float | None
    output: str


@dataclass(frozen=True)
class Command:
    """A whole process: the arguments of Python. With `parallel`, only the clock can judge it."""

    arguments: tuple[str | Path, ...]
    parallel: bool = False

    @contextmanager
    def started(self, engine: Engine) -> Iterator[Callable[[], Run]]:
        yield lambda: self._run(engine)

    def instructions(self, engine: Engine) -> int:
        self._run(engine)
        counts = engine.folder / "instructions"
        self._run(engine, *_valgrind("cachegrind", counts), "--cache-sim=no")
        return _counted(counts)

    def _run(self, engine: Engine, *launcher: str) -> Run:
        command = [*launcher, engine.python, *self.arguments]
        with TemporaryFile("w+", encoding="utf-8") as output:
            start = perf_counter()
            process = subprocess.Popen(
                command, cwd=engine.folder, env=engine.variables, stdout=output, stderr=output
            )
            processor_seconds = megabytes = None
            if sys.platform == "win32":
                process.wait()
            else:
                _pid, status, usage = os.wait4(process.pid, 0)
                process.returncode = os.waitstatus_to_exitcode(status)
                processor_seconds = usage.ru_utime + usage.ru_stime
                megabytes = _megabytes(usage.ru_maxrss)
            seconds = perf_counter() - start
            output.seek(0)
            printed = output.read()
        if process.returncode:
            sys.exit(f"Failed with status {process.returncode}: {command}\n{printed}")
        return Run(seconds, processor_seconds, megabytes, printed)


def command(*words: str | Path, parallel: bool = False) -> Command:
    """`dplus WORDS`."""
    return Command((*DPLUS, *words), parallel)


@dataclass(frozen=True)
class Call:
    """A statement in a process that has run `setup`. Its time is the mean of so many `calls`."""

    setup: str
    statement: str
    calls: int = 1

    @contextmanager
    def started(self, engine: Engine) -> Iterator[Callable[[], Run]]:
        with self._worker(engine) as worker:
            yield lambda: self._run(worker)

    def instructions(self, engine: Engine) -> int:
        counts = engine.folder / "instructions"
        with self._worker(engine, *_valgrind("callgrind", counts), "--instr-atstart=no") as worker:
            # Python speeds up a function once it has run it a few times.
            for _ in range(WARM_UPS):
                self._run(worker)
            output_of("vgdb", f"--pid={worker.pid}", "instrumentation", "on")
            self._run(worker)
        return _counted(counts) // self.calls

    def _worker(self, engine: Engine, *launcher: str) -> "subprocess.Popen[str]":
        work = (self.setup, self.statement, str(self.calls))
        return subprocess.Popen(
            [*launcher, engine.python, "-m", "benchmarks.worker", *work],
            cwd=engine.folder,
            env=engine.variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def _run(self, worker: "subprocess.Popen[str]") -> Run:
        assert worker.stdin and worker.stdout
        print(file=worker.stdin, flush=True)
        if not (answer := worker.stdout.readline()):
            sys.exit(f"Failed: {self.statement}")
        seconds, processor_seconds, peak = json.loads(answer)
        return Run(seconds / self.calls, processor_seconds / self.calls, _megabytes(peak), "")


Workload = Command | Call


@contextmanager
def taking_turns(*entrants: tuple[Workload, Engine]) -> Iterator[Iterator[list[Run]]]:
    """Endless rounds of one run each, so that noise hits all alike. Who goes first alternates."""

    def rounds() -> Iterator[list[Run]]:
        while True:
            yield [run() for run in runners]
            yield [run() for run in reversed(runners)][::-1]

    with ExitStack() as stack:
        runners = [stack.enter_context(work.started(engine)) for work, engine in entrants]
        yield rounds()


def medians(*entrants: tuple[Workload, Engine], rounds: int = 5) -> list[Run]:
    """Each one's median time and highest memory."""
    with taking_turns(*entrants) as turns:
        played = [next(turns) for _ in range(rounds)]
    return [
        Run(
            median(run.seconds for run in runs),
            median(run.processor_seconds or 0 for run in runs) or None,
            max(run.megabytes or 0 for run in runs) or None,
            runs[-1].output,
        )
        for runs in zip(*played, strict=True)
    ]


def _megabytes(peak: int) -> float | None:
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024) or None


def _valgrind(tool: str, counts: Path) -> tuple[str, ...]:
    log = f"--log-file={counts}.log"
    return "valgrind", f"--tool={tool}", f"--{tool}-out-file={counts}", log


def _counted(counts: Path) -> int:
    return int(re.findall(r"^(?:summary|totals): (\d+)", counts.read_text("latin-1"), re.M)[-1])
