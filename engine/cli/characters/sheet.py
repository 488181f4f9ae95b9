"""A character's sheet in the terminal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text as Styled

from dplus.base.i18n import Text, _, joined
from dplus.cli.terminal import plain
from dplus.packs.entries import CHARACTERISTICS, EffectEntry, Item, Spell, Usable, Weapon
from dplus.packs.pack_names import pack_name
from dplus.packs.sections import KINDS, NOUNS
from dplus.publish.belongings import (
    kept_counters,
    known_spells,
    listed_skills,
    mentioned_conditions,
)
from dplus.publish.paper import wording
from dplus.publish.paper.model import APART
from dplus.rules.character import Character
from dplus.rules.character_file.layout import die_text
from dplus.rules.game import Game
from dplus.rules.landing import counter_value
from dplus.rules.narration import STATUSES, duration
from dplus.rules.sheet import Sheet
from dplus.rules.state import ActiveCondition

Row = Sequence[Text]
_WIDTH = 100
_GAUGE = 20
PART_NOUNS: dict[str, Text] = NOUNS | {
    "choices": _("choice"),
    "trades": _("trade"),
    "house_rules": KINDS["house_rule"],
}


def show_sheet(console: Console, game: Game, character: Character) -> None:
    sheet = Sheet(game, character)
    content, width = game.content, min(console.width, _WIDTH)
    packs = (content.universe, content.ruleset, *content.house_rules)
    about: list[Text] = [_("NPC")] * (character.kind == "npc")
    console.print(Rule(plain(character.name, "bold"), align="left", style="cyan"), width=width)
    console.print(plain(joined([*about, *(it.name for it in packs)], APART), "dim"), width=width)
    if origin := character.origin:
        universe, ruleset = (pack_name(it, content) for it in (origin.universe, origin.ruleset))
        made = _("Made in {universe} ({ruleset})", universe=universe, ruleset=ruleset)
        console.print(plain(made, "dim"), width=width)
    if character.description:
        console.print(plain(character.description, "italic"), width=width)
    console.print()
    console.print(_vitals(sheet), width=width)
    for label, value in wording.sheet_facts(game, character):
        console.print(plain(label) + plain(f"  {value}", "bold"), width=width)
    state = sheet.starting_state()
    mentioned = [(it.name, wording.gist(content, it)) for it in mentioned_conditions(sheet)]
    parts: list[tuple[Text, Iterable[Row]]] = [
        (_("Choices"), wording.answers(game, character) if character.choices else []),
        (_("Skills"), _skills(sheet)),
        (_("Spells"), [(it.name, _details(sheet, it)) for it in known_spells(sheet)]),
        (_("Powers"), _entries(sheet, content.powers, character.powers)),
        (_("Weapons"), _entries(sheet, content.weapons, character.weapons)),
        (_("Items"), _entries(sheet, content.items, sheet.items(state.used_up))),
        (_("Conditions"), _conditions(sheet, state.conditions)),
        (_("Conditions mentioned"), mentioned),
        (_("Counters"), _counters(sheet)),
        (_("Dormant"), _dormant(sheet)),
        (_("Notes"), [("", character.notes.strip())] if character.notes else []),
    ]
    for title, rows in parts:
        if rows := list(rows):
            console.print()
            console.print(plain(title, "bold cyan"))
            console.print(Padding.indent(_grid(rows), 2), width=width)


def _grid(rows: Sequence[Row]) -> Table:
    """Columns that every row leaves empty are left out."""
    grid = Table.grid(padding=(0, 2))
    columns = [at for at in range(len(rows[0])) if any(str(row[at]) for row in rows)]
    for at in columns:
        grid.add_column(style="" if at else "bold", overflow="fold")
    for row in rows:
        grid.add_row(*(plain(row[at]) for at in columns))
    return grid


def _vitals(sheet: Sheet) -> Table:
    game, character, state = sheet.game, sheet.character, sheet.starting_state()
    life, will = sheet.max_life - state.life_lost, sheet.max_will - state.will_spent
    status = plain("" if state.status == "ok" else STATUSES[state.status], "bold red")
    life_gauge, will_gauge = (
        _gauge(life, sheet.max_life, "red"),
        _gauge(will, sheet.max_will, "blue"),
    )
    pools: list[tuple[Text, str, list[Styled]]] = [
        (game.term("life"), f"{life}/{sheet.max_life}", [life_gauge, status]),
        (game.term("will"), f"{will}/{sheet.max_will}", [will_gauge]),
        (_("XP"), str(character.xp), []),
    ]
    grid = Table.grid(padding=(0, 2))
    for id, (pool, amount, extras) in zip(CHARACTERISTICS, pools, strict=True):
        die = plain(die_text(character, id), "bold")
        grid.add_row(plain(game.term(id)), die, "", plain(pool), plain(amount, "bold"), *extras)
    return grid


def _gauge(now: int, most: int, colour: str) -> Styled:
    cells = min(most, _GAUGE)
    full = min(-(-max(now, 0) * cells // most), cells) if most > 0 else 0
    return Styled.assemble(("█" * full, colour), ("·" * (cells - full), "dim"))


def _skills(sheet: Sheet) -> Iterator[Row]:
    game, character = sheet.game, sheet.character
    levels = {bonus: game.term(level) for level, bonus in game.rules["levels"].items()}
    for id, bonus in listed_skills(character).items():
        if skill := sheet.invented.get(id) or game.skills.get(id):
            die = (
                die_text(character, skill.characteristic)
                if skill.characteristic in CHARACTERISTICS
                else ""
            )
            suggested = f"{game.term(skill.characteristic)} {die}"
            yield skill.name, f"{bonus:+}", levels.get(bonus, ""), suggested
        else:
            yield id, f"{bonus:+}", "", _("not in this game")


def _entries(sheet: Sheet, entries: Mapping[str, Usable], ids: Iterable[str]) -> Iterator[Row]:
    for id, name in wording.counted(ids, entries):
        if entry := entries.get(id):
            yield name, _details(sheet, entry)
        else:
            yield id, _("not in this game")


def _details(sheet: Sheet, entry: EffectEntry) -> Text:
    """Its figures on one line, then what it is and what it does."""
    is_described = isinstance(entry, Item) or not (entry.effect or isinstance(entry, Weapon))
    lines = (
        joined(_figures(sheet, entry), APART),
        entry.description if is_described else "",
        wording.rules_of(sheet.game.content, entry),
    )
    return joined((line for line in lines if str(line)), "\n")


def _figures(sheet: Sheet, entry: EffectEntry) -> Iterator[Text]:
    game, content = sheet.game, sheet.game.content
    if isinstance(entry, Weapon):
        bonus = sheet.character.skills.get(entry.skill)
        skill = game.skills[entry.skill].name
        yield _("{skill}, untrained", skill=skill) if bonus is None else f"{skill} {bonus:+}"
        yield from wording.weapon_facts(content, entry)
    if isinstance(entry, Spell):
        cost = wording.spell_cost(game, entry, sheet.character)
        yield from wording.spell_facts(content, entry, cost)


def _conditions(sheet: Sheet, conditions: Iterable[ActiveCondition]) -> Iterator[Row]:
    for active in conditions:
        if entry := sheet.game.content.conditions.get(active.id):
            yield entry.name, duration(active), _details(sheet, entry)
        else:
            yield active.id, "", _("not in this game")


def _dormant(sheet: Sheet) -> Iterator[Row]:
    homes = wording.home_names(sheet.game.content, sheet.character)
    for it in sheet.character.dormant:
        home = _("from {universe}", universe=homes[it.home]) if it.home else ""
        yield it.label, it.detail, PART_NOUNS.get(it.section, it.section), home


def _counters(sheet: Sheet) -> Iterator[Row]:
    stored = sheet.character.state.counters
    for counter in kept_counters(sheet):
        most = "" if counter.maximum is None else f"/{counter.maximum}"
        yield counter.name, f"{counter_value(sheet, stored, counter.id)}{most}"
