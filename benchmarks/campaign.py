"""A campaign of 100,000 events against one of 100: the time of a command, and the file's growth."""

import sys
from collections.abc import Mapping

from benchmarks.engines import Engine, checkout
from benchmarks.targets import Ratio, report
from benchmarks.workloads import Call, Workload, command, medians

FEW, MANY, CAST = 100, 100_000, 30
MOST_SLOWER = 1.5
# Thirty times the cast may cost an action this much more room, which page rounding explains.
MOST_LARGER = 1.2


def workloads_on(size: str) -> dict[str, Workload]:
    file = f"{size}.dplus"
    setup = f"from benchmarks.session import copy_of, play; it = copy_of({size!r})"
    return {
        f"{size}.log": command("log", "--campaign", file),
        f"{size}.view": Call(setup, "it.view(), it.events()"),
        f"{size}.revision": Call(setup, "it.revision", calls=50),
        f"{size}.five_actions": Call(setup, "play(it)"),
        f"{size}.undo_redo": Call(setup, "it.undo(), it.redo()"),
        f"{size}.check": command("check", "marine_1", "cutlass", "--vs", "7", "--campaign", file),
    }


WORKLOADS = workloads_on("short") | workloads_on("long")


def prepare(engine: Engine) -> None:
    _in_session(engine, f"start('short.dplus', {CAST}, {FEW})")
    _in_session(engine, f"lengthen('short.dplus', 'long.dplus', {MANY})")


def long_against_short(engine: Engine, workloads: Mapping[str, Workload]) -> list[Ratio]:
    ratios = []
    for name in (it.removeprefix("long.") for it in workloads if it.startswith("long.")):
        long, short = workloads[f"long.{name}"], workloads[f"short.{name}"]
        rounds = 41 if isinstance(long, Call) else 5
        ours, peer = medians((long, engine), (short, engine), rounds=rounds)
        ratios.append(
            Ratio(name, ours.seconds, peer.seconds, slower=MOST_SLOWER, megabytes=ours.megabytes)
        )
    return ratios


def _in_session(engine: Engine, call: str) -> str:
    return engine.run("-c", f"from benchmarks import session; print(session.{call})")


def main() -> int:
    with checkout().at_home() as engine:
        prepare(engine)
        ratios = long_against_short(engine, WORKLOADS)
        status = report(f"{MANY:,} events; the peer has {FEW}", ratios)
        size = (engine.folder / "long.dplus").stat().st_size
        print(f"The file of {MANY:,} events: {size / 1e6:.0f} MB")
        added = {cast: float(_in_session(engine, f"growth({cast})")) for cast in (2, 60)}
    for cast, size in added.items():
        print(f"{cast} characters: {size:.0f} bytes an action")
    larger = added[60] / added[2]
    holds = larger <= MOST_LARGER
    print(f"Growth: {larger:.2f}× (target ≤ {MOST_LARGER}): {'met' if holds else 'MISSED'}")
    return status if holds else 1


if __name__ == "__main__":
    sys.exit(main())
