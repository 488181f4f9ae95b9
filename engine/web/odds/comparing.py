"""The second game of a question: a house rule, an edition, or what Settings has yet to apply."""

from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, joined
from dplus.campaign.actions.settings import ChangeRules, rule_changes
from dplus.campaign.comparisons import Comparison, comparison_with, same_game
from dplus.campaign.moving.settings import fit
from dplus.campaign.view import CampaignView
from dplus.packs.content import Pack, Setting
from dplus.packs.library import Library
from dplus.packs.loading import load_content
from dplus.rules.game import Game
from dplus.web.forms import Fields
from dplus.web.settings.rules import house_rules_for

# No pack's id has a hyphen.
UNAPPLIED = "unapplied-changes"
_OPTION = "option."


class Rival(NamedTuple):
    """`summary` tells it from any other comparison."""

    game: Game
    comparison: Comparison
    summary: Text


def comparable(view: CampaignView, library: Library) -> dict[str, Pack]:
    packs = library.packs()
    editions = set(view.content.universe.rulesets) - {view.content.ruleset.id}
    offered = (*house_rules_for(view.content, packs), *(it for it in packs if it.id in editions))
    return {pack.id: pack for pack in offered}


def unapplied_fields(form: Fields) -> list[tuple[str, str]]:
    return [it for it in form.items if it[0] in ("with", "without") or it[0].startswith(_OPTION)]


def rival(view: CampaignView, library: Library, form: Fields) -> Rival | None:
    if not (chosen := form.text("compare")):
        return None
    if chosen == UNAPPLIED:
        return unapplied(view, library, form)
    comparison = comparison_with(
        _offered(view, library, chosen), view.content, view.setting, library
    )
    content = load_content(comparison.setting, library)
    if same_game(content, view.content):
        raise DplusError(_("Another pack needs that house rule, so it cannot be left out."))
    return Rival(Game(content), comparison, joined(comparison.labels, " → "))


def unapplied(view: CampaignView, library: Library, form: Fields) -> Rival:
    change = _change(view, library, form)
    wanted = change.setting_after(view.setting, view.content)
    bare = Setting(wanted.universe, wanted.ruleset)
    fitted = fit(bare, wanted.house_rules, wanted.options, library)
    for why in fitted.house_rules.values():
        raise DplusError(why)
    for key, why in fitted.options.items():
        option = view.content.options.get(key.partition(".")[0])
        raise (
            DplusError(_("{label}: {figure}", label=option.name, figure=why)) if option else _gone()
        )
    game = Game(load_content(wanted, library))
    game.require_options(change.options)
    if not (changes := list(rule_changes(view.content, game.content))):
        raise DplusError(_("The campaign already plays so: there is nothing to compare."))
    labels = _("as it is"), _("with your changes")
    return Rival(game, Comparison(wanted, labels), joined(changes, " · "))


def _change(view: CampaignView, library: Library, form: Fields) -> ChangeRules:
    """Less what has been applied since the address was made."""
    had = view.setting.house_rules
    added = (id for id in dict.fromkeys(form.texts("with")) if id not in had)
    removed = tuple(id for id in form.texts("without") if id in had)
    leaving = {id for id, it in view.content.options.items() if it.source.pack in removed}
    typed = {key.removeprefix(_OPTION): it for key, it in form.items if key.startswith(_OPTION)}
    return ChangeRules(
        add=tuple(_offered(view, library, id).id for id in added),
        remove=removed,
        options={key: it for key, it in typed.items() if key.partition(".")[0] not in leaving},
    )


def _offered(view: CampaignView, library: Library, id: str) -> Pack:
    if (pack := comparable(view, library).get(id)) is None:
        raise _gone()
    return pack


def _gone() -> DplusError:
    return DplusError(
        _("This campaign cannot be compared with those rules any more. Choose another comparison.")
    )
