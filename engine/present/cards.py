"""A card: all that a reader is told of one entry."""

from collections import Counter as Tally
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from dplus.base.errors import Source
from dplus.base.i18n import Text, _
from dplus.packs import entries
from dplus.packs.entries import EffectEntry, Entry
from dplus.present import lore
from dplus.present.facts import Fact, FactFinder
from dplus.present.sentences import Sentence, conditions_named, sentences
from dplus.present.words import APART, by_name, paragraphs, strung, tag_names
from dplus.rules.character import Character


class TableResult(NamedTuple):
    """One row of a random table. `rolled` is "6", "1–3" or "7+"."""

    rolled: str
    text: Text
    rules: str
    mentions: tuple["Card", ...]


@dataclass(frozen=True, eq=False)
class Card:
    """Each part is worded when it is first read, so a card serves one reader in one language.

    With an owner, it says what the entry is to them: their bonus, what a spell costs them.
    """

    _finder: FactFinder
    id: str
    section: str
    # None for an id that a character has and the game lacks.
    _entry: Entry | None
    _owner: Character | None = None
    count: int = 1

    @property
    def name(self) -> Text:
        return self._entry.name if self._entry else self.id

    @property
    def copies(self) -> str:
        return f"×{self.count}" if self.count > 1 else ""

    @property
    def title(self) -> str:
        return strung([self.name, self.copies], " ")

    @property
    def description(self) -> Text:
        return self._entry.description if self._entry else ""

    @property
    def absence(self) -> Text:
        """Empty, unless the game lacks the entry."""
        return "" if self._entry else _("not in this game")

    @property
    def source(self) -> Source | None:
        return self._entry.source if self._entry else None

    @cached_property
    def facts(self) -> Mapping[str, Fact]:
        """By key, in the order in which they are read."""
        finder, entry, owner = self._finder, self._entry, self._owner
        found = (
            *(finder.of_entry(self.section, entry, owner) if entry else ()),
            *(finder.of_holding(self.section, self.id, owner) if owner else ()),
        )
        return {it.key: it for it in found}

    def value(self, key: str) -> Text:
        """Empty if the card has no such fact."""
        return self.facts[key].value if key in self.facts else ""

    def phrases(self, *shown: str) -> list[Text]:
        """Of all its facts but those that the layout has `shown` elsewhere, or has no room for."""
        return [it.phrase for it in self.facts.values() if it.phrase and it.key not in shown]

    def figures(self, *shown: str) -> str:
        """The same phrases, in a line."""
        return strung(self.phrases(*shown), APART)

    @property
    def tags(self) -> str:
        """Empty if they are among its facts, as the types of its damage."""
        tags = self._entry.tags if self._entry and "tags" not in self.facts else ()
        return tag_names(self._finder.content, tags)

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        entry = self._entry
        return tuple(
            sentences(self._finder.content, entry) if isinstance(entry, EffectEntry) else ()
        )

    @property
    def rules(self) -> str:
        """All that it does and costs."""
        return strung((it.text for it in self.sentences), " ")

    @property
    def has_effect(self) -> bool:
        """An entry with none is played from its description."""
        return isinstance(self._entry, EffectEntry) and self._entry.effect is not None

    @property
    def gist(self) -> str:
        """Enough to play it, where room is short."""
        return strung([self.absence, "" if self.has_effect else self.description, self.rules], " ")

    @cached_property
    def mentions(self) -> tuple["Card", ...]:
        """The conditions that its effect names, so that it can be played alone."""
        return mentioned(self._finder, self._entry) if isinstance(self._entry, EffectEntry) else ()

    @cached_property
    def paragraphs(self) -> tuple[str, ...]:
        """The long text of a scenario, or of a part of the lore."""
        match self._entry:
            case entries.Lore() as entry if lore.RULES_TAG in entry.tags:
                return tuple(lore.rules_text(self._finder.content, entry))
            case entries.Lore(text=text) | entries.Scenario(text=text):
                return tuple(paragraphs(text))
        return ()

    @cached_property
    def results(self) -> tuple[TableResult, ...]:
        return tuple(
            TableResult(
                entries.row_results(row.low, row.high).replace("-", "–"),
                row.text,
                strung((it.text for it in sentences(self._finder.content, row)), " "),
                mentioned(self._finder, row),
            )
            for row in (self._entry.rows if isinstance(self._entry, entries.Table) else ())
        )

    @cached_property
    def lists(self) -> Mapping[str, tuple["Card", ...]]:
        """The entries that belong to it, by section: an NPC's gear, a school's spells."""
        finder, entry = self._finder, self._entry
        match entry:
            case entries.Profile():
                who = finder.embodied(self.section, entry)
                held = {"powers": who.powers, "weapons": who.weapons, "items": who.items}
                lists = {section: cards(finder, section, ids, who) for section, ids in held.items()}
                return {"skills": cards(finder, "skills", best_skills(who), who), **lists}
            case entries.School():
                spells = by_name(
                    it for it in finder.content.spells.values() if it.school == self.id
                )
                spells.sort(key=lambda it: it.tier)
                return {"spells": cards(finder, "spells", (it.id for it in spells))}
            case entries.Scenario():
                return {"npcs": cards(finder, "npcs", entry.npcs)}
        return {}


def cards(
    finder: FactFinder, section: str, ids: Iterable[str], owner: Character | None = None
) -> tuple[Card, ...]:
    """One for each id, with its number of copies."""
    return tuple(
        Card(finder, id, *finder.locate(section, id), owner, count)
        for id, count in Tally(ids).items()
    )


def mentioned(finder: FactFinder, *owners: EffectEntry | entries.Row) -> tuple[Card, ...]:
    return cards(finder, "conditions", (it.id for it in conditions_named(finder.content, *owners)))


def best_skills(who: Character) -> list[str]:
    """Best first. A skill of their own making is theirs even at +0."""
    return sorted({**who.skills, **who.invented}, key=lambda id: -who.skills.get(id, 0))
