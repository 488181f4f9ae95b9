"""What a character holds, and what that grants them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import TypeVar

from dplus.packs.content import Content
from dplus.packs.schema.entries import Condition, EffectEntry, Grants, Item, Power, Profile, Trait
from dplus.rules.character.character import Character
from dplus.rules.character.past import Episode, past
from dplus.rules.character.traits import held_traits

Known = TypeVar("Known")
Granting = Episode | Trait | Power | Item | Condition

NOTHING = Grants()


def known(entries: Mapping[str, Known], ids: Iterable[str]) -> tuple[Known, ...]:
    """An id that the game lacks stays on the character, and plays no part."""
    return tuple(entries[id] for id in dict.fromkeys(ids) if id in entries)


def made_from(content: Content, character: Character) -> tuple[str, Profile] | None:
    """Their NPC or their archetype, with its section. It may have been renamed since."""
    sections = ("npcs", "archetypes") if character.kind == "npc" else ("archetypes", "npcs")
    for section in sections if character.profile else ():
        id = content.renamed.get(f"{section}.{character.profile}", character.profile)
        if isinstance(profile := content.section(section).get(id), Profile):
            return section, profile
    return None


def with_default_dice(content: Content, character: Character) -> Character:
    """A further characteristic is only stored once it is given or raised."""
    if not content.characteristics:
        return character
    own = character.characteristics
    further = {id: own.get(id, it.default) for id, it in content.characteristics.items()}
    others = {id: sides for id, sides in own.items() if id not in further}
    return character._replace(characteristics=others | further)


def with_own_die(content: Content, character: Character, id: str) -> Character:
    """That die is stored from now on, since a bonus is written with it: D6+1."""
    sides = with_default_dice(content, character).characteristics[id]
    return character._replace(characteristics={**character.characteristics, id: sides})


def carried(character: Character, section: str) -> tuple[str, ...]:
    """Their weapons or their items, after what play has given and taken."""
    state = character.state
    ids = list(getattr(character, section))
    moved = [(id, count) for of, id, count in state.gear if of == section]
    for id, count in moved + [(id, -1) for id in state.used_up if section == "items"]:
        ids += [id] * count
        for _one in range(min(-count, ids.count(id))):
            ids.remove(id)
    return tuple(ids)


def granted(content: Content, character: Character) -> Grants:
    """All their grants as one. Of two dice, that of the entry whose lines run later holds."""
    if not content.features.grants:
        return NOTHING
    each = [it.grants for it in givers(content, character) if it.grants]
    skills: Counter[str] = Counter()
    for it in each:
        skills.update(it.skills)
    return Grants(
        life=sum(it.life for it in each),
        will=sum(it.will for it in each),
        tags=tuple(tag for it in each for tag in it.tags),
        skills=skills,
        weapons=tuple(id for it in each for id in it.weapons),
        powers=tuple(id for it in each for id in it.powers),
        characteristics={id: die for it in each for id, die in it.characteristics.items()},
    )


def givers(content: Content, character: Character) -> list[Granting]:
    """Their past, then their entries in the order of their lines.

    Two of one item count once. A granted power grants in turn.
    """
    episodes = past(content, character)
    found: list[Trait | Power | Item | Condition] = [
        *known(content.traits, held_traits(content, character)),
        *known(content.powers, character.powers),
        *known(content.items, carried(character, "items")),
        *known(content.conditions, (it.id for it in character.state.conditions)),
    ]
    everyone: Iterable[Granting] = chain(episodes, found)
    for giver in everyone:
        more = known(content.powers, giver.grants.powers if giver.grants else ())
        found += [it for it in more if it not in found]
    return [*episodes, *sorted(found, key=content.features.rank)]


def answers(entry: EffectEntry, trigger: str) -> bool:
    return entry.effect is not None and trigger in entry.effect.program.triggers
