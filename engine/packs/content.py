"""All the packs of one game, resolved into one body of content."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from dplus.base.errors import DplusError
from dplus.base.i18n import Localized
from dplus.packs.features import Features, features_of
from dplus.packs.schema import entries
from dplus.packs.schema.sections import BUILT_IN, Schema
from dplus.packs.sources.source import PackSource

PackKind = Literal["universe", "house_rule", "ruleset"]


@dataclass(frozen=True)
class Setting:
    """What a table has chosen to play. With no ruleset, the universe's default applies."""

    universe: str
    ruleset: str | None = None
    house_rules: tuple[str, ...] = ()
    # Option id, or "id.key" for one key of a table, to a value or to the text typed for it.
    options: Mapping[str, entries.OptionValue] = field(default_factory=dict)


class Misfit(DplusError):
    """The packs of a setting do not go together, though each may be sound."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Pack:
    """What a pack says of itself."""

    id: str
    name: Localized
    version: str
    kind: PackKind
    language: str
    description: Localized
    authors: tuple[str, ...]
    license: str
    accent: str | None
    rulesets: tuple[str, ...]
    extends: Mapping[str, str]
    source: PackSource


@dataclass(frozen=True, eq=False, kw_only=True)
class Content:
    """`packs` is in the order of hooks: core, edition, universes from base to leaf, house rules."""

    packs: tuple[Pack, ...]
    universe: Pack
    ruleset: Pack
    house_rules: tuple[Pack, ...]
    # The value in force of every option.
    rules: Mapping[str, entries.OptionValue]
    # "section.old" to today's id, with chains of renames followed.
    renamed: Mapping[str, str]
    schema: Schema

    skills: Mapping[str, entries.Skill]
    schools: Mapping[str, entries.School]
    spells: Mapping[str, entries.Spell]
    powers: Mapping[str, entries.Power]
    traits: Mapping[str, entries.Trait]
    trait_kinds: Mapping[str, entries.TraitKind]
    actions: Mapping[str, entries.CommonAction]
    effects: Mapping[str, entries.CommonEffect]
    damage: Mapping[str, entries.DamageClass]
    weapons: Mapping[str, entries.Weapon]
    items: Mapping[str, entries.Item]
    conditions: Mapping[str, entries.Condition]
    counters: Mapping[str, entries.Counter]
    tables: Mapping[str, entries.Table]
    npcs: Mapping[str, entries.Profile]
    archetypes: Mapping[str, entries.Profile]
    options: Mapping[str, entries.Option]
    verbs: Mapping[str, entries.Verb]
    # Names for the game's own words: pools, characteristics, levels, difficulties.
    terms: Mapping[str, entries.Entry]
    concepts: Mapping[str, entries.Entry]
    lore: Mapping[str, entries.Lore]
    scenarios: Mapping[str, entries.Scenario]
    # The sections that the schema adds to the built-in ones.
    extra: Mapping[str, Mapping[str, entries.Entry]]

    @cached_property
    def features(self) -> Features:
        return features_of({id: self.section(id) for id in self.schema})

    def section(self, id: str) -> Mapping[str, entries.Entry]:
        """The entries of a section. It has none if only another game's schema has it."""
        return getattr(self, id) if id in BUILT_IN else self.extra.get(id, {})

    def all_entries(self) -> Iterator[tuple[str, entries.Entry]]:
        """Each with its section."""
        return ((id, entry) for id in self.schema for entry in self.section(id).values())


def game_ids(content: Content) -> dict[str, object]:
    """As a character's file and the commands' JSON name a game."""
    return {
        "universe": content.universe.id,
        "ruleset": content.ruleset.id,
        "house_rules": [pack.id for pack in content.house_rules],
    }


def section_attributes(sections: Mapping[str, Mapping[str, entries.Entry]]) -> dict[str, Any]:
    """Every section's entries, as `Content` takes them."""
    extra = {id: it for id, it in sections.items() if id not in BUILT_IN}
    return {id: sections[id] for id in BUILT_IN} | {"extra": extra}
