"""What a character can do at the click of a button."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from dplus.base.i18n import Text, _, joined
from dplus.base.names import fold
from dplus.packs.entries import CHARACTERISTICS, Counter, Item, Power, Skill, Spell, Usable, Weapon
from dplus.publish.paper.model import Fact
from dplus.publish.paper.wording import (
    conditions_named,
    effect_words,
    explained,
    spell_cost,
    spell_facts,
    weapon_facts,
)
from dplus.rules import hooks
from dplus.rules.character import Character
from dplus.rules.game import Game
from dplus.rules.purposes import needs_target
from dplus.rules.sheet import Sheet, known
from dplus.rules.values import WillSpending
from dplus.web.table.seats import Seat


@dataclass(frozen=True)
class Move:
    """`fields` join those of the form. With no `action`, it is passive, and has no button."""

    key: str
    name: Text
    action: str | None
    fields: Mapping[str, str] = field(default_factory=dict)
    die: int | None = None
    bonus: int = 0
    detail: Text = ""
    effect: Text = ""
    # Each condition that the effect names, and what it does.
    conditions: Sequence[Fact] = ()
    needs_target: bool = False


@dataclass(frozen=True)
class Repertoire:
    skills: list[Move]
    # The characteristics alone, then the skills that they lack.
    other_skills: list[Move]
    weapons: list[Move]
    spells: list[Move]
    belongings: list[Move]
    # Those that they have moved, or that something of theirs draws on.
    counters: list[Counter]
    will: WillSpending


def repertoire(game: Game, seat: Seat) -> Repertoire:
    who, content = seat.character, game.content
    sheet = Sheet(game, who)
    skills = sorted({**game.skills, **sheet.invented}.values(), key=lambda it: fold(str(it.name)))
    trained = sorted(
        (it for it in skills if it.id in who.skills), key=lambda it: -who.skills[it.id]
    )
    characteristics = (_characteristic(game, who, id) for id in CHARACTERISTICS)
    untrained = (it for it in skills if it.id not in who.skills and it.id not in content.schools)
    weapons = known(content.weapons, (*who.weapons, game.rules["default_weapon"]))
    spells = [it for it in content.spells.values() if who.skills.get(it.school)]
    spells.sort(key=lambda it: it.tier)
    items = sheet.items(who.state.used_up)
    belongings: list[Power | Item] = [*sheet.powers, *known(content.items, items)]
    moved = dict(who.state.counters)
    used = {id for it in (*weapons, *spells, *belongings) for id in _counters_of(it)}
    return Repertoire(
        [_skill(who, it) for it in trained],
        [*characteristics, *(_skill(who, it) for it in untrained)],
        [_weapon(game, who, it) for it in weapons],
        [*(_spell(game, who, it) for it in spells), *_improvisations(game, who)],
        [_belonging(game, it, items.count(it.id)) for it in belongings],
        [it for id, it in content.counters.items() if id in used or id in moved],
        hooks.will_spending(game),
    )


def _characteristic(game: Game, who: Character, id: str) -> Move:
    die, bonus = who.characteristics.get(id), who.bonuses.get(id, 0)
    fields = {"skill": f"characteristics.{id}"}
    return Move(f"characteristic-{id}", game.term(id), "check", fields, die, bonus)


def _skill(who: Character, skill: Skill) -> Move:
    bonus = who.skills.get(skill.id, 0)
    # Without the skill, the die is for the edition to choose.
    die = who.characteristics.get(skill.characteristic) if bonus else None
    return Move(f"skill-{skill.id}", skill.name, "check", {"skill": skill.id}, die, bonus)


def _weapon(game: Game, who: Character, weapon: Weapon) -> Move:
    facts = weapon_facts(game.content, weapon)
    return Move(
        f"weapon-{weapon.id}",
        weapon.name,
        "attack",
        {"weapon": weapon.id},
        bonus=who.skills.get(weapon.skill, 0),
        detail=_details(game, weapon, game.skills[weapon.skill].name, *facts),
        effect=_effect(game, weapon),
        conditions=_conditions(game, weapon),
    )


def _spell(game: Game, who: Character, spell: Spell) -> Move:
    facts = spell_facts(game.content, spell, spell_cost(game, spell, who))
    return Move(
        f"spell-{spell.id}",
        spell.name,
        "cast",
        {"spell": spell.id},
        detail=_details(game, spell, *facts),
        effect=_effect(game, spell) or spell.description,
        conditions=_conditions(game, spell),
        needs_target=needs_target(game.content, spell),
    )


def _improvisations(game: Game, who: Character) -> Iterator[Move]:
    for school in known(game.content.schools, who.skills):
        name = _("Improvise: {school}", school=school.name)
        fields = {"spell": school.id, "improvised": "yes"}
        detail = _("at the difficulty chosen for skills")
        yield Move(f"school-{school.id}", name, "cast", fields, detail=detail)


def _belonging(game: Game, entry: Power | Item, count: int) -> Move:
    program = entry.effect.program if entry.effect else None
    is_passive = program is not None and not program.has_body
    return Move(
        f"{type(entry).__name__.lower()}-{entry.id}",
        joined([entry.name, f"× {count}"], " ") if count > 1 else entry.name,
        None if is_passive else "use",
        {"what": entry.id},
        detail=_details(game, entry),
        effect=_effect(game, entry) or entry.description,
        conditions=_conditions(game, entry),
        needs_target=needs_target(game.content, entry),
    )


def _details(game: Game, entry: Usable, *first: Text) -> Text:
    counters = game.content.counters
    costs = (joined([counters[id].name, f"−{it}"], " ") for id, it in entry.cost.items())
    details = (*first, *costs)
    return joined(details, " · ") if details else ""


def _effect(game: Game, entry: Usable) -> Text:
    sentences = effect_words(game.content, entry.effect)
    return joined(sentences, " ") if sentences else ""


def _conditions(game: Game, entry: Usable) -> list[Fact]:
    return explained(game.content, conditions_named(game.content, entry))


def _counters_of(entry: Usable) -> set[str]:
    named = entry.effect.program.references() if entry.effect else ()
    return {*entry.cost, *(id for section, id in named if section == "counters")}
