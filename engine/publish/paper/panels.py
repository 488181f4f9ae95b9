"""The tables of a character sheet: their columns, and one character's rows."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dplus.base.i18n import Text, _
from dplus.packs.entries import CHARACTERISTICS, EffectEntry
from dplus.publish.belongings import (
    kept_counters,
    known_spells,
    listed_skills,
    mentioned_conditions,
)
from dplus.publish.paper import probes, wording
from dplus.publish.paper.model import Column, Row
from dplus.publish.paper.typography import signed, strung
from dplus.rules.character_file.layout import die_text
from dplus.rules.game import Game
from dplus.rules.landing import counter_value
from dplus.rules.narration import duration
from dplus.rules.sheet import Sheet

_ELSEWHERE = _("not in this game")
_MOST_TICKS = 6


class Panel(NamedTuple):
    title: Text
    columns: Sequence[Column]
    rows: Callable[[Sheet], Iterable[Row]]
    # The lines to write on in a blank sheet, and in a filled one.
    blank: int
    spare: int = 0
    # It holds rules, not the character, so it is the first to make room.
    is_reminder: bool = False


def panels(game: Game) -> list[Panel]:
    """Those for which this game has nothing get no lines."""
    content = game.content
    name, will = _("Name"), game.term("will")

    def columns(*others: tuple[Text, float]) -> list[Column]:
        return [Column(name, 4), *(Column(title, share, "center") for title, share in others)]

    def lines(count: int, entries: Mapping[str, object]) -> int:
        return count if entries else 0

    skills = columns((_("Bonus"), 1.3), (_("Die"), 2.8), (_("Roll"), 1.7))
    weapons = columns((_("Skill"), 3.6), (_("Damage"), 1.9))
    spells = columns((_("Tier"), 1), (_("Against"), 2.4), (will, 1))
    counters = columns((_("Left"), 2.6), (_("Resets"), 2.8))
    return [
        Panel(_("Skills"), skills, _skills, 9, 2),
        Panel(_("Weapons"), weapons, _weapons, 4, 1),
        Panel(_("Items"), [Column("", 1)], _items, 5, 2),
        Panel(_("Powers"), columns((_("Tier"), 1)), _powers, lines(3, content.powers)),
        Panel(_("Spells"), spells, _spells, lines(5, content.spells)),
        Panel(_("Counters"), counters, _counters, lines(3, content.counters)),
        Panel(
            _("Conditions"),
            columns((_("Duration"), 3)),
            _conditions,
            lines(3, content.conditions),
            lines(2, content.conditions),
        ),
        Panel(_("Conditions mentioned"), [Column("", 1)], _mentioned, 0, is_reminder=True),
        Panel(_("Dormant"), columns((_("From"), 3)), _dormant, 0),
    ]


def _skills(sheet: Sheet) -> Iterator[Row]:
    game, character = sheet.game, sheet.character
    for id, bonus in listed_skills(character).items():
        skill = sheet.invented.get(id) or game.skills.get(id)
        if skill is None or skill.characteristic not in CHARACTERISTICS:
            yield Row([skill.name if skill else id, signed(bonus), "" if skill else _ELSEWHERE, ""])
            continue
        used = skill.characteristic
        total = signed(bonus + character.bonuses.get(used, 0))
        die = f"{game.term(used)} {die_text(character, used)}"
        yield Row([skill.name, signed(bonus), die, f"D{character.characteristics[used]}{total}"])


def _weapons(sheet: Sheet) -> Iterator[Row]:
    content, character = sheet.game.content, sheet.character
    ids = (*character.weapons, *{sheet.game.rules["default_weapon"]} - set(character.weapons))
    for id, name in wording.counted(ids, content.weapons):
        if (weapon := content.weapons.get(id)) is None:
            yield Row([name, _ELSEWHERE, ""])
            continue
        skill, bonus = wording.skill_name(content, weapon.skill), character.skills.get(weapon.skill)
        used = f"{skill} {signed(bonus)}" if bonus else _("{skill}, untrained", skill=skill)
        kind = strung([content.damage[weapon.damage].name, wording.damage_types(content, weapon)])
        cells = [name, used, wording.weapon_damage(content, weapon)]
        yield Row(cells, strung([f"{kind}.", wording.rules_of(content, weapon)], " "))


def _does(sheet: Sheet, entry: EffectEntry | None) -> Text:
    return wording.gist(sheet.game.content, entry) if entry else _ELSEWHERE


def _items(sheet: Sheet) -> Iterator[Row]:
    items = sheet.game.content.items
    for id, name in wording.counted(sheet.items(sheet.character.state.used_up), items):
        yield Row([name], _does(sheet, items.get(id)))


def _powers(sheet: Sheet) -> Iterator[Row]:
    powers = sheet.game.content.powers
    for id, name in wording.counted(sheet.character.powers, powers):
        power = powers.get(id)
        yield Row([name, str(power.tier) if power else ""], _does(sheet, power))


def _spells(sheet: Sheet) -> Iterator[Row]:
    content, character = sheet.game.content, sheet.character
    spells = known_spells(sheet)
    several = len({it.school for it in spells}) > 1
    for spell in spells:
        name = f"{spell.name} ({content.schools[spell.school].name})" if several else spell.name
        cost = probes.spell_cost(sheet.game, character, spell)
        cells = [name, str(spell.tier), wording.spell_target(content, spell), str(cost)]
        yield Row(cells, _does(sheet, spell))


def _counters(sheet: Sheet) -> Iterator[Row]:
    stored = sheet.character.state.counters
    for counter in kept_counters(sheet):
        value, most = counter_value(sheet, stored, counter.id), counter.maximum
        left = str(value) if most is None else f"{value} / {most}"
        if most is not None and 0 <= value <= most <= _MOST_TICKS:
            left = "☒" * (most - value) + "☐" * value
        yield Row([counter.name, left, wording.reset_of(counter)])


def _conditions(sheet: Sheet) -> Iterator[Row]:
    for active in sheet.character.state.conditions:
        condition = sheet.game.content.conditions.get(active.id)
        name = condition.name if condition else active.id
        yield Row([name, duration(active)], _does(sheet, condition))


def _mentioned(sheet: Sheet) -> Iterator[Row]:
    return (Row([it.name], _does(sheet, it)) for it in mentioned_conditions(sheet))


def _dormant(sheet: Sheet) -> Iterator[Row]:
    homes = wording.home_names(sheet.game.content, sheet.character)
    for entry in sheet.character.dormant:
        yield Row([strung([entry.label, entry.detail], " "), homes.get(entry.home, "")])
