"""From the builder's form to a character. What the form does not show is kept from `base`."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import count, takewhile
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.base.names import make_id
from dplus.packs.entries import CHARACTERISTICS
from dplus.packs.lookup import find
from dplus.packs.sections import NOUNS
from dplus.rules.character import Character, InventedSkill, from_profile
from dplus.rules.character_file import character_toml
from dplus.rules.game import Game
from dplus.rules.gm.base import checked
from dplus.rules.gm.gear import MOST_GIVEN
from dplus.rules.state import State
from dplus.web.forms import Fields


class Invention(NamedTuple):
    """A row of the form. Blank ones stay, so that no row moves while it is typed in."""

    id: str = ""
    name: str = ""
    characteristic: str = CHARACTERISTICS[0]
    bonus: int = 0


def modelled(game: Game, model: str) -> Character:
    """`model` is "archetypes.ID", "npcs.ID", or blank."""
    if not model:
        return game.blank_character()
    section = "npcs" if model.startswith("npcs.") else "archetypes"
    profile = find(getattr(game.content, section), model.partition(".")[2], NOUNS[section])
    return from_profile(profile, "npc" if section == "npcs" else "pc", game.blank_character())


def fingerprint(character: Character) -> str:
    """Of what an edit would overwrite. Wounds are not among it."""
    text = character_toml(replace(character, state=State()))
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def bought(character: Character) -> set[str]:
    """The skills and dice that XP has raised. Changing them would break the record."""
    return {it.id for it in character.advances if it.kind != "bonus"}


def inventions_of(character: Character) -> list[Invention]:
    return [
        Invention(id, it.name, it.characteristic, character.skills.get(id, 0))
        for id, it in character.invented.items()
    ]


def typed_inventions(form: Fields) -> list[Invention]:
    sent = {name for name, _value in form.items}
    rows = takewhile(lambda it: f"{it}.name" in sent, (f"invented.{at}" for at in count()))
    return [
        Invention(
            form.text(f"{row}.id"),
            form.text(f"{row}.name"),
            form.text(f"{row}.characteristic"),
            form.number(f"{row}.bonus"),
        )
        for row in rows
    ]


def drafted(game: Game, base: Character, form: Fields) -> Character:
    is_npc = form.text("kind") == "npc"
    invented, skills = {}, _amounts(form, "skills")
    for id, skill, bonus in _invented(base, form):
        if id in invented:
            raise DplusError(_("{id} is given twice. Keep one.", id=skill.name))
        invented[id] = skill
        # One that duplicates a skill of the game is reported, and must not raise that skill.
        if bonus and (id not in game.skills or id in base.invented):
            skills[id] = bonus
    life, will = (form.number(it) if is_npc and form.text(it) else None for it in ("life", "will"))
    weapons = _chosen(form, "weapons", base.weapons)
    return replace(
        base,
        name=form.text("name"),
        kind="npc" if is_npc else "pc",
        description=_lines(form, "description", base.description),
        notes=_lines(form, "notes", base.notes),
        characteristics=_amounts(form, "characteristics"),
        skills={id: skills[id] for id in (*base.skills, *skills) if id in skills},
        invented=invented,
        trades=_amounts(form, "trades"),
        choices={id: form.text(f"choices.{id}") for id in _keys(form, "choices")},
        powers=_chosen(form, "powers", base.powers),
        weapons=tuple(sorted(weapons, key=lambda id: id != form.text("in_hand"))),
        items=_items(form, base.items),
        life=life,
        will=will,
    )


def _keys(form: Fields, field: str) -> list[str]:
    named = (name.partition(".") for name, value in form.items if value)
    return [id for head, _dot, id in named if head == field and id]


def _amounts(form: Fields, field: str) -> dict[str, int]:
    return {id: amount for id in _keys(form, field) if (amount := form.number(f"{field}.{id}"))}


def _lines(form: Fields, field: str, had: str) -> str:
    typed = form.text(field).replace("\r\n", "\n")
    return had if typed == had.replace("\r\n", "\n").strip() else typed


def _chosen(form: Fields, field: str, had: tuple[str, ...]) -> tuple[str, ...]:
    """Those that they had keep their order."""
    ticked = dict.fromkeys(form.texts(field))
    return (*(id for id in had if id in ticked), *(id for id in ticked if id not in had))


def _items(form: Fields, had: tuple[str, ...]) -> tuple[str, ...]:
    items: list[str] = []
    for id in dict.fromkeys(_chosen(form, "items", had)):
        most = max(MOST_GIVEN, had.count(id))
        items += [id] * checked(form.number(f"count.{id}", had.count(id) or 1), 1, most)
    return had if sorted(items) == sorted(had) else tuple(items)


def _invented(base: Character, form: Fields) -> Iterator[tuple[str, InventedSkill, int]]:
    for id, name, characteristic, bonus in typed_inventions(form):
        if name and (old := base.invented.get(id)):
            yield id, replace(old, name=name, characteristic=characteristic), bonus
        elif name:
            yield make_id(name) or name, InventedSkill(name, characteristic), bonus
