"""From a form to a question, in the campaign's game and perhaps in another."""

from collections.abc import Iterator
from typing import Any

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.campaign.cast import CastRoster
from dplus.campaign.moving.settings import fit
from dplus.campaign.variants import cast_under
from dplus.campaign.view import CampaignView
from dplus.packs.content import Setting
from dplus.packs.library import Library
from dplus.packs.listing import find_pack
from dplus.packs.loading import load_content
from dplus.rules.actions.base import Action
from dplus.rules.actions.checks import Check
from dplus.rules.actions.combat import Fight
from dplus.rules.game import Game
from dplus.rules.tactics import Tactics
from dplus.web.forms import Fields
from dplus.web.odds.questions import Question

GROUPS = 3
TACTICS: dict[str, tuple[Text, Tactics]] = {
    "": (_("Weapons alone"), Tactics()),
    "will": (_("Weapons and will"), Tactics(will="always")),
    "all": (
        _("Will, spells, powers and items"),
        Tactics(cast="always", use="always", will="always"),
    ),
}


def asked_action(kind: str, form: Fields) -> Action[Any]:
    if kind == "check":
        modifier, will = form.number("modifier"), form.number("will")
        return Check(
            form.text("who"), form.text("skill"), form.text("vs"), modifier=modifier, will=will
        )
    sides: list[tuple[str, ...]]
    if kind == "duel":
        sides = [(form.text("who"),), (form.text("other"),)]
    else:
        sides = [tuple(_side(form, name)) for name in ("side", "against")]
    if not all(sides):
        raise DplusError(_("A fight needs somebody on each side."))
    ours, theirs = (
        TACTICS.get(form.text(f"{name}.tactics"), TACTICS[""])[1] for name in ("side", "against")
    )
    return Fight(*sides, tactics=ours, their_tactics=theirs)


def _side(form: Fields, name: str) -> Iterator[str]:
    yield from form.texts(name)
    for at in range(GROUPS):
        if npc := form.text(f"{name}.npc{at}"):
            yield f"{form.number(f'{name}.count{at}', 1)} {npc}"


def questions(
    view: CampaignView, library: Library, action: Action[Any], compare: str
) -> list[Question]:
    """`compare` is a house rule to try on and off, or another edition, or blank."""
    games = _both_games(view, library, compare) if compare else [("", view.game)]
    return [
        Question(
            label,
            game.content,
            *CastRoster(game, cast_under(view, view.game, game)).prepare(action),
        )
        for label, game in games
    ]


def _both_games(view: CampaignView, library: Library, compare: str) -> list[tuple[Text, Game]]:
    own, pack = view.setting, find_pack(compare, library)
    is_edition, is_on = pack.kind == "ruleset", pack.id in own.house_rules
    house_rules = [id for id in own.house_rules if id != pack.id]
    house_rules += [] if is_edition or is_on else [pack.id]
    bare = Setting(own.universe, pack.id if is_edition else own.ruleset)
    fitted = fit(bare, house_rules, own.options, library)
    if pack.id in fitted.house_rules:
        raise DplusError(fitted.house_rules[pack.id])
    other = Game(load_content(fitted.setting, library))
    if is_edition:
        return [(view.content.ruleset.name, view.game), (pack.name, other)]
    off, on = (other, view.game) if is_on else (view.game, other)
    return [(_("without {rule}", rule=pack.name), off), (_("with {rule}", rule=pack.name), on)]
