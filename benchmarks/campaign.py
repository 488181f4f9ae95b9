"""A campaign of 100,000 events against one of 100: the time of a command, and the file's growth.

Run with `python -m benchmarks.campaign`.
"""

import shutil
import sys
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.common import DPLUS, Ratio, example_home, report, side_by_side
from dplus import Attack, Check, RandomDice
from dplus.campaign.actions.members import Spawn
from dplus.campaign.campaign import Campaign
from dplus.campaign.storage.tables import as_json
from dplus.rules.gm.pools import Heal, Hurt

FEW, MANY, CAST = 100, 100_000, 30
MOST_SLOWER = 1.5
# Thirty times the cast may cost an action this much more room, which page rounding explains.
MOST_LARGER = 1.2
# It leaves everyone as it found them, so a long journal can repeat its events.
ROUND = (
    Check("Marine 1", "cutlass", 7),
    Hurt("Marine 1", 1),
    Attack("Marine 1", "Marine 2"),
    Heal("Marine 1", 9),
    Heal("Marine 2", 9),
)


def play(campaign: Campaign, count: int) -> None:
    dice = RandomDice(1)
    for action in islice(cycle(ROUND), count):
        campaign.perform(action, dice)


def start(path: Path, cast: int) -> Campaign:
    campaign = Campaign.create(path, "corsairs")
    campaign.perform(Spawn(f"{cast} marines"))
    play(campaign, FEW)
    return campaign


def lengthen(campaign: Campaign, events: int) -> None:
    """Repeat the events that were really played, in one transaction instead of one each."""
    with campaign.database.writing() as tables:
        played = [row.record for row in tables.events(limit=FEW, undone=False)][::-1]
        last = tables.last_standing()
        for record in islice(cycle(played), events - FEW):
            last = tables.add_event(last, record)


def in_turns(what: str, call: Callable[[Campaign], object], *campaigns: Campaign) -> Ratio:
    def seconds(campaign: Campaign) -> float:
        began = perf_counter()
        call(campaign)
        return perf_counter() - began

    rounds = [list(map(seconds, campaigns)) for _ in range(41)]
    ours, peer = map(median, zip(*rounds, strict=True))
    return Ratio(what, ours, peer, slower=MOST_SLOWER)


def as_command(words: str, *campaigns: Campaign) -> Ratio:
    commands = ([*DPLUS, *words.split(), "--campaign", it.path] for it in campaigns)
    ours, peer = side_by_side(*commands)
    return Ratio(
        f"dplus {words}", ours.seconds, peer.seconds, slower=MOST_SLOWER, megabytes=ours.megabytes
    )


def growth(folder: Path, cast: int) -> tuple[float, int]:
    """The bytes that an action adds to the file, and those of the whole state."""
    campaign, count = start(folder / f"{cast}.dplus", cast), 500
    before = campaign.path.stat().st_size
    play(campaign, count)
    with campaign.database.reading() as tables:
        state = len(as_json(tables.documents()))
    return (campaign.path.stat().st_size - before) / count, state


def main() -> int:
    with example_home() as folder:
        short = start(folder / "short.dplus", CAST)
        long = Campaign.open(shutil.copy(short.path, folder / "long.dplus"))
        lengthen(long, MANY)
        ratios = [
            as_command("check marine_1 cutlass --vs 7", long, short),
            as_command("log", long, short),
            in_turns("Five actions", lambda it: play(it, len(ROUND)), long, short),
            in_turns("Undo and redo", lambda it: (it.undo(), it.redo()), long, short),
            in_turns("A view and 50 events", lambda it: (it.view(), it.events()), long, short),
            in_turns("The revision", lambda it: it.revision, long, short),
        ]
        status = report(f"{MANY:,} events; the peer has {FEW}", ratios)
        print(f"The file of {MANY:,} events: {long.path.stat().st_size / 1e6:.0f} MB")
        sizes = {cast: growth(folder, cast) for cast in (2, 60)}
    for cast, (added, state) in sizes.items():
        print(f"{cast} characters: {added:.0f} bytes an action, for a state of {state:,} bytes")
    larger = sizes[60][0] / sizes[2][0]
    holds = larger <= MOST_LARGER
    print(f"Growth: {larger:.2f}× (target ≤ {MOST_LARGER}): {'met' if holds else 'MISSED'}")
    return status if holds else 1


if __name__ == "__main__":
    sys.exit(main())
