"""Play the same workloads on the working tree and on a commit, and compare their costs."""

import argparse
import shutil
import sys
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks import campaign, dice, duel, packs, simulation, startup, web
from benchmarks.comparison import Comparison, of_rounds
from benchmarks.engines import Engine, install, output_of
from benchmarks.targets import duration
from benchmarks.workloads import Command, Workload, taking_turns

BENCHMARKS = {
    it.__name__.removeprefix("benchmarks."): it
    for it in (startup, dice, duel, simulation, packs, campaign, web)
}
FEWEST_ROUNDS = 3
# A workload whose verdict is in doubt plays this many times longer, at most.
PATIENCE = 4


def chosen(benchmark: str, patterns: Sequence[str]) -> dict[str, Workload]:
    named = {f"{benchmark}.{name}": it for name, it in BENCHMARKS[benchmark].WORKLOADS.items()}
    return {
        name: workload
        for name, workload in named.items()
        if any(fnmatch(name, it) or fnmatch(name, f"{it}.*") for it in patterns)
    }


def is_parallel(workload: Workload) -> bool:
    return isinstance(workload, Command) and workload.parallel


def timed(workload: Workload, engines: Sequence[Engine], options: argparse.Namespace) -> Comparison:
    by_clock = options.measure == "clock" or is_parallel(workload)
    with taking_turns(*((workload, it) for it in engines)) as turns:
        # The first round fills the caches.
        next(turns)
        start, rounds = monotonic(), []
        while True:
            ours, theirs = (
                it.seconds if by_clock else it.processor_seconds or it.seconds for it in next(turns)
            )
            rounds.append((ours, theirs))
            spent = (monotonic() - start) / options.seconds
            if len(rounds) >= FEWEST_ROUNDS and spent >= 1:
                found = of_rounds(rounds)
                if not found.is_in_doubt(options.limit) or spent >= PATIENCE:
                    return found


def comparisons(
    engines: Sequence[Engine], options: argparse.Namespace
) -> Iterator[tuple[str, Comparison]]:
    for name, benchmark in BENCHMARKS.items():
        if not (workloads := chosen(name, options.names)):
            continue
        with engines[0].at_home() as ours, engines[1].at_home() as theirs:
            if prepare := getattr(benchmark, "prepare", None):
                prepare(ours)
                prepare(theirs)
            for title, workload in workloads.items():
                if options.measure != "instructions":
                    yield title, timed(workload, (ours, theirs), options)
                elif is_parallel(workload):
                    print(f"{title:30} has no count: only the clock can judge it")
                else:
                    counts = workload.instructions(ours), workload.instructions(theirs)
                    yield title, Comparison(*counts, counts[0] / counts[1])


def parsed_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", default=["*"], metavar="NAME", help="such as web, or web.short.page")
    add("--against", required=True, metavar="COMMIT")
    add("--limit", type=float, default=1.1, metavar="RATIO", help="the highest that passes (1.1)")
    add("--measure", choices=("processor", "clock", "instructions"), default="processor")
    add("--seconds", type=float, default=2, help="the least time given to a workload (2)")
    options = parser.parse_args()
    for pattern in options.names:
        if not any(chosen(it, [pattern]) for it in BENCHMARKS):
            known = ", ".join(name for it in BENCHMARKS for name in chosen(it, ["*"]))
            parser.error(f"no workload is called {pattern}. Choose among: {known}")
    if options.seconds <= 0:
        parser.error("--seconds must be above 0")
    if options.measure == "instructions" and not shutil.which("valgrind"):
        parser.error("counting instructions needs valgrind")
    return options


def main() -> int:
    options = parsed_options()
    commit = output_of("git", "rev-parse", "--verify", "--short", f"{options.against}^0").strip()
    shown = "{:,.0f}".format if options.measure == "instructions" else duration
    row = "{:30} {:>15} {:>15} {:>6} {:>6} {:>6}  {}".format
    status = 0
    with TemporaryDirectory() as folder:
        engines = install(None, Path(folder, "tree")), install(commit, Path(folder, "base"))
        print(row(options.measure, "working tree", commit, "ratio", "noise", "rounds", "verdict"))
        for title, it in comparisons(engines, options):
            figures = shown(it.ours), shown(it.theirs), f"{it.ratio:.2f}", f"±{it.noise:.2f}"
            print(row(title, *figures, it.rounds, it.verdict(options.limit)), flush=True)
            status |= it.ratio > options.limit
    return status


if __name__ == "__main__":
    sys.exit(main())
