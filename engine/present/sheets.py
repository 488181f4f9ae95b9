"""A sheet: all that a reader is told of one character."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from dplus.base.i18n import Text, _
from dplus.packs.entries import CHARACTERISTICS, Spell, Usable
from dplus.packs.pack_names import pack_name
from dplus.packs.sections import KINDS, Schema
from dplus.present import probes
from dplus.present.cards import Card, best_skills, cards, mentioned
from dplus.present.facts import Fact, FactFinder
from dplus.present.sentences import read
from dplus.rules.character import Character
from dplus.rules.landing import counter_value
from dplus.rules.narration import STATUSES
from dplus.rules.sheet import Sheet, known
from dplus.rules.state import State, Status
from dplus.rules.time import spell_out


def part_noun(schema: Schema, part: str) -> Text:
    """What one entry of that part of a character is."""
    nouns = {"choices": _("choice"), "trades": _("trade"), "house_rules": KINDS["house_rule"]}
    return schema[part].noun if part in schema else nouns.get(part, part)


class Gauge(NamedTuple):
    """What is left of a pool."""

    id: str
    name: Text
    value: int
    maximum: int

    @property
    def text(self) -> str:
        return f"{self.value}/{self.maximum}"


class Stock(NamedTuple):
    """What is left of a counter."""

    card: Card
    value: int
    maximum: int | None

    @property
    def text(self) -> str:
        return str(self.value) if self.maximum is None else f"{self.value}/{self.maximum}"


class DormantLine(NamedTuple):
    """`home` is the universe that the entry comes from, if that is known."""

    name: Text
    detail: str
    noun: Text
    home: Fact


@dataclass(frozen=True, eq=False)
class CharacterSheet:
    """Like a card, it words each part when it is read. Its cards have the character as owner."""

    _finder: FactFinder
    _bound: Sheet

    @property
    def name(self) -> str:
        return self._who.name

    @property
    def description(self) -> str:
        return self._who.description

    @property
    def notes(self) -> str:
        return self._who.notes.strip()

    @property
    def is_npc(self) -> bool:
        return self._who.kind == "npc"

    @property
    def xp(self) -> Fact:
        return Fact("xp", _("XP"), str(self._who.xp), _("{amount} XP", amount=self._who.xp))

    @property
    def origin(self) -> Text:
        """Empty, unless they were made in another game."""
        if (origin := self._who.origin) is None:
            return ""
        universe, ruleset = (
            pack_name(it, self._finder.content) for it in (origin.universe, origin.ruleset)
        )
        return _("Made in {universe} ({ruleset})", universe=universe, ruleset=ruleset)

    @property
    def dice(self) -> list[Fact]:
        return [self._finder.die(self._who, id) for id in CHARACTERISTICS]

    @cached_property
    def life(self) -> Gauge:
        most = self._bound.max_life
        return Gauge("life", self._finder.term("life"), most - self._state.life_lost, most)

    @cached_property
    def will(self) -> Gauge:
        most = self._bound.max_will
        return Gauge("will", self._finder.term("will"), most - self._state.will_spent, most)

    @property
    def status(self) -> Status:
        return self._state.status

    @property
    def plight(self) -> Text:
        """Their status in words. Empty while they stand."""
        return "" if self.status == "ok" else STATUSES[self.status]

    @property
    def dying_time(self) -> Text:
        seconds = self._state.dying_seconds
        return _("dying for {length}", length=spell_out(seconds)) if seconds else ""

    @cached_property
    def thresholds(self) -> list[Fact]:
        return self._finder.thresholds(self._who)

    @cached_property
    def wound_bands(self) -> list[probes.Band]:
        return probes.wound_bands(self._bound.game, self._who)

    @cached_property
    def answers(self) -> list[Fact]:
        return self._finder.answers(self._who)

    @cached_property
    def skills(self) -> tuple[Card, ...]:
        own, listed = self._bound.invented, self._cards("skills", best_skills(self._who))
        return tuple(replace(it, _entry=own[it.id]) if it.id in own else it for it in listed)

    @cached_property
    def spells(self) -> tuple[Card, ...]:
        return self._cards("spells", (it.id for it in self._spells))

    @cached_property
    def powers(self) -> tuple[Card, ...]:
        return self._cards("powers", self._who.powers)

    @cached_property
    def weapons(self) -> tuple[Card, ...]:
        """The first is in hand."""
        return self._cards("weapons", self._who.weapons)

    @cached_property
    def attacks(self) -> tuple[Card, ...]:
        """Their weapons, then the one that everybody has."""
        owned, default = self._who.weapons, self._bound.game.rules["default_weapon"]
        return self._cards("weapons", owned if default in owned else (*owned, default))

    @cached_property
    def items(self) -> tuple[Card, ...]:
        return self._cards("items", self._bound.items(self._state.used_up))

    @cached_property
    def conditions(self) -> tuple[Card, ...]:
        return self._cards("conditions", (it.id for it in self._state.conditions))

    @cached_property
    def mentions(self) -> tuple[Card, ...]:
        """The conditions that their other cards name, so that a sheet stands alone."""
        borne = known(self._finder.content.conditions, (it.id for it in self._state.conditions))
        return mentioned(self._finder, *self._owned(self.weapons), *borne)

    @cached_property
    def counters(self) -> list[Stock]:
        """Those that their belongings use, that everyone keeps (money), or that have moved."""
        content, owned = self._finder.content, self._owned(self.attacks)
        used = (id for it in owned for id in (*it.cost, *read(content, it.effect).counters))
        stocked = (it.id for it in content.counters.values() if it.maximum is None and it.start)
        kept = known(content.counters, (*used, *stocked, *dict(self._state.counters)))
        return [self.counter(it.id) for it in kept]

    def counter(self, id: str) -> Stock:
        (card,) = self._cards("counters", [id])
        value = counter_value(self._bound, self._state.counters, id)
        return Stock(card, value, self._finder.content.counters[id].maximum)

    @property
    def dormant(self) -> list[DormantLine]:
        schema = self._finder.content.schema
        return [
            DormantLine(it.label, it.detail, part_noun(schema, it.section), self._home(it.home))
            for it in self._who.dormant
        ]

    @property
    def _who(self) -> Character:
        return self._bound.character

    @cached_property
    def _state(self) -> State:
        return self._bound.starting_state()

    @cached_property
    def _spells(self) -> list[Spell]:
        """Those that they can cast: by school, then by tier."""
        spells, skills = self._finder.content.spells.values(), self._who.skills
        return sorted(
            (it for it in spells if skills.get(it.school)), key=lambda it: (it.school, it.tier)
        )

    def _owned(self, weapons: Iterable[Card]) -> tuple[Usable, ...]:
        content = self._finder.content
        arms = known(content.weapons, (it.id for it in weapons))
        carried = known(content.items, (it.id for it in self.items))
        return (*self._bound.powers, *arms, *carried, *self._spells)

    def _cards(self, section: str, ids: Iterable[str]) -> tuple[Card, ...]:
        return cards(self._finder, section, ids, self._who)

    def _home(self, game: str) -> Fact:
        name = pack_name(game.partition("/")[0], self._finder.content) if game else ""
        return Fact("home", _("From"), name, _("from {universe}", universe=name) if game else "")
