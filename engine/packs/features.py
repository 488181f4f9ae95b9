"""Which parts of the language a game uses, so that the rules skip the others at no cost."""

from collections.abc import Mapping
from typing import NamedTuple

from dplus.packs.schema import entries
from dplus.packs.schema.entries import EffectEntry, Entry

# The order in which their lines run, at equal priority.
_SECTIONS = (
    entries.Weapon,
    entries.Trait,
    entries.Power,
    entries.Item,
    entries.Condition,
    entries.Counter,
    entries.CommonAction,
    entries.CommonEffect,
)


class Features(NamedTuple):
    # Such as "hit" and "ally roll".
    triggers: frozenset[str]
    # The counters, actions and effects whose triggers hold for everyone.
    common: tuple[EffectEntry, ...]
    grants: bool
    # Whether play can change what someone holds, and with it their sheet.
    reshapes: bool

    @staticmethod
    def rank(entry: EffectEntry) -> tuple[int, int, str]:
        """Lines run by priority, then by section and id."""
        section = next(at for at, it in enumerate(_SECTIONS) if isinstance(entry, it))
        return entry.priority, section, entry.id


def features_of(sections: Mapping[str, Mapping[str, Entry]]) -> Features:
    everything = [it for section in sections.values() for it in section.values()]
    programs = {effect.program for it in everything for _row, effect in entries.effects_of(it)}
    givers = [it for it in everything if getattr(it, "grants", None)]
    common = (it for id in ("counters", "actions", "effects") for it in sections[id].values())
    return Features(
        triggers=frozenset(word for it in programs for word in it.triggers),
        common=tuple(it for it in common if isinstance(it, EffectEntry) and it.effect),
        grants=bool(givers),
        reshapes=any(isinstance(it, entries.Item | entries.Condition) for it in givers),
    )
