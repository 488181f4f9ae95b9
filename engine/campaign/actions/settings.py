"""Changing house rules and options in mid-campaign."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from dplus.base.errors import DplusError, errors_in
from dplus.base.i18n import Text, _, joined
from dplus.base.names import suggestion
from dplus.campaign.actions.admission import fault_of, is_named
from dplus.campaign.actions.people import Names, listed
from dplus.campaign.draft import CampaignAction, Draft
from dplus.campaign.pinning import option_key
from dplus.packs.content import Content, Setting
from dplus.packs.entries import OptionValue
from dplus.rules.actions.base import Result
from dplus.rules.creation.checking import check_character
from dplus.rules.game import Game


@dataclass(frozen=True, kw_only=True)
class RulesResult(Result):
    """`illegal` names those whom the change has made illegal. They stay in the cast."""

    house_rules: tuple[str, ...]
    illegal: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ChangeRules(CampaignAction):
    """Add and remove house rules, set options, and `reset` options to the packs' values."""

    add: Names = ()
    remove: Names = ()
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    reset: Names = ()

    def apply(self, draft: Draft) -> RulesResult:
        before, was = draft.game, draft.state.setting
        faults = {it: _faults(before, draft, it) for it in draft.playing_numbers()}
        draft.change_setting(self.setting_after(was, before.content))
        if draft.state.setting == was:
            raise DplusError(_("That would change no rule. The campaign already plays so."))
        for number in draft.state.members:
            draft.put(number, draft.character(number))
        illegal = []
        for number, known in faults.items():
            name, found = draft.state.name_of(number), _faults(draft.game, draft, number)
            if new := [fault for fault in found if str(fault) not in map(str, known)]:
                illegal.append(name)
                draft.tell("warning", _("{who} is no longer legal, but stays in play.", who=name))
                for fault in new:
                    draft.tell("warning", fault)
        news = list(rule_changes(before.content, draft.game.content)) or [
            _("every value is as it was")
        ]
        return RulesResult(
            house_rules=draft.state.setting.house_rules,
            illegal=tuple(illegal),
            summary=_("The rules change: {changes}.", changes=joined(news)),
        )

    def setting_after(self, was: Setting, content: Content) -> Setting:
        removed = {_house_rule(content, typed) for typed in listed(self.remove)}
        # The options that a house rule declares leave with it.
        dropped = [id for id, it in content.options.items() if it.source.pack in removed]
        for typed in listed(self.reset):
            key = option_key(content, typed)
            if not any(_covers(key, it) for it in was.options):
                raise DplusError(_("The campaign does not set the option {option}.", option=typed))
            dropped.append(key)
        chosen = {option_key(content, typed): value for typed, value in self.options.items()}
        kept = {
            key: value
            for key, value in was.options.items()
            if not any(_covers(it, key) for it in (*dropped, *chosen))
        }
        house_rules = (*(id for id in was.house_rules if id not in removed), *listed(self.add))
        return replace(was, house_rules=house_rules, options=kept | chosen)


def _house_rule(content: Content, typed: str) -> str:
    for pack in content.house_rules:
        if is_named(pack, typed):
            return pack.id
    remedy = suggestion(typed, (pack.id for pack in content.house_rules))
    raise DplusError(
        _("The campaign has no house rule “{typed}”. {remedy}", typed=typed, remedy=remedy)
    )


def _covers(key: str, other: str) -> bool:
    return other == key or other.startswith(f"{key}.")


def _faults(game: Game, draft: Draft, number: int) -> list[Text]:
    character = draft.character(number)
    return [fault_of(character.name, it) for it in errors_in(check_character(game, character))]


def rule_changes(old: Content, new: Content) -> Iterator[Text]:
    had, has = ({pack.id: pack.name for pack in it.house_rules} for it in (old, new))
    yield from (_("with {rule}", rule=name) for id, name in has.items() if id not in had)
    yield from (_("without {rule}", rule=name) for id, name in had.items() if id not in has)
    for id, value in new.rules.items():
        if id in old.rules and old.rules[id] != value:
            name, before = new.options[id].name, shown_option(old.rules[id])
            yield _("{what} {old} → {new}", what=name, old=before, new=shown_option(value))


def shown_option(value: object) -> Text:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, Mapping):
        value = tuple(f"{key}={number}" for key, number in value.items())
    return f"[{', '.join(map(str, value))}]" if isinstance(value, tuple) else str(value)
