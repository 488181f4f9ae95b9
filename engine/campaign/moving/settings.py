"""Which house rules and options can follow a table into another setting."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from dplus.base.errors import DplusError, errors_in
from dplus.base.i18n import Text, _
from dplus.base.json_data import JsonObject, json_keys, json_object
from dplus.packs.content import Content, Misfit, Setting
from dplus.packs.library.library import Library
from dplus.packs.library.pack_names import pack_name
from dplus.packs.loading import load_content
from dplus.packs.money import money_options
from dplus.packs.schema.entries import OptionValue
from dplus.packs.schema.sections import default_name
from dplus.packs.sources.header import CORE
from dplus.packs.wording import key_name, shown_option
from dplus.rules.character.character import Character


@dataclass(frozen=True)
class RuleFate:
    """A house rule or an option that is set aside, or that comes back."""

    kind: Literal["house_rule", "option"]
    id: str
    outcome: Literal["aside", "back"]
    why: Text = ""
    name: Text = ""

    def to_json(self) -> JsonObject:
        return json_object(self)

    @property
    def text(self) -> Text:
        name = self.name or self.id
        return {
            ("house_rule", "aside"): _("The house rule {id} is set aside.", id=name),
            ("house_rule", "back"): _("The house rule {id} comes back.", id=name),
            ("option", "aside"): _("The option {id} is set aside.", id=name),
            ("option", "back"): _("The option {id} comes back.", id=name),
        }[self.kind, self.outcome]


@json_keys("id name value usual")
@dataclass(frozen=True)
class OwnOption:
    """An option that the campaign sets, and that holds in the new game in place of its `usual`."""

    id: str
    name: Text
    value: OptionValue
    usual: OptionValue
    value_text: Text
    usual_text: Text

    def to_json(self) -> JsonObject:
        return json_object(self)


@dataclass(frozen=True)
class Fitted:
    """The setting with all that fits, and for each of the others, why it does not."""

    setting: Setting
    house_rules: Mapping[str, Text]
    options: Mapping[str, Text]

    def fates(
        self, house_rules: Collection[str], options: Collection[str], library: Library
    ) -> tuple[RuleFate, ...]:
        """Given those that were aside until now, and the packs that name them."""
        now = self.setting
        fates = (
            *(RuleFate("house_rule", id, "aside", why) for id, why in self.house_rules.items()),
            *(RuleFate("option", key, "aside", why) for key, why in self.options.items()),
            *(RuleFate("house_rule", id, "back") for id in now.house_rules if id in house_rules),
            *(RuleFate("option", key, "back") for key in now.options if key in options),
        )
        return tuple(
            replace(it, name=(option_name if it.kind == "option" else pack_name)(it.id, library))
            for it in fates
        )


@lru_cache(maxsize=16)
def option_name(key: str, library: Library) -> Text:
    """From whichever pack declares it, in play or not. The search loads a game for each pack."""
    id, _dot, inner = key.partition(".")
    for content in _smallest_games(library):
        if id in content.options:
            return key_name(content.options[id], inner, content.terms)
    return money_options()[id].name if id in money_options() else default_name(id)


def _smallest_games(library: Library) -> Iterator[Content]:
    for pack in library.packs():
        universe = pack.id if pack.kind == "universe" else CORE
        house_rules = (pack.id,) if pack.kind == "house_rule" else ()
        with suppress(DplusError):
            yield load_content(
                Setting(universe, next(iter(pack.rulesets), None), house_rules), library
            )


def own_options(content: Content, setting: Setting, library: Library) -> Iterator[OwnOption]:
    own = {key.partition(".")[0] for key in setting.options}
    if not own:
        return
    try:
        usual = load_content(replace(setting, options={}), library).rules
    except DplusError:
        # The packs disagree on a value, which only the campaign's own settles.
        usual = {id: it.default for id, it in content.options.items()}
    for id, option in content.options.items():
        if id in own:
            values = content.rules[id], usual.get(id, option.default)
            texts = (shown_option(content, option, it) for it in values)
            yield OwnOption(id, option.name, *values, *texts)


def destination(
    was: Content, universe: str | None, ruleset: str | None, library: Library
) -> Setting:
    """With no edition named, the present one stays if the universe supports it."""
    content = load_content(Setting(universe or was.universe.id, ruleset), library)
    if ruleset is None and content.ruleset.id != was.ruleset.id:
        try:
            content = load_content(Setting(content.universe.id, was.ruleset.id), library)
        except DplusError:
            if was.ruleset.plays(content.universe):
                raise
    return Setting(content.universe.id, content.ruleset.id)


def fit(
    bare: Setting, house_rules: Sequence[str], options: Mapping[str, OptionValue], library: Library
) -> Fitted:
    whole = replace(bare, house_rules=tuple(house_rules), options=dict(options))
    if _refusal(whole, library) is None:
        return Fitted(whole, {}, {})
    content = load_content(bare, library)
    setting, left_rules, left_options = bare, dict[str, Text](), dict[str, Text]()
    for id in house_rules:
        tried = replace(setting, house_rules=(*setting.house_rules, id))
        if (refusal := _refusal(tried, library)) is None:
            setting = tried
        else:
            left_rules[id] = _why_not(id, refusal, content, library)
    known = load_content(setting, library).options
    for key, value in options.items():
        tried = replace(setting, options={**setting.options, key: value})
        if _refusal(tried, library) is None:
            setting = tried
        elif key.partition(".")[0] in known:
            left_options[key] = _("Its value means nothing in this game. It is kept for another.")
        else:
            left_options[key] = _("This game has no such option. Its value is kept for another.")
    return Fitted(setting, left_rules, left_options)


def _why_not(id: str, refusal: DplusError, content: Content, library: Library) -> Text:
    if not isinstance(refusal, Misfit):
        fault = next((it.message for it in errors_in(refusal.problems)), refusal.message)
        return _(
            "{rule} has an error in this game: {fault}", rule=pack_name(id, library), fault=fault
        )
    from dplus.packs.library.listing import find_pack

    pack = find_pack(id, library)
    if content.ruleset.plays(pack):
        return refusal.message
    return _("{rule} is not made for {edition}.", rule=pack.name, edition=content.ruleset.name)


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


def _refusal(setting: Setting, library: Library) -> DplusError | None:
    try:
        load_content(setting, library)
    except DplusError as error:
        return error
    return None
