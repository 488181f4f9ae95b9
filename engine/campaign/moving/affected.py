"""Whom a change in the packs touches."""

from collections.abc import Iterator

from dplus.packs.content import Content
from dplus.packs.differences import Difference
from dplus.packs.schema.entries import Entry, effects_of
from dplus.packs.schema.sections import Section, namespace
from dplus.rules.character.boons import with_grants
from dplus.rules.character.character import Character
from dplus.rules.character.past import answer_ids, past, table_of

Key = tuple[str, str]


def relied_on(content: Content, character: Character) -> set[Key]:
    """What is on their sheet, the spells open to them, and all that those refer to in turn."""
    character = with_grants(content, character)
    state, rules = character.state, content.rules
    waiting: list[Key] = [
        *(("skills", id) for id in (*character.skills, str(rules["default_defence"]))),
        *(("powers", id) for id in character.powers),
        *(("traits", id) for id in character.traits),
        *(("trait_kinds", id) for id in content.trait_kinds if character.kind == "pc"),
        *((section, id) for section in ("actions", "effects") for id in content.section(section)),
        *(("weapons", id) for id in character.weapons or (str(rules["default_weapon"]),)),
        *(("items", id) for id in character.items),
        *(("questions", id) for id in content.questions if character.kind == "pc"),
        *(("answers", id) for id in answer_ids(past(content, character))),
        *(("tables", it.id) for id in character.rolls if (it := table_of(content, id))),
        *(("conditions", it.id) for it in state.conditions),
        *(("counters", id) for id, _value in state.counters),
        *(("spells", id) for id, it in content.spells.items() if it.school in character.skills),
    ]
    found: set[Key] = set()
    while waiting:
        section, id = waiting.pop()
        for name in namespace(content.schema.played_as(section)):
            entry = content.section(name).get(id)
            if entry and (name, id) not in found:
                home = content.schema[content.home(name, id)]
                found |= {(name, id), (home.id, id), ("sections", home.id)}
                found |= {("fields", it.name) for it in home.extra}
                waiting += _references(home, entry)
    return found


def touches(difference: Difference, before: set[Key], after: set[Key]) -> bool:
    """`before` and `after` are what one character relies on under each version."""
    return difference.section == "rules" or (difference.section, difference.id) in before | after


def _references(section: Section, entry: Entry) -> Iterator[Key]:
    # Neither a bonus to a skill that they lack, nor a spell that is named, makes its skill theirs.
    for _row, effect in effects_of(entry):
        yield from (key for key in effect.program.references() if key[0] != "skills")
    # Nor does a trait make theirs those that it excludes.
    yield from (key for key in section.references(entry) if key[0] not in ("schools", "traits"))
