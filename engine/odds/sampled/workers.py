"""Sharing a simulation's batches with other processes.

Each is a fresh Python that runs this module. Unlike one of multiprocessing, it never imports the
caller's script, which therefore needs no main guard.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import monotonic

from dplus.odds.asking import MOST_WORKERS
from dplus.odds.sampled.batches import Arena, Job, Tally

# A job of this many fighters in all starts its workers at once; a smaller one, if it drags on.
LARGE_JOB = 40_000
PATIENCE_SECONDS = 1.5

# A batch with its tally, or with None if its worker failed.
Report = tuple[int, Tally | None]


def usual_workers() -> int:
    """One for each core that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MOST_WORKERS)


def play_batches(job: Job, workers: int) -> Generator[tuple[int, Tally], None, None]:
    """Every batch once, in no set order. This process is one of the workers.

    It also plays whatever another fails to, so an error is raised here, whole.
    """
    arena = Arena(job)
    waiting = deque(range(job.batches))
    reports: SimpleQueue[Report] = SimpleQueue()
    others: list[_Worker] = []
    unstarted = min(workers, job.batches) - 1
    is_large = job.runs * len(job.characters) >= LARGE_JOB
    start_at = monotonic() + (0 if is_large else PATIENCE_SECONDS)
    try:
        for _done in range(job.batches):
            if unstarted and monotonic() >= start_at:
                with suppress(OSError, ValueError, TypeError, AttributeError, pickle.PicklingError):
                    pickled = pickle.dumps(job)
                    others.extend(_Worker(pickled, waiting, reports) for _ in range(unstarted))
                unstarted = 0
            own = _take(waiting) if reports.empty() else None
            batch, tally = reports.get() if own is None else (own, None)
            yield batch, tally or arena.play(batch)
    finally:
        waiting.clear()
        for worker in others:
            worker.stop()


def _take(waiting: deque[int]) -> int | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def start_python(module: str) -> "subprocess.Popen[bytes]":
    """A fresh Python that runs that module, with a pipe each way."""
    if getattr(sys, "frozen", False):
        raise OSError("a frozen program has no Python to start")
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, map(str, sys.path)))},
    )


class _Worker:
    def __init__(self, job: bytes, waiting: deque[int], reports: SimpleQueue[Report]) -> None:
        self._process = start_python(__name__)
        self._thread = Thread(target=self._feed, args=(job, waiting, reports), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._process.kill()
        self._thread.join()
        with suppress(OSError), self._process:
            pass

    def _feed(self, job: bytes, waiting: deque[int], reports: SimpleQueue[Report]) -> None:
        orders, answers = self._process.stdin, self._process.stdout
        assert orders and answers
        sent: deque[int] = deque()
        try:
            orders.write(job)
            orders.flush()
            # It takes no batch until it is ready, so nobody waits for it to start.
            pickle.load(answers)
            while True:
                # One batch ahead, so that it never idles.
                while len(sent) < 2 and (batch := _take(waiting)) is not None:
                    sent.append(batch)
                    pickle.dump(batch, orders)
                    orders.flush()
                if not sent:
                    return
                reports.put((sent[0], pickle.load(answers)))
                sent.popleft()
        except (OSError, EOFError, pickle.UnpicklingError):
            pass
        finally:
            for batch in sent:
                reports.put((batch, None))


def _serve() -> None:
    """Answer batches until the pipe closes."""
    # A plugin that prints must not write among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    arena = Arena(pickle.load(sys.stdin.buffer))
    answer = None
    with suppress(EOFError):
        while True:
            pickle.dump(answer, answers)
            answers.flush()
            answer = arena.play(pickle.load(sys.stdin.buffer))


if __name__ == "__main__":
    _serve()
