"""House rules and options, as a form and back."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dplus.base.i18n import Text, _, joined
from dplus.campaign.actions.settings import ChangeRules
from dplus.campaign.view import CampaignView
from dplus.packs.content import Content, Pack
from dplus.packs.schema.entries import Option
from dplus.packs.schema.sections import namespace
from dplus.packs.schema.values import match_term
from dplus.present.words import by_name
from dplus.rules.game import Game
from dplus.web.forms import Current, Fields


class Dial(NamedTuple):
    """One value of an option. `key` is the option's id, or "id.key" in a table."""

    key: str
    label: Text
    value: str
    choices: list[tuple[str, Text]]


def made_for(content: Content, editions: Sequence[Pack], packs: Collection[Pack]) -> list[Pack]:
    """The house rules among the packs that suit this universe, in one of those editions."""
    foreign = {it.id for it in packs if it.kind == "universe"} - {it.id for it in content.packs}
    house_rules = (it for it in packs if it.kind == "house_rule" and foreign.isdisjoint(it.extends))
    return [it for it in house_rules if any(edition.plays(it) for edition in editions)]


def house_rules_for(content: Content, installed: Iterable[Pack]) -> list[Pack]:
    """Those in play, and the others that are made for this universe and this edition."""
    packs = {pack.id: pack for pack in (*installed, *content.packs)}.values()
    in_play = (it for it in content.packs if it.kind == "house_rule")
    return by_name({*in_play, *made_for(content, [content.ruleset], packs)})


def house_rule_change(view: CampaignView, form: Fields) -> ChangeRules:
    had = view.setting.house_rules
    ticked = form.ticked("house_rules", had)
    return ChangeRules(
        add=tuple(id for id in ticked if id not in had),
        remove=tuple(id for id in had if id not in ticked),
    )


def dials(game: Game, option: Option) -> Iterator[Dial]:
    value = game.rules[option.id]
    if isinstance(value, Mapping):
        for key, number in value.items():
            yield Dial(f"{option.id}.{key}", game.term(key), str(number), [])
    elif isinstance(value, tuple):
        words = (game.term(it) if it in game.content.terms else it for it in map(str, value))
        yield Dial(option.id, "", ", ".join(map(str, words)), [])
    elif isinstance(value, bool):
        yield Dial(option.id, "", str(value).lower(), [("true", _("yes")), ("false", _("no"))])
    else:
        yield Dial(option.id, "", str(value), _choices(game, option))


def _choices(game: Game, option: Option) -> list[tuple[str, Text]]:
    if not option.refers_to:
        return [(id, game.term(id)) for id in option.choices]
    sections = map(game.content.section, namespace(option.refers_to))
    return [(it.id, it.name) for it in by_name(it for each in sections for it in each.values())]


def option_change(game: Game, form: Fields) -> ChangeRules:
    """Only what differs becomes the campaign's own, so that the rest follows its packs."""
    reset = tuple(form.texts("reset"))
    changed = {
        dial.key: _as_ids(game, option, value)
        for option in game.content.options.values()
        if option.id not in reset
        for dial in dials(game, option)
        if (value := form.edited(f"option.{dial.key}", dial.value)) != dial.value
    }
    return ChangeRules(options=changed, reset=reset)


def _as_ids(game: Game, option: Option, typed: str) -> str:
    """A list shows its words by name, and takes them back so."""
    if not isinstance(game.rules[option.id], tuple):
        return typed
    words = (it.strip() for it in re.split("[,;]", typed))
    return ", ".join(match_term(it, game.content.terms, game.content) or it for it in words)


def current_option(game: Game, name: str) -> Current | None:
    for option in game.content.options.values():
        for dial in dials(game, option):
            if name == f"option.{dial.key}":
                label = joined(filter(None, (option.name, dial.label)))
                return Current(label, dial.value, dict(dial.choices).get(dial.value, ""))
    return None
