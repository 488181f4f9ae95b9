"""Which house rules and options can follow a table into another setting."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from dplus.base.errors import DplusError, errors_in
from dplus.base.i18n import Text, _
from dplus.packs.content import Content, Setting
from dplus.packs.entries import OptionValue
from dplus.packs.library import Library
from dplus.packs.loading import load_content
from dplus.rules.character import Character


@dataclass(frozen=True)
class RuleFate:
    """A house rule or an option that is set aside, or that comes back."""

    kind: Literal["house_rule", "option"]
    id: str
    outcome: Literal["aside", "back"]
    why: Text = ""

    @property
    def text(self) -> Text:
        return {
            ("house_rule", "aside"): _("The house rule {id} is set aside.", id=self.id),
            ("house_rule", "back"): _("The house rule {id} comes back.", id=self.id),
            ("option", "aside"): _("The option {id} is set aside.", id=self.id),
            ("option", "back"): _("The option {id} comes back.", id=self.id),
        }[self.kind, self.outcome]

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "id": self.id, "outcome": self.outcome, "why": str(self.why)}


@dataclass(frozen=True)
class Fitted:
    """The setting with all that fits, and for each of the others, why it does not."""

    setting: Setting
    house_rules: Mapping[str, Text]
    options: Mapping[str, Text]

    def fates(self, house_rules: Collection[str], options: Collection[str]) -> tuple[RuleFate, ...]:
        """Given those that were aside until now."""
        now = self.setting
        return (
            *(RuleFate("house_rule", id, "aside", why) for id, why in self.house_rules.items()),
            *(RuleFate("option", key, "aside", why) for key, why in self.options.items()),
            *(RuleFate("house_rule", id, "back") for id in now.house_rules if id in house_rules),
            *(RuleFate("option", key, "back") for key in now.options if key in options),
        )


def destination(
    was: Content, universe: str | None, ruleset: str | None, library: Library
) -> Setting:
    """With no edition named, the present one stays if the universe supports it."""
    content = load_content(Setting(universe or was.universe.id, ruleset), library)
    if ruleset is None and content.ruleset.id != was.ruleset.id:
        try:
            content = load_content(Setting(content.universe.id, was.ruleset.id), library)
        except DplusError:
            if was.ruleset.id in content.universe.rulesets:
                raise
    return Setting(content.universe.id, content.ruleset.id)


def fit(
    bare: Setting, house_rules: Sequence[str], options: Mapping[str, OptionValue], library: Library
) -> Fitted:
    whole = replace(bare, house_rules=tuple(house_rules), options=dict(options))
    if _refusal(whole, library) is None:
        return Fitted(whole, {}, {})
    load_content(bare, library)
    setting, left_rules, left_options = bare, {}, {}
    for id in house_rules:
        tried = replace(setting, house_rules=(*setting.house_rules, id))
        if (why := _refusal(tried, library)) is None:
            setting = tried
        else:
            left_rules[id] = why
    for key, value in options.items():
        tried = replace(setting, options={**setting.options, key: value})
        if (why := _refusal(tried, library)) is None:
            setting = tried
        else:
            left_options[key] = why
    return Fitted(setting, left_rules, left_options)


def fit_for(character: Character, bare: Setting, more: Sequence[str], library: Library) -> Fitted:
    """For a character alone: their house rules, even those set aside, and `more` besides."""
    asleep = [it for it in character.dormant if it.section == "house_rules"]
    ranks = {it.id: min(it.at, default=len(character.house_rules)) for it in asleep}
    fitted = fit(bare, with_aside(character.house_rules, ranks), {}, library)
    house_rules = tuple(dict.fromkeys((*fitted.setting.house_rules, *more)))
    return replace(fitted, setting=replace(fitted.setting, house_rules=house_rules))


def with_aside(in_play: Sequence[str], aside: Mapping[str, int]) -> list[str]:
    """The order of house rules matters, so each comes back to its rank."""
    house_rules = list(in_play)
    for id, rank in sorted(aside.items(), key=lambda pair: pair[1]):
        if id not in house_rules:
            house_rules.insert(rank, id)
    return house_rules


def _refusal(setting: Setting, library: Library) -> Text | None:
    try:
        load_content(setting, library)
    except DplusError as error:
        return next((it.message for it in errors_in(error.problems)), error.message)
    return None
