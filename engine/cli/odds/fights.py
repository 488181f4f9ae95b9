"""The odds of a duel, and the simulation of any fight."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

from dplus.base.i18n import _
from dplus.cli.command import Reply, command
from dplus.cli.odds.asking import Answer, Asking, Effort, Workers, answered
from dplus.cli.options import Who
from dplus.cli.parameters import Argument, Option
from dplus.cli.play.sides import FightWords, TacticsWords
from dplus.rules.actions.combat import Fight
from dplus.rules.roster import Roster

if TYPE_CHECKING:
    from dplus.odds.asking import Table


@command(
    _("The exact chances of a duel to the end."),
    details=_(
        "Unless told otherwise, each attacks every round with their first weapon, always dodges, "
        "and spends no will."
    ),
    example="dplus odds duel gunslinger bandit --universe western",
)
def duel(
    who: Who,
    other: Annotated[str, Argument("OTHER", _("Their opponent."))],
    words: TacticsWords,
    asking: Asking,
    effort: Effort,
    workers: Workers = None,
) -> Reply:
    from dplus.odds import duels
    from dplus.publish.charts.fights import duel_report

    def ask(table: "Table") -> Answer:
        tactics = words.tactics(), words.their_tactics()
        found = duels.duel(table, who, other, *tactics, workers=workers, **effort.keywords())
        _exact, characters = table.prepare(Fight(*found.names))
        report = partial(duel_report, table.game, found)
        return answered(found.to_json(), report, table.game, characters)

    return asking.reply(ask, (who, other))


@command(
    _("Play a fight many times, and count who wins, who falls and how long it takes."),
    example='dplus simulate gunslinger --against "2 bandits" --universe western',
)
def simulate(
    words: FightWords,
    asking: Asking,
    runs: Annotated[int, Option("--runs", _("How many fights to play (10000)."), "N")] = 10_000,
    seed: Annotated[int | None, Option("--seed", _("Repeat a run."), "N")] = None,
    workers: Workers = None,
) -> Reply:
    from random import randrange

    from dplus.cli.odds.progress import progress_bar
    from dplus.odds import simulation
    from dplus.publish.charts.fights import simulation_report

    action = words.action()
    # Drawn here, so that both halves of a comparison have the same.
    chosen_seed = randrange(10**6) if seed is None else seed

    def ask(table: "Table") -> Answer:
        fight, characters = table.prepare(action)
        assert isinstance(fight, Fight)
        seated = Roster(table.game, characters)
        with progress_bar(_("Fighting")) as progress:
            found = simulation.simulate(seated, fight, runs, chosen_seed, workers, progress)
        report = partial(simulation_report, table.game, fight, found)
        return answered(found.to_json(), report, table.game, characters)

    return asking.reply(ask, action.names())
