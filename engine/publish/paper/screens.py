"""The GM's screen: the rules in force and the odds, on one wide page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dplus.base.i18n import _
from dplus.packs.content import Content
from dplus.publish.paper import reference, summary, tracks, wording
from dplus.publish.paper.chances import odds_tables
from dplus.publish.paper.fitting import SMALLEST_READABLE, balanced, type_size
from dplus.publish.paper.model import Block, Document, Heading, Paper, Paragraph
from dplus.publish.paper.typography import strung
from dplus.publish.paper.wording import by_name
from dplus.rules.game import Game

_COLUMNS = 4
# How many entries to keep in each long list. The first page that can be read is printed.
_MOST_LISTED = (None, 40, 30, 20, 12, 6)


def screen(game: Game, paper: Paper = "a4") -> Document:
    content = game.content
    page = Document(
        layout="screen",
        title=_("GM screen"),
        subtitle=wording.game_title(content),
        footer=strung([content.ruleset.description, wording.UNOFFICIAL], " "),
        accent=content.universe.accent,
        paper=paper,
        blocks=(),
    )
    rules: list[Sequence[Block]] = [
        *_summary(content),
        [Heading(_("Difficulties")), reference.difficulties(content)],
        tracks.wound_table(game),
        *reference.changed_rules(content, explained=False),
    ]
    chances = odds_tables(game)
    for most in _MOST_LISTED:
        groups = [
            *rules,
            *_house_tables(content, most),
            *_damage(content, most),
            *_conditions(content, most),
        ]
        filled = replace(page, blocks=[balanced(groups, _COLUMNS), *chances])
        if type_size(filled) >= SMALLEST_READABLE:
            break
    return filled


def _summary(content: Content) -> Iterator[Sequence[Block]]:
    lines = [
        Paragraph(text, "" if at else f"{entry.name}.")
        for entry in summary.rules_lore(content)
        if summary.CREATION_TAG not in entry.tags
        for at, text in enumerate(summary.rules_text(content, entry))
    ]
    if any(summary.RULING_MARK in str(it.text) for it in lines):
        lines.append(Paragraph(summary.RULINGS, style="note"))
    aside = _("house rules prevail") if content.house_rules else ""
    return _under(Heading(_("Rules"), aside=aside), lines)


def _under(heading: Heading, blocks: Sequence[Block]) -> Iterator[Sequence[Block]]:
    """A column may end after any of them, but not after the heading."""
    for at, block in enumerate(blocks):
        yield [block] if at else [heading, block]


def _left_out(count: int, most: int | None) -> list[Block]:
    if most is None or count <= most:
        return []
    return [Paragraph(_("… and {count} more, in the booklet.", count=count - most), style="note")]


def _damage(content: Content, most: int | None) -> Iterator[Sequence[Block]]:
    table = reference.damage(content)
    if table.rows:
        listed = replace(table, rows=table.rows[:most])
        yield [Heading(_("Damage")), listed, *_left_out(len(table.rows), most)]


def _house_tables(content: Content, most: int | None) -> Iterator[Sequence[Block]]:
    """A house rule that draws on a table cannot be played without it."""
    house_rules = {it.id for it in content.house_rules}
    for entry in content.tables.values():
        if entry.source.pack in house_rules:
            table = reference.random_table(content, entry, narrow=True)
            listed = replace(table, rows=table.rows[:most])
            yield [Heading(entry.name), listed, *_left_out(len(table.rows), most)]


def _conditions(content: Content, most: int | None) -> Iterator[Sequence[Block]]:
    conditions = by_name(content.conditions.values())
    lines = [Paragraph(wording.gist(content, it), f"{it.name}.") for it in conditions[:most]]
    return _under(Heading(_("Conditions")), [*lines, *_left_out(len(conditions), most)])
