"""One change to a new character, from the words of a flag or of an answer."""

from collections.abc import Iterable
from dataclasses import replace

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.base.names import fold, make_id
from dplus.packs.lookup import find, unknown
from dplus.packs.schema.values import (
    parse_die,
    parse_name,
    parse_number,
    resolve_characteristic,
    resolve_level,
    resolve_term,
    within,
)
from dplus.rules.character.character import Character, InventedSkill
from dplus.rules.character.holdings import known
from dplus.rules.character.state import Pools
from dplus.rules.character_file.resolving import identifier
from dplus.rules.creation.checking import creation_status
from dplus.rules.creation.draft_character import with_amount, with_entry
from dplus.rules.creation.references import invented_name_fault
from dplus.rules.game import Game


def with_die(game: Game, character: Character, id: str, typed: str) -> Character:
    die = parse_die(typed)
    character = with_amount(character, "characteristics", id, die.sides)
    return with_amount(character, "bonuses", id, die.bonus)


def with_skill(game: Game, character: Character, typed: str, level: str) -> Character:
    invented = (
        id for id, it in character.invented.items() if fold(typed) in (fold(id), fold(it.name))
    )
    id = next(invented, None) or _find_id(game, "skills", typed)
    return with_amount(character, "skills", id, resolve_level(level, game.content))


def with_invented(game: Game, character: Character, name: str, characteristic: str) -> Character:
    skill = InventedSkill(parse_name(name), resolve_characteristic(characteristic, game.content))
    if fault := invented_name_fault(game.content, make_id(name), skill.name):
        raise DplusError(fault)
    return replace(character, invented={**character.invented, make_id(name) or skill.name: skill})


def with_trade(game: Game, character: Character, pool: str, gain: str) -> Character:
    id = resolve_term(pool, Pools._fields, game.content, _("pool"))
    return with_amount(character, "trades", id, within(parse_number(gain), 0))


def with_belonging(game: Game, character: Character, section: str, typed: str) -> Character:
    """`section` is traits, powers, weapons or items."""
    return with_entry(character, section, _find_id(game, section, typed))


def without_rivals(game: Game, model: Character, typed: Iterable[str]) -> Character:
    """Where only one of a kind is allowed, a trait that is asked for replaces the archetype's."""
    content = game.content
    asked = known(content.traits, map(identifier(content, "traits"), typed))
    single = {it.id for it in content.trait_kinds.values() if it.most == 1}
    kinds = single & {it.kind for it in asked}
    kept = (it.id for it in known(content.traits, model.traits) if it.kind not in kinds)
    return replace(model, traits=tuple(kept))


def with_choice(game: Game, character: Character, question: str, typed: str) -> Character:
    asked = {it.id: it for it in creation_status(game, character).plan.choices}
    choices = (it for it in asked.values() if fold(question) in (fold(it.id), fold(str(it.label))))
    if (choice := next(choices, None)) is None:
        raise DplusError(unknown(_("question"), question, asked))
    for id, name in choice.options.items():
        if fold(typed) in (fold(id), fold(str(name))):
            return replace(character, choices={**character.choices, choice.id: id})
    raise DplusError(unknown(_("answer"), typed, choice.options))


def _find_id(game: Game, section: str, typed: str) -> str:
    entries = game.skills if section == "skills" else game.content.section(section)
    noun = game.content.schema[section].noun
    return find(entries, identifier(game.content, section)(typed), noun).id
