"""The odds that an upgrade moves. Everyone is taken rested and unhurt."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.campaign.moving.fates import Conversion
from dplus.odds.duels import duel
from dplus.odds.questions import Odds, odds
from dplus.rules.actions.checks import Check
from dplus.rules.actions.combat import Attack
from dplus.rules.actions.magic import Cast
from dplus.rules.character import Character
from dplus.rules.game import Game
from dplus.rules.roster import Roster
from dplus.rules.state import State

Question = Literal["check", "cast", "cast_damage", "hit", "damage", "duel"]
# Paths through the dice. A question that needs more is named as left out, not estimated.
_BUDGET = 20_000
_NOTICEABLE = 0.0005
_HERO, _FOE = "hero", "foe"
Figures = dict[tuple[Question, str], tuple[Text, float | None]]


@dataclass(frozen=True)
class Shift:
    """Chances from 0 to 1, or mean damage. None where it is too long to work out, or refused."""

    who: str
    question: Question
    label: Text
    before: float | None
    after: float | None

    @property
    def is_chance(self) -> bool:
        return self.question not in ("damage", "cast_damage")

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "label": str(self.label)}


def shifts(touched: Sequence[Conversion], old: Game, new: Game) -> list[Shift]:
    found: list[Shift] = []
    known: list[tuple[Character, list[Shift]]] = []
    for it in touched:
        sheet = _fresh(it.before, _HERO)
        # Three bandits are one question.
        moved = next((same for other, same in known if other == sheet), None)
        if moved is None:
            known.append((sheet, moved := list(_shifts(it, old, new))))
        found += [replace(shift, who=it.name) for shift in moved]
    return found


def _shifts(conversion: Conversion, old: Game, new: Game) -> Iterator[Shift]:
    skills = {
        it.before.id: it.after.id if it.after else it.before.id
        for it in conversion.fates
        if it.section == "skills" and not it.was_dormant
    }
    spells = {
        id: new.content.renamed.get(f"spells.{id}", id)
        for id, spell in old.content.spells.items()
        if spell.school in conversion.before.skills
    }
    before = _figures(old, conversion.before, {id: id for id in skills}, {id: id for id in spells})
    after = _figures(new, conversion.after, skills, spells)
    for key, (label, now) in after.items():
        if key in before:
            was = before[key][1]
            if was is None or now is None or abs(now - was) >= _NOTICEABLE:
                yield Shift(conversion.name, key[0], label, was, now)


def _figures(
    game: Game, character: Character, skills: dict[str, str], spells: dict[str, str]
) -> Figures:
    """Keyed by the old ids. A question that the game refuses has no figure."""
    hero = _fresh(character, _HERO)
    table = partial(Roster, game, [hero, _sparring_partner(game, hero)])
    difficulties = sorted(game.rules["difficulties"].items(), key=lambda it: it[1])
    difficulty = "medium" if "medium" in dict(difficulties) else difficulties[0][0]
    figures: Figures = {}

    def ask(action: Any, *questions: tuple[Question, str, Text, Callable[[Odds], Any]]) -> None:
        try:
            found = odds(table(), action, budget=_BUDGET, runs=1)
        except DplusError:
            return
        for question, id, label, read in questions:
            figures[question, id] = label, float(read(found)) if found.method == "exact" else None

    for was, id in skills.items():
        if skill := game.skills.get(id) or hero.invented.get(id):
            label = _(
                "{skill} against {difficulty}", skill=skill.name, difficulty=game.term(difficulty)
            )
            ask(Check(_HERO, id, difficulty), ("check", was, label, _success))
    for was, id in spells.items():
        if spell := game.content.spells.get(id):
            ask(
                Cast(_HERO, id, _FOE),
                ("cast", was, _("casting {spell}", spell=spell.name), _success),
                ("cast_damage", was, _("mean damage of {spell}", spell=spell.name), _life_taken),
            )
    ask(
        Attack(_HERO, _FOE),
        ("hit", "", _("hitting the sparring partner"), _success),
        ("damage", "", _("mean damage of an attack"), lambda found: found.mean or 0),
    )
    with suppress(DplusError):
        fought = duel(table(), _HERO, _FOE, budget=_BUDGET, runs=1, workers=1)
        exact = fought.first if fought.method == "exact" else None
        figures["duel", ""] = _("winning a duel with the sparring partner"), exact
    return figures


def _success(found: Odds) -> Any:
    return found.success or 0


def _life_taken(found: Odds) -> Any:
    return sum(lost * chance for lost, chance in found.life_lost.get(_FOE, {}).items())


def _fresh(character: Character, name: str) -> Character:
    return replace(character, name=name, state=State())


def _sparring_partner(game: Game, hero: Character) -> Character:
    """The same under both versions: their dice, and good at the default attack and defence."""
    rules, levels = game.rules, sorted(game.rules["levels"].values())
    skills = (game.content.weapons[rules["default_weapon"]].skill, rules["default_defence"])
    return replace(
        game.blank_character(_FOE),
        kind="npc",
        characteristics=hero.characteristics,
        skills=dict.fromkeys(skills, levels[len(levels) // 2]),
    )
