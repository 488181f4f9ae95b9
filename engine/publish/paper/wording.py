"""A game's entries in words: their figures, and what they do."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from dplus.base.errors import DplusError, PluginError
from dplus.base.i18n import Text, _, joined
from dplus.base.names import fold
from dplus.effects.dice_expression import DiceExpression
from dplus.effects.program import verbs_in
from dplus.effects.prose.words import uncapitalised
from dplus.effects.verbs import Verb
from dplus.packs.content import Content, Pack
from dplus.packs.entries import (
    Condition,
    Counter,
    Effect,
    EffectEntry,
    Entry,
    Item,
    Row,
    Spell,
    Usable,
    Weapon,
)
from dplus.packs.option_words import term_name
from dplus.packs.pack_names import pack_name
from dplus.packs.words import tags_in_effects
from dplus.publish.paper import probes
from dplus.publish.paper.model import APART, Fact
from dplus.publish.paper.typography import NO_BREAK, strung
from dplus.rules import hooks
from dplus.rules.character import Character
from dplus.rules.game import Game
from dplus.rules.sentences import effect_sentences

UNOFFICIAL = _("Made with dplus, an unofficial engine for Système D+.")
_RESETS = {
    "round": _("each round"),
    "fight": _("each fight"),
    "scene": _("each scene"),
    "day": _("each day"),
    "never": _("never"),
}
_PREVENTED = {"action": _("You cannot act."), "defence": _("You cannot defend yourself.")}

Named = TypeVar("Named", bound=Entry | Pack)


def by_name(entries: Iterable[Named]) -> list[Named]:
    return sorted(entries, key=lambda it: (fold(str(it.name)), it.id))


def game_title(content: Content) -> str:
    return strung(
        (it.name for it in (content.universe, content.ruleset, *content.house_rules)), APART
    )


def home_names(content: Content, character: Character) -> dict[str, Text]:
    """The name of the universe that each `home` of their dormant entries stands for."""
    homes = {it.home for it in character.dormant if it.home}
    return {home: pack_name(home.partition("/")[0], content) for home in homes}


def tag_names(content: Content, tags: Iterable[str]) -> str:
    """Those that have a name, or that a sentence shows. The rest mean nothing to a reader."""
    shown = (
        it for it in dict.fromkeys(tags) if it in content.terms or it in tags_in_effects(content)
    )
    return strung(uncapitalised(str(term_name(content.terms, it))) for it in shown)


def skill_name(content: Content, id: str) -> Text:
    skill = content.skills.get(id) or content.schools.get(id)
    return skill.name if skill else id


def named_numbers(content: Content, option: str) -> dict[str, int]:
    """An option such as the difficulties or the levels, from its lowest number to its highest."""
    numbers = content.rules[option]
    assert isinstance(numbers, Mapping)
    return dict(sorted(numbers.items(), key=lambda pair: pair[1]))


def spell_facts(content: Content, spell: Spell, cost: Text = "") -> Iterator[Text]:
    yield content.schools[spell.school].name
    yield _("tier {tier}", tier=spell.tier)
    if cost:
        yield cost
    if spell.opposed_by:
        yield _("opposed by {skill}", skill=skill_name(content, spell.opposed_by))
    else:
        yield _("difficulty {difficulty}", difficulty=spell.difficulty or 0)


def spell_cost(game: Game, spell: Spell, caster: Character | None = None) -> Text:
    """By default, for an ordinary caster. Blank if the game's code may not run."""
    try:
        cost = probes.spell_cost(game, caster or probes.sample(game), spell)
    except PluginError as error:
        return error.message
    except DplusError:
        return ""
    return joined([cost, game.term("will")], NO_BREAK)


def sheet_facts(game: Game, character: Character) -> list[Fact]:
    """What the rules in force add to a sheet. Nothing, if the game's code may not run."""
    try:
        losses = probes.wound_thresholds(game, character)
    except PluginError as error:
        return [Fact(_("error"), error.message)]
    except DplusError:
        return []
    if not losses:
        return []
    if all(lost == losses[0] * rank for rank, lost in enumerate(losses, 1)):
        return [Fact(_("Wound threshold"), str(losses[0]))]
    return [Fact(_("Wound thresholds"), joined(losses))]


def counted(ids: Iterable[str], entries: Mapping[str, Usable]) -> Iterator[tuple[str, str]]:
    """Each id once, with its name and its number of copies."""
    for id, count in Tally(ids).items():
        name = entries[id].name if id in entries else id
        yield id, f"{name} ×{count}" if count > 1 else str(name)


def dice_text(dice: DiceExpression, times: int = 1) -> str:
    return dice.repeated(times).replace("d", "D").replace("-", "−").replace(" ", NO_BREAK)


def weapon_damage(content: Content, weapon: Weapon) -> str:
    return dice_text(content.damage[weapon.damage].dice, weapon.magnitude)


def damage_types(content: Content, weapon: Weapon) -> str:
    """The tags that its damage bears, which is what armour tests."""
    return tag_names(content, (*content.damage[weapon.damage].tags, *weapon.tags))


def weapon_facts(content: Content, weapon: Weapon) -> Iterator[Text]:
    yield f"{content.damage[weapon.damage].name} {weapon_damage(content, weapon)}"
    if types := damage_types(content, weapon):
        yield types


def spell_target(content: Content, spell: Spell) -> Text:
    """What its roll must beat: a number, or the target's skill."""
    return skill_name(content, spell.opposed_by) if spell.opposed_by else str(spell.difficulty)


def reset_of(counter: Counter) -> Text:
    return _RESETS[counter.reset]


def rules_of(content: Content, entry: EffectEntry) -> str:
    """All that the entry does and costs, as sentences."""
    sentences = effect_words(content, entry.effect)
    if isinstance(entry, Condition):
        sentences = [*(_PREVENTED[it] for it in entry.prevents), *sentences]
    if isinstance(entry, Usable):
        sentences += [_cost(content.counters[id], amount) for id, amount in entry.cost.items()]
    if isinstance(entry, Item) and entry.used_up:
        sentences.append(_("Single use."))
    return strung(sentences, " ")


def effect_verbs(effect: Effect | None) -> list[Verb]:
    return verbs_in(effect.program.tree if effect else ())


def effect_words(content: Content, effect: Effect | None) -> list[Text]:
    """Its sentences, then the dice and the types of each damage class that they name."""
    dealt = (it.id for it in effect_verbs(effect) if it.section == "damage")
    words = effect_sentences(content, effect)
    for damage in (content.damage[id] for id in dict.fromkeys(dealt) if id):
        dice = strung([dice_text(damage.dice), tag_names(content, damage.tags)])
        words.append(_("{damage}: {dice}.", damage=damage.name, dice=dice))
    return words


def gist(content: Content, entry: EffectEntry) -> str:
    """Where room is short. An entry with no effect is played from its description."""
    rules = rules_of(content, entry)
    return rules if entry.effect else strung([entry.description, rules], " ")


def conditions_named(content: Content, *entries: EffectEntry | Row) -> list[Condition]:
    """The others that their effects apply, clear or test. `gist` says what each one does."""
    named = {found for it in entries if it.effect for found in it.effect.program.references()}
    conditions = (content.conditions[id] for section, id in named if section == "conditions")
    return by_name(it for it in conditions if it not in entries)


def explained(content: Content, conditions: Iterable[Condition]) -> list[Fact]:
    return [Fact(_("{label}:", label=it.name), gist(content, it)) for it in conditions]


def answers(game: Game, character: Character) -> list[Fact]:
    """To the questions that this game asks at creation."""
    asked = {it.id: it for it in hooks.creation_plan(game, character=character).choices}
    return [
        Fact(asked[id].label, asked[id].options.get(it, it)) if id in asked else Fact(id, it)
        for id, it in character.choices.items()
    ]


def _cost(counter: Counter, amount: int) -> Text:
    if counter.reset == "never":
        return _("Cost: {amount} ({counter}).", amount=amount, counter=counter.name)
    return _(
        "Cost: {amount} ({counter}, {start} {reset}).",
        amount=amount,
        counter=counter.name,
        start=counter.start,
        reset=reset_of(counter),
    )
