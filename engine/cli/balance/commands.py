"""`pack balance`."""

from typing import Annotated

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.base.json_data import json_object
from dplus.cli.framework.command import Reply, command
from dplus.cli.framework.parameters import Option
from dplus.cli.odds.asking import Workers
from dplus.cli.odds.chart_files import Picture
from dplus.cli.odds.progress import progress_bar
from dplus.cli.options import RulesOptions
from dplus.cli.packs.targets import Target, game_of
from dplus.packs.content import game_ids
from dplus.packs.loading import load_content
from dplus.rules.game import Game

_SECTION = _("Only this section: powers, traits, spells, actions, items, weapons or npcs.")


@command(
    _("Measure each power, trait, spell, action, item and weapon, and the danger of each NPC."),
    example="dplus pack balance western --section powers",
)
def balance(
    pack: Target,
    rules: RulesOptions,
    picture: Picture,
    sections: Annotated[list[str] | None, Option("--section", _SECTION, "NAME")] = None,
    entries: Annotated[
        list[str] | None, Option("--entry", _("Only this entry or NPC."), "ID")
    ] = None,
    exact: Annotated[
        bool, Option("--exact", _("Solve long duels too, rather than simulate them. It is slower."))
    ] = False,
    runs: Annotated[
        int, Option("--runs", _("How many times to play a simulated duel (2000)."), "N")
    ] = 2_000,
    seed: Annotated[int, Option("--seed", _("The seed, if it is simulated."), "N")] = 0,
    workers: Workers = None,
) -> Reply:
    from dplus.cli.balance.showing import show_balance
    from dplus.odds.balance import study
    from dplus.odds.sampled.workers import usual_workers

    id, setting, library = game_of(pack, rules)
    game = Game(load_content(setting, library))
    with progress_bar(_("Measuring")) as progress:
        found = study.balance(
            game,
            sections=sections or (),
            entries=entries or (),
            exact=exact,
            runs=runs,
            seed=seed,
            workers=usual_workers() if workers is None else workers,
            progress=progress,
        )
    if not (found.entries or found.dangers):
        raise DplusError(
            _(
                "{pack} has nothing of that kind to measure. NPCs need archetypes to fight. For a "
                "house rule, name a universe and add --house-rule.",
                pack=id,
            )
        )
    reply = Reply(
        {"pack": id, **game_ids(game.content), **json_object(found)},
        lambda console: show_balance(console, game, found, ranked=not entries),
    )
    if picture.output is None:
        return reply
    from dplus.publish.charts.balance_svg import balance_svg
    from dplus.publish.charts.pages import balance_html

    return picture.added_to(
        reply, lambda: balance_svg(game, found), lambda: balance_html(game, found)
    )
