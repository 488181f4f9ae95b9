"""What an entry does and costs, as sentences in the words of one game."""

from collections.abc import Iterator
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from dplus.base.i18n import Text, _, plural
from dplus.base.names import fold
from dplus.effects import tree
from dplus.effects.program import verbs_in
from dplus.effects.prose.lines import describe, describe_test
from dplus.effects.verbs import Verb
from dplus.packs.content import Content
from dplus.packs.effect_lexicon import GameLexicon
from dplus.packs.schema.entries import (
    CommonAction,
    Condition,
    Counter,
    Effect,
    EffectEntry,
    Entry,
    Item,
    Reset,
    Row,
    Spell,
    Usable,
    grants_of,
    requirement_of,
)
from dplus.packs.wording import shown_value
from dplus.present.grants import granted
from dplus.present.words import dice_text, strung, tag_names

_PREVENTED = {"action": _("You cannot act."), "defence": _("You cannot defend yourself.")}


class Sentence(NamedTuple):
    key: Literal[
        "prerequisite", "requires", "prevents", "changes_side", "grants",
        "effect", "damage", "uses", "cost", "used_up",
    ]  # fmt: skip
    text: Text


class Reading(NamedTuple):
    """What an effect says in every language, and the ids that it names."""

    lines: tuple[Text, ...] = ()
    damage: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    # Those of its owner, which it reads or moves.
    counters: tuple[str, ...] = ()


# Wording an effect is the slow part of a card, and the table shows the same ones at each click.
_readings: WeakKeyDictionary[Content, dict[Effect, Reading]] = WeakKeyDictionary()


def read(content: Content, entry: Entry | Row | None) -> Reading:
    """An author's own `rule` takes the place of the lines that their effect would give."""
    reading = _generated(content, entry)
    if isinstance(entry, EffectEntry) and entry.rule:
        return reading._replace(lines=(entry.rule,))
    return reading


def _generated(content: Content, entry: Entry | Row | None) -> Reading:
    if not isinstance(entry, EffectEntry | Row) or (effect := entry.effect) is None:
        return Reading()
    known = _readings.setdefault(content, {})
    if effect not in known:
        program = effect.program
        dealt = (it.id for it in verbs_in(program.tree) if it.section == "damage" and it.id)
        nodes = (it for it in tree.walk(program.tree) if isinstance(it, Verb | tree.Field))
        known[effect] = Reading(
            tuple(effect_sentences(content, effect)),
            tuple(dict.fromkeys(dealt)),
            tuple(id for section, id in program.references() if section == "conditions"),
            tuple(it.id for it in nodes if it.section == "counters" and it.who == "self"),
        )
    return known[effect]


def effect_sentences(content: Content, effect: Effect | None) -> list[Text]:
    return describe(effect.program, GameLexicon(content)) if effect else []


def sentences(content: Content, entry: Entry | Row | None) -> Iterator[Sentence]:
    """After the effect come the dice and the types of each damage class that it names."""
    reading = read(content, entry)
    for test in _required(content, entry):
        if isinstance(entry, Spell | CommonAction):
            yield Sentence("requires", _("Only if {test}.", test=test))
        else:
            yield Sentence("prerequisite", _("Prerequisite: {test}.", test=test))
    if isinstance(entry, Condition):
        yield from (Sentence("prevents", _PREVENTED[it]) for it in entry.prevents)
        if entry.changes_side:
            yield Sentence("changes_side", _("You fight on the side of whoever did this to you."))
    if grants := grants_of(entry):
        yield from (Sentence("grants", it) for it in granted(content, grants))
    yield from (Sentence("effect", it) for it in reading.lines)
    for damage in map(content.damage.__getitem__, reading.damage):
        dice = strung([dice_text(damage.dice), tag_names(content, damage.tags)])
        yield Sentence("damage", _("{damage}: {dice}.", damage=damage.name, dice=dice))
    if isinstance(entry, Usable):
        for id in entry.cost:
            is_own = entry.uses and id == entry.id
            yield Sentence("uses" if is_own else "cost", _cost(content, entry, id))
    if isinstance(entry, Item) and entry.used_up:
        yield Sentence("used_up", _("Single use."))


def _required(content: Content, entry: Entry | Row | None) -> tuple[Text, ...]:
    if (requires := requirement_of(entry)) is None:
        return ()
    known = _readings.setdefault(content, {})
    if requires not in known:
        tests = (it.amount for it in verbs_in(requires.program.tree))
        clauses = (describe_test(it, GameLexicon(content)) for it in tests)
        known[requires] = Reading(tuple(clauses))
    return known[requires].lines


def counters_of(content: Content, entry: Entry | None) -> tuple[str, ...]:
    """The ids of those of its owner that it costs, reads or moves."""
    cost = entry.cost if isinstance(entry, Usable) else ()
    itself = [entry.id] if isinstance(entry, Counter) else []
    return (*itself, *cost, *read(content, entry).counters)


def reset_of(content: Content, counter: Counter) -> Text:
    return shown_value(content, content.schema["counters"].fields["reset"].kind, counter.reset)


def _cost(content: Content, entry: Usable, id: str) -> Text:
    counter, amount = content.counters[id], entry.cost[id]
    if entry.uses and id == entry.id and amount:
        return _("{often}.", often=_how_often(entry.uses // amount, counter.reset))
    if counter.reset == "never":
        return _("Cost: {amount} ({counter}).", amount=amount, counter=counter.name)
    if 0 < amount <= counter.start == counter.maximum and amount in (1, counter.start):
        often = _how_often(counter.start // amount, counter.reset)
        if fold(str(counter.name)) == fold(str(entry.name)):
            return _("{often}.", often=often)
        return _("{often} ({counter}).", often=often, counter=counter.name)
    return _(
        "Cost: {amount} ({counter}, {start} {reset}).",
        amount=amount,
        counter=counter.name,
        start=counter.start,
        reset=reset_of(content, counter),
    )


def _how_often(count: int, reset: Reset) -> Text:
    return {
        "round": plural("Once per round", "{count} times per round", count),
        "fight": plural("Once per fight", "{count} times per fight", count),
        "scene": plural("Once per scene", "{count} times per scene", count),
        "day": plural("Once a day", "{count} times a day", count),
        "never": plural("{count} use", "{count} uses", count),
    }[reset]
