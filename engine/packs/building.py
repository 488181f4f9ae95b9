"""From drafts to the entries that the game uses."""

from collections.abc import Callable
from typing import Any

from dplus.base.i18n import _, joined
from dplus.effects.checking import Place
from dplus.effects.dice_expression import parse_dice
from dplus.packs import entries
from dplus.packs.effects import EffectReader
from dplus.packs.fields import Fields
from dplus.packs.places import Given
from dplus.packs.tables import read_table
from dplus.packs.values import (
    Terminology,
    resolve_characteristic,
    resolve_difficulty,
    resolve_level,
    resolve_term,
    within,
)

_DEFAULT_DIFFICULTY = "medium"
_POOLS = ("life", "will")

Values = dict[str, Any]


class Builder:
    def __init__(self, words: Terminology, effects: EffectReader) -> None:
        self._words = words
        self._effects = effects
        self._recipes: dict[str, tuple[type[entries.Entry], Callable[[Fields], Values]]] = {
            "skills": (entries.Skill, self._skill),
            "schools": (entries.School, self._skill),
            "spells": (entries.Spell, self._spell),
            "powers": (entries.Power, self._power),
            "damage": (
                entries.DamageClass,
                lambda fields: {"dice": fields.read("dice", parse_dice)},
            ),
            "weapons": (entries.Weapon, self._weapon),
            "items": (entries.Item, self._item),
            "conditions": (entries.Condition, self._condition),
            "counters": (entries.Counter, _counter),
            "tables": (entries.Table, lambda fields: read_table(fields, effects)),
            "npcs": (entries.Profile, self._profile),
            "archetypes": (entries.Profile, self._profile),
            "verbs": (entries.Verb, _verb),
            "concepts": (entries.Entry, lambda fields: {}),
            "lore": (entries.Lore, _lore),
            "scenarios": (entries.Scenario, _scenario),
        }

    def build(self, fields: Fields) -> entries.Entry:
        kind, recipe = self._recipes[fields.draft.key[0]]
        return kind(**fields.common(), **recipe(fields))

    def _characteristic(self, typed: str) -> str:
        return resolve_characteristic(typed, self._words)

    def _skill(self, fields: Fields) -> Values:
        return {"characteristic": fields.read("characteristic", self._characteristic)}

    def _usable(self, fields: Fields, owner: Place) -> Values:
        return {
            "effect": self._effects.read(fields.given("effect"), owner),
            "cost": fields.table("cost", lambda key: fields.tools.reference("counters", key)),
        }

    def _spell(self, fields: Fields) -> Values:
        difficulty, resistance = fields.given("difficulty"), fields.given("opposed_by")
        if difficulty and resistance:
            # A patch that gives one of the two sets the other aside.
            if difficulty.place.pack == resistance.place.pack:
                message = _("A spell has a difficulty or is opposed_by a skill. Keep one.")
                fields.tools.problems.append(resistance.place.problem(message))
            elif resistance.place.pack in fields.tools.stack.below[difficulty.place.pack]:
                resistance = None
        difficulty = difficulty or Given(_DEFAULT_DIFFICULTY, fields.draft.place)
        return self._usable(fields, "spell") | {
            "school": fields.reference("school", "schools"),
            "tier": fields.value("tier", 1),
            "opposed_by": resistance and fields.tools.reference("skills", resistance),
            "difficulty": fields.tools.attempt(
                None if resistance else difficulty,
                lambda typed: resolve_difficulty(typed, self._words),
            ),
        }

    def _power(self, fields: Fields) -> Values:
        return self._usable(fields, "power") | {"tier": fields.value("tier", 1)}

    def _weapon(self, fields: Fields) -> Values:
        return self._usable(fields, "weapon") | {
            "skill": fields.reference("skill", "skills"),
            "damage": fields.reference("damage", "damage"),
            "magnitude": fields.value("magnitude", 1),
        }

    def _item(self, fields: Fields) -> Values:
        return self._usable(fields, "item") | {"used_up": fields.value("used_up", False)}

    def _condition(self, fields: Fields) -> Values:
        return {
            "effect": self._effects.read(fields.given("effect"), "condition"),
            "prevents": tuple(dict.fromkeys(fields.value("prevents", ()))),
        }

    def _profile(self, fields: Fields) -> Values:
        tools, words = fields.tools, self._words
        dice = fields.table("characteristics", lambda key: tools.attempt(key, self._characteristic))
        absent = [id for id in entries.CHARACTERISTICS if id not in dice]
        if absent and None not in dice and (given := fields.given("characteristics")):
            message = _("A die is missing. Add one for: {names}.", names=joined(absent))
            tools.problems.append(given.place.problem(message))
        dice = {id: dice[id] for id in entries.CHARACTERISTICS if dice.get(id)}
        return {
            "characteristics": {id: die.sides for id, die in dice.items()},
            "bonuses": {id: die.bonus for id, die in dice.items() if die.bonus},
            "skills": fields.table(
                "skills",
                lambda key: tools.reference("skills", key),
                lambda typed: resolve_level(typed, words),
            ),
            "powers": fields.references("powers", "powers"),
            "weapons": fields.references("weapons", "weapons"),
            "items": fields.references("items", "items"),
            "trades": fields.table(
                "trades",
                lambda key: tools.attempt(
                    key, lambda id: resolve_term(id, _POOLS, words, _("pool"))
                ),
            ),
            "choices": dict(fields.value("choices", {})),
            "life": fields.value("life"),
            "will": fields.value("will"),
        }


def _counter(fields: Fields) -> Values:
    maximum = fields.value("maximum")
    start = fields.read("start", lambda start: within(start, 0, maximum))
    return {
        "start": (maximum or 0) if start is None else start,
        "maximum": maximum,
        "reset": fields.value("reset", "never"),
    }


def _verb(fields: Fields) -> Values:
    return {
        "parameters": tuple(fields.value("parameters", ())),
        "returns": fields.value("returns"),
        "sentence": fields.text("sentence"),
    }


def _lore(fields: Fields) -> Values:
    return {"text": fields.text("text"), "order": fields.value("order", 0)}


def _scenario(fields: Fields) -> Values:
    return {"text": fields.text("text"), "npcs": fields.references("npcs", "npcs")}
