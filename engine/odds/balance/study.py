"""A whole study of balance: every entry, and every NPC against every archetype."""

import signal
import sys
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, get_args

from dplus.base.errors import DplusError, PluginError
from dplus.base.i18n import Text, _
from dplus.odds.asking import BUDGET, check_effort
from dplus.odds.balance.bench import Bench, Effort
from dplus.odds.balance.dangers import dangers_of
from dplus.odds.balance.findings import Balance, Danger, Worth
from dplus.odds.balance.method import method_of
from dplus.odds.balance.outliers import outliers_among
from dplus.odds.balance.trials import unmeasured, worth_of
from dplus.odds.simulation import Progress
from dplus.packs.content import Content
from dplus.packs.lookup import match, unknown
from dplus.packs.sources.header import CORE
from dplus.rules.game import Game

Part = Literal["powers", "traits", "spells", "actions", "items", "weapons", "npcs"]
Task = tuple[Part, str]
# A text says why the rules refused a trial.
Found = Sequence[Worth | Danger | Text]

RUNS = 2_000
# The positions of a duel past which it is simulated. A band needs less precision than a tier.
_ENTRY_BUDGET, _GRID_BUDGET, _GRID_SHARE = 20_000, 6_000, 8
# Fewer tasks than this are done sooner than other processes start.
_WORTH_SHARING = 12


class _Worker:
    def __init__(self, game: Game, entries: Effort, grid: Effort) -> None:
        self.bench, self._grid = Bench(game, entries), Bench(game, grid)

    def do(self, task: Task) -> Found:
        """One that the rules refuse, such as a summoning without end, spoils no other."""
        part, id = task
        try:
            if part == "npcs":
                return dangers_of(self._grid, id)
            return [worth_of(self.bench, part, id)]
        except PluginError:
            raise
        except DplusError as error:
            content = self.bench.game.content
            name = content.section(part)[id].name
            why = _("{entry} is not measured. {reason}", entry=name, reason=error.message)
            return [why] if part == "npcs" else [why, unmeasured(content, part, id, "refused")]


def balance(
    game: Game,
    *,
    sections: Collection[str] = (),
    entries: Collection[str] = (),
    exact: bool = False,
    runs: int = RUNS,
    seed: int = 0,
    workers: int = 1,
    progress: Progress | None = None,
) -> Balance:
    """Measure the game's entries and NPCs, or only those `sections`, or only those `entries`.

    With `exact`, long duels are solved rather than simulated. More than one worker starts
    processes, so a script then needs the guard `if __name__ == "__main__"`.
    """
    check_effort(runs, workers=workers)
    tasks = _tasks(game.content, sections, entries)
    efforts = (
        Effort(BUDGET if exact else _ENTRY_BUDGET, runs, seed),
        Effort(BUDGET if exact else _GRID_BUDGET, max(runs // _GRID_SHARE, 1), seed),
    )
    worker = _Worker(game, *efforts)
    shared = workers > 1 and len(tasks) >= _WORTH_SHARING
    results = _in_processes(game, efforts, tasks, workers) if shared else map(worker.do, tasks)
    found: list[Worth | Danger | Text] = []
    for done, result in enumerate(results, 1):
        found += result
        if progress:
            progress(done, len(tasks))
    worths = sorted((it for it in found if isinstance(it, Worth)), key=_order)
    dangers = tuple(it for it in found if isinstance(it, Danger))
    refusals = (it for it in found if not isinstance(it, Worth | Danger))
    return Balance(
        entries=tuple(worths),
        # A few chosen entries make no tier.
        outliers=() if entries else outliers_among(worths),
        dangers=dangers,
        method=(*method_of(worker.bench, worths, dangers, efforts[1].runs), *refusals),
    )


def _tasks(content: Content, sections: Collection[str], entries: Collection[str]) -> list[Task]:
    known = get_args(Part)
    for section in sections:
        if section not in known:
            raise DplusError(unknown(_("section"), section, dict.fromkeys(known)))
    parts = {it: getattr(content, it) for it in known if it in (sections or known)}
    if not entries:
        return [
            (part, id)
            for part, listed in parts.items()
            for id, entry in listed.items()
            if entry.source.pack != CORE
        ]
    tasks: list[Task] = []
    for typed in entries:
        named = [(part, it.id) for part, listed in parts.items() if (it := match(listed, typed))]
        if not named:
            ids = {id: None for listed in parts.values() for id in listed}
            raise DplusError(unknown(_("power, spell, item, weapon or NPC"), typed, ids))
        tasks += named
    return list(dict.fromkeys(tasks))


def _order(entry: Worth) -> tuple[object, ...]:
    best = entry.measures[0] if entry.measures else None
    rank = (0, best.situational, best.kind != "duel", best.kind, -best.gain.value) if best else (1,)
    return get_args(Part).index(entry.section), entry.level, rank, entry.id


_workers: list[_Worker] = []


def _start(content: Content, efforts: tuple[Effort, Effort]) -> None:
    # The parent alone answers an interruption, and writes the result.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    _workers.append(_Worker(Game(content), *efforts))


def _do(task: Task) -> Found:
    return _workers[0].do(task)


def _in_processes(
    game: Game, efforts: tuple[Effort, Effort], tasks: list[Task], workers: int
) -> Iterator[Found]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(
        min(workers, len(tasks)), get_context("spawn"), _start, (game.content, efforts)
    )
    try:
        yield from pool.map(_do, tasks)
    finally:
        pool.shutdown(cancel_futures=True)
