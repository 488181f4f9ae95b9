"""dplus campaign show, and the tables of the cast and of a fight."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import Console

from dplus.base.errors import Problem
from dplus.base.i18n import Text, _, joined
from dplus.cli.campaigns.replies import own_campaign
from dplus.cli.command import Reply, command
from dplus.cli.packs.grids import grid
from dplus.cli.table import TableOptions
from dplus.cli.terminal import say
from dplus.rules.character import Character
from dplus.rules.game import Game
from dplus.rules.narration import STATUSES, duration
from dplus.rules.overview import overview

if TYPE_CHECKING:
    from dplus.campaign.view import CampaignView


@command(_("Show the campaign: its game, its clock and its cast."), example="dplus campaign show")
def show(where: TableOptions) -> Reply:
    view = own_campaign(where).view()
    return Reply(view.to_json(), lambda console: _draw(console, view), warnings=obstacles(view))


def obstacles(view: "CampaignView") -> list[Problem]:
    from dplus.campaign.sealed import SealedGame

    game = view.readable_game
    return [Problem(game.obstacle, "warning")] if isinstance(game, SealedGame) else []


def game_title(view: "CampaignView") -> Text:
    packs = (view.content.universe, view.content.ruleset, *view.content.house_rules)
    return joined((pack.name for pack in packs), " · ")


def _draw(console: Console, view: "CampaignView") -> None:
    from dplus.campaign.actions.settings import aside_names, option_warnings

    game = view.readable_game
    say(console, game_title(view), "bold")
    say(console, view.clock.text, "dim")
    console.print()
    rows = [
        (name, *_pools(game, it), str(it.xp) if it.kind == "pc" else _("NPC"), _state(game, it))
        for name, it in view.characters.items()
    ]
    if rows:
        headings = (_("Name"), game.term("life"), game.term("will"), _("XP"), _("Status"))
        console.print(grid(headings, rows))
    else:
        say(console, _("Nobody is in the cast. Add a character with “dplus campaign add”."))
    if aside := aside_names(view.aside, view.pinned):
        say(console, _("Rules set aside: {rules}", rules=joined(aside.values())), "dim")
    for warning in option_warnings(view.pinned):
        say(console, warning, "yellow")
    if view.retired:
        say(console, _("Retired: {who}", who=joined(view.retired)), "dim")
    if view.encounter:
        console.print()
        show_encounter(console, view)


def show_encounter(console: Console, view: "CampaignView") -> None:
    encounter, game = view.encounter, view.readable_game
    assert encounter
    pools = (game.term("life"), game.term("will"))
    round_ = _("Round {number}", number=encounter.round)
    headings = ("", round_, _("Initiative"), *pools, _("Dodges"), _("Status"))
    console.print(grid(headings, _fighters(view)))
    if encounter.held:
        who = joined(view.name_of(held.actor) for held in encounter.held)
        say(console, _("Yet to land, when the step ends: the action of {who}.", who=who), "italic")


def _fighters(view: "CampaignView") -> Iterator[Sequence[Text]]:
    encounter, game = view.encounter, view.readable_game
    assert encounter
    for step in encounter.order:
        for number in step:
            character = view.members[number].character
            name = character.name if number == step[0] else f"& {character.name}"
            acted: list[Text] = [_("has acted")] * (number in encounter.acted)
            yield (
                "→" * (number in encounter.now),
                name,
                str(encounter.initiative.get(number, "")),
                *_pools(game, character),
                str(character.state.dodges or ""),
                _state(game, character, acted),
            )


def _pools(game: Game, character: Character) -> tuple[str, str]:
    it = overview(game, character)
    return f"{it['life']}/{it['max_life']}", f"{it['will']}/{it['max_will']}"


def _state(game: Game, character: Character, more: Sequence[Text] = ()) -> Text:
    from dplus.rules.time import spell_out

    state, conditions = character.state, game.content.conditions
    words: list[Text] = [] if state.status == "ok" else [STATUSES[state.status]]
    if state.dying_seconds:
        words = [_("dying for {length}", length=spell_out(state.dying_seconds))]
    for active in state.conditions:
        name = conditions[active.id].name if active.id in conditions else active.id
        words.append(joined([name, joined(["(", duration(active), ")"], "")], " "))
    return joined([*words, *more])
