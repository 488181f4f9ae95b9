"""Another game in which to ask the odds, and what becomes of the table's own rules there."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.campaign.moving.settings import Fitted, fit
from dplus.campaign.pinning import option_key
from dplus.packs.content import Content, Pack, Setting
from dplus.packs.library import Library
from dplus.packs.loading import load_content
from dplus.packs.option_words import shown_option


class Comparison(NamedTuple):
    """`labels` name the table's own game, then the other, whose `setting` this is."""

    setting: Setting
    labels: tuple[Text, Text]
    notes: tuple[Text, ...] = ()


def comparison_with(pack: Pack, own: Content, setting: Setting, library: Library) -> Comparison:
    """In that edition or universe, or with that house rule turned on or off."""
    bare, used = Setting(own.universe.id, own.ruleset.id), [it.id for it in own.house_rules]
    labels: tuple[Text, Text]
    if pack.kind == "ruleset":
        bare, labels = replace(bare, ruleset=pack.id), (own.ruleset.name, pack.name)
    elif pack.kind == "universe":
        bare, labels = Setting(pack.id, setting.ruleset), (own.universe.name, pack.name)
    else:
        off, on = _("without {rule}", rule=pack.name), _("with {rule}", rule=pack.name)
        labels = (on, off) if pack.id in used else (off, on)
        used = [id for id in used if id != pack.id] if pack.id in used else [*used, pack.id]
    fitted = fit(bare, used, setting.options, library)
    if pack.id in fitted.house_rules:
        raise DplusError(fitted.house_rules[pack.id])
    fates = [*_left_out(own, fitted)]
    if pack.kind != "house_rule":
        fates += _still_in_force(fitted.setting, library)
    notes = (_("{label}: {figure}", label=labels[1], figure=fate) for fate in fates)
    return Comparison(fitted.setting, labels, tuple(notes))


def same_game(one: Content, other: Content) -> bool:
    packs, their_packs = ({pack.id for pack in it.packs} for it in (one, other))
    return packs == their_packs and one.rules == other.rules


def _left_out(own: Content, fitted: Fitted) -> Iterator[Text]:
    for pack in own.house_rules:
        if pack.id in fitted.house_rules:
            yield _("the house rule “{rule}” does not apply, and is left out.", rule=pack.name)
    for id in _option_ids(own, fitted.options):
        yield _("the option “{name}” does not apply, and is left out.", name=own.options[id].name)


def _still_in_force(setting: Setting, library: Library) -> Iterator[Text]:
    played, usual = (load_content(it, library) for it in (setting, replace(setting, options={})))
    for id in _option_ids(played, setting.options):
        option = played.options[id]
        yield _(
            "the option “{name}” stays in force, at {value} (usually {usual}).",
            name=option.name,
            value=shown_option(played, option, played.rules[id]),
            usual=shown_option(usual, option, usual.rules[id]),
        )


def _option_ids(content: Content, keys: Iterable[str]) -> Iterable[str]:
    ids = (option_key(content, key).partition(".")[0] for key in keys)
    return dict.fromkeys(content.renamed.get(f"options.{id}", id) for id in ids)
