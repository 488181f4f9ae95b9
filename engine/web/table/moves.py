"""What a character can do at the click of a button."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from dplus.base.i18n import Text, _
from dplus.base.names import fold
from dplus.packs.entries import CHARACTERISTICS, Item, Power, Skill
from dplus.present.cards import Card
from dplus.present.presenter import Presenter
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
    card: Card | None = None
    # For a move that has no card.
    hint: Text = ""
    needs_target: bool = False


@dataclass(frozen=True)
class Repertoire:
    skills: list[Move]
    # The characteristics alone, then the skills that they lack.
    other_skills: list[Move]
    weapons: list[Move]
    spells: list[Move]
    belongings: list[Move]
    will: WillSpending


def repertoire(game: Game, seat: Seat) -> Repertoire:
    who, content = seat.character, game.content
    invented = Sheet(game, who).invented
    skills = sorted({**game.skills, **invented}.values(), key=lambda it: fold(str(it.name)))
    trained = sorted(
        (it for it in skills if it.id in who.skills), key=lambda it: -who.skills[it.id]
    )
    characteristics = (_characteristic(game, who, id) for id in CHARACTERISTICS)
    untrained = (it for it in skills if it.id not in who.skills and it.id not in content.schools)
    sheet = seat.sheet
    return Repertoire(
        [_skill(who, it) for it in trained],
        [*characteristics, *(_skill(who, it) for it in untrained)],
        [_weapon(game, who, it.id) for it in sheet.attacks if not it.absence],
        [*(_spell(game, it) for it in sheet.spells), *_improvisations(game, who)],
        [
            *(
                _belonging(game, "power", it, content.powers)
                for it in sheet.powers
                if not it.absence
            ),
            *(_belonging(game, "item", it, content.items) for it in sheet.items if not it.absence),
        ],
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


def _weapon(game: Game, who: Character, id: str) -> Move:
    # The card has no owner, since the button gives their bonus.
    card, bonus = (
        Presenter(game).card("weapons", id),
        who.skills.get(game.content.weapons[id].skill, 0),
    )
    return Move(f"weapon-{id}", card.name, "attack", {"weapon": id}, bonus=bonus, card=card)


def _spell(game: Game, card: Card) -> Move:
    aimed = needs_target(game.content, game.content.spells[card.id])
    return Move(
        f"spell-{card.id}", card.name, "cast", {"spell": card.id}, card=card, needs_target=aimed
    )


def _improvisations(game: Game, who: Character) -> Iterator[Move]:
    for school in known(game.content.schools, who.skills):
        name = _("Improvise: {school}", school=school.name)
        fields = {"spell": school.id, "improvised": "yes"}
        hint = _("at the difficulty chosen for skills")
        yield Move(f"school-{school.id}", name, "cast", fields, hint=hint)


def _belonging(game: Game, noun: str, card: Card, entries: Mapping[str, Power | Item]) -> Move:
    entry = entries[card.id]
    is_passive = entry.effect is not None and not entry.effect.program.has_body
    return Move(
        f"{noun}-{card.id}",
        card.title,
        None if is_passive else "use",
        {"what": card.id},
        card=card,
        needs_target=needs_target(game.content, entry),
    )
