"""The odds that an upgrade moves. Everyone is taken rested and unhurt."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from fractions import Fraction
from typing import Any

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.campaign.moving.affected import Key, relied_on
from dplus.campaign.moving.conversion_report import DAMAGE, Conversion, Question, Shift
from dplus.campaign.moving.sheet_capacity import Places
from dplus.odds.action_odds import Odds, odds_of
from dplus.odds.duels import duel
from dplus.packs.schema.entries import Weapon
from dplus.rules.actions.base import Action
from dplus.rules.actions.checks import Check
from dplus.rules.actions.combat import Attack
from dplus.rules.actions.magic import Cast
from dplus.rules.character.character import Character
from dplus.rules.character.sheet import Sheet
from dplus.rules.character.state import State
from dplus.rules.game import Game
from dplus.rules.roster import Roster

# Paths through the dice. A question that needs more is named as left out, not estimated.
_BUDGET = 20_000
# A duel between deep pools of life takes a second or so.
_MOST_DUELS = 3
_NOTICEABLE = 0.0005
_HERO, _FOE, _VS = "hero", "foe", "medium"
Figures = dict[tuple[Question, str], tuple[Text, float | None]]


def shifts(touched: Sequence[Conversion], old: Game, new: Game, changed: Set[Key]) -> list[Shift]:
    """`changed` holds the entries and rules that play differently."""
    found: list[Shift] = []
    asked: list[tuple[Character, list[Shift]]] = []
    duels = iter(range(_MOST_DUELS))
    for it in sorted(touched, key=lambda it: it.before.kind == "npc"):
        sheet = _fresh(it.before, _HERO)
        # Three bandits are one question.
        moved = next((same for other, same in asked if other == sheet), None)
        if moved is None:
            asked.append((sheet, moved := list(_shifts(it, old, new, changed, duels))))
        found += [replace(shift, who=it.name) for shift in moved]
    return found


def _shifts(
    conversion: Conversion, old: Game, new: Game, changed: Set[Key], duels: Iterator[int]
) -> Iterator[Shift]:
    skills = {
        it.before.id: it.after.id if it.after else it.before.id
        for it in conversion.fates
        if it.section == "skills" and not it.was_dormant
    }
    trained = Sheet(old, conversion.before).skills
    for id in [id for id in trained if id not in skills]:
        skills[id] = Places(new, conversion.after).follow("skills", id) or id
    spells = {
        id: new.content.renamed.get(f"spells.{id}", id)
        for id, spell in old.content.spells.items()
        if spell.school in trained
    }
    weapon = _sparring_weapon(old, conversion.before, changed)
    was, now = _Bout(old, conversion.before, weapon), _Bout(new, conversion.after, weapon)
    before = was.figures({id: id for id in skills}, {id: id for id in spells})
    after = now.figures(skills, spells)
    # A duel costs far more than all the rest.
    if was.exchange != now.exchange or _may_change_a_fight(conversion, old, new, changed):
        label: Text = _("winning a duel with the sparring partner")
        first = None if next(duels, None) is None else was.duel()
        before["duel", ""] = label, first
        after["duel", ""] = label, None if first is None else now.duel()
    for key, (label, figure) in after.items():
        if key in before:
            first = before[key][1]
            if first is None or figure is None or abs(figure - first) >= _NOTICEABLE:
                yield Shift(conversion.name, key[0], label, first, figure)


def _may_change_a_fight(conversion: Conversion, old: Game, new: Game, changed: Set[Key]) -> bool:
    """In a way that one exchange of blows would not show."""
    if [it.source.code for it in old.content.packs] != [it.source.code for it in new.content.packs]:
        return True
    # Spells are not cast in a duel, and named difficulties play no part in one.
    in_play = relied_on(old.content, replace(conversion.before, skills={}))
    return any(
        (section, id) in in_play or (section == "rules" and id != "difficulties")
        for section, id in changed
    )


def _sparring_weapon(game: Game, hero: Character, changed: Set[Key]) -> str | None:
    """A plain one that the upgrade leaves alone, as near as may be to the hero's in damage."""
    content = game.content

    def strength(weapon: Weapon) -> int:
        return (content.damage[weapon.damage].dice.maximum or 0) * weapon.magnitude

    plain = [
        it
        for it in content.weapons.values()
        if not (it.effect or it.cost)
        and not changed & {("weapons", it.id), ("skills", it.skill), ("damage", it.damage)}
    ]
    theirs = next(map(strength, Sheet(game, hero).weapons), 0)
    nearest = min(plain, key=lambda it: (abs(strength(it) - theirs), it.id), default=None)
    return nearest.id if nearest else None


class _Bout:
    """One character under one version, facing a partner with their dice and good skills."""

    def __init__(self, game: Game, character: Character, weapon: str | None) -> None:
        rules, levels = game.rules, sorted(game.rules["levels"].values())
        wielded = game.content.weapons[weapon or rules["default_weapon"]]
        self._game, self._hero = game, _fresh(character, _HERO)
        foe = replace(
            game.blank_character(_FOE),
            kind="npc",
            characteristics=character.characteristics,
            skills=dict.fromkeys(
                (wielded.skill, rules["default_defence"]), levels[len(levels) // 2]
            ),
            weapons=(wielded.id,),
        )
        self._table = Roster(game, [self._hero, foe])
        self._attack = self._odds(Attack(_HERO, _FOE))
        blows = (self._attack, self._odds(Attack(_FOE, _HERO)))
        self.exchange = game.pools(self._hero), [it and it.life_lost for it in blows]

    def figures(self, skills: Mapping[str, str], spells: Mapping[str, str]) -> Figures:
        """Keyed by the old ids. A question that the game refuses has no figure."""
        game, figures = self._game, Figures()

        def note(key: tuple[Question, str], label: Text, found: Odds | None) -> None:
            if found:
                figure = _life_taken(found) if key[0] in DAMAGE else found.success or 0
                figures[key] = label, float(figure) if found.method == "exact" else None

        for was, id in skills.items():
            if skill := game.skills.get(id) or self._hero.invented.get(id):
                label = _(
                    "{skill} against {difficulty}", skill=skill.name, difficulty=game.term(_VS)
                )
                note(("check", was), label, self._odds(Check(_HERO, id, _VS)))
        for was, id in spells.items():
            if spell := game.content.spells.get(id):
                cast = self._odds(Cast(_HERO, id, _FOE))
                note(("cast", was), _("casting {spell}", spell=spell.name), cast)
                note(("cast_damage", was), _("mean damage of {spell}", spell=spell.name), cast)
        note(("hit", ""), _("hitting the sparring partner"), self._attack)
        note(("damage", ""), _("mean damage of an attack"), self._attack)
        return figures

    def duel(self) -> float | None:
        try:
            fought = duel(self._table, _HERO, _FOE, budget=_BUDGET, runs=1, workers=1)
        except DplusError:
            return None
        return fought.first if fought.method == "exact" else None

    def _odds(self, action: Action[Any]) -> Odds | None:
        try:
            return odds_of(self._table, action, budget=_BUDGET, runs=1)
        except DplusError:
            return None


def _life_taken(found: Odds) -> Fraction:
    if found.mean is not None:
        return found.mean
    return sum((lost * it for lost, it in found.life_lost.get(_FOE, {}).items()), Fraction(0))


def _fresh(character: Character, name: str) -> Character:
    return replace(character, name=name, state=State())
