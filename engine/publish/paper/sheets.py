"""A character's sheet, filled or blank, on one page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dplus.base.errors import Problem
from dplus.base.i18n import Text, _
from dplus.packs.entries import CHARACTERISTICS
from dplus.publish.paper import probes, tracks, wording
from dplus.publish.paper.fitting import SMALLEST_READABLE, balanced, type_size
from dplus.publish.paper.model import (
    APART,
    Block,
    Document,
    Fact,
    Heading,
    Paper,
    Paragraph,
    Row,
    Table,
    Tiles,
)
from dplus.publish.paper.panels import Panel, panels
from dplus.publish.paper.rendering import to_html, to_pdf
from dplus.publish.paper.typography import NO_BREAK, strung
from dplus.rules.character import Character
from dplus.rules.character_file.layout import die_text
from dplus.rules.game import Game
from dplus.rules.sheet import Sheet

_NOTES = Heading(_("Notes"))
_ABRIDGED = Paragraph(_("This sheet is abridged to fit on one page."), style="note")


class _Detail(NamedTuple):
    """How much of a character is printed. None is no limit."""

    effects: bool = True
    letters: int | None = None
    rows: int | None = None
    columns: int = 2
    reminders: bool = False


# From the whole character down to what any page can hold. The first that can be read is printed.
_DETAILS = (
    _Detail(reminders=True),
    _Detail(columns=3, reminders=True),
    _Detail(columns=3),
    _Detail(letters=1200, columns=3),
    _Detail(False, 1200, columns=3),
    _Detail(False, 400, 40, 3),
    _Detail(False, 100, 15, 3),
)


def sheet_html(game: Game, character: Character | None, paper: Paper = "a4") -> str:
    return to_html(sheet(game, character, paper))


def sheet_pdf(game: Game, character: Character | None, paper: Paper = "a4") -> bytes:
    return to_pdf(sheet(game, character, paper))


def sheet(game: Game, character: Character | None, paper: Paper = "a4") -> Document:
    """With no character, a blank one for this game."""
    page = Document(
        layout="sheet",
        title="",
        prompt=_("Name"),
        subtitle=wording.game_title(game.content),
        footer=wording.UNOFFICIAL,
        accent=game.content.universe.accent,
        paper=paper,
        blocks=(),
    )
    if character is None:
        return replace(page, blocks=list(_blank(game)))
    if character.kind == "npc":
        page = replace(page, subtitle=strung([_("NPC"), page.subtitle], APART))
    bound = Sheet(game, character)
    vitals: list[Block] = [_tiles(game, character), tracks.filled_tracks(bound)]
    tables = [(panel, list(panel.rows(bound))) for panel in panels(game)]
    for detail in _DETAILS:
        blocks: list[Block] = [
            *_about(game, character, detail),
            *vitals,
            *_body(character, tables, detail),
        ]
        filled = replace(page, title=_cut(character.name, detail), blocks=blocks)
        if type_size(filled) >= SMALLEST_READABLE:
            break
    return filled


def abridgement(document: Document) -> list[Problem]:
    """A warning, if the sheet could not hold the whole character."""
    text = _("This sheet is abridged to fit on one page. For all of it, run: dplus character show")
    return [Problem(text, "warning")] if _ABRIDGED in document.blocks else []


def _tiles(game: Game, character: Character | None) -> Tiles:
    dice = [
        Fact(game.term(id), die_text(character, id) if character else "") for id in CHARACTERISTICS
    ]
    return Tiles([*dice, Fact(_("XP"), str(character.xp) if character else "")])


def _blank(game: Game) -> Iterator[Block]:
    for choice in probes.creation_plan(game).choices:
        options = (f"☐{NO_BREAK}{name}" for name in choice.options.values())
        yield Paragraph(strung(options, "\N{EM SPACE}"), choice.label)
    for fact in wording.sheet_facts(game, probes.sample(game)):
        yield Paragraph("……", _("{label}:", label=fact.label))
    yield _tiles(game, None)
    yield tracks.blank_tracks(game)
    wanted = (panel for panel in panels(game) if panel.blank)
    yield balanced([[Heading(it.title), Table(it.columns, (), it.blank)] for it in wanted], 2)
    yield _NOTES


def _about(game: Game, character: Character, detail: _Detail) -> Iterator[Block]:
    if character.description:
        yield Paragraph(_cut(character.description, detail), style="flavour")
    for label, value in (*wording.answers(game, character), *wording.sheet_facts(game, character)):
        yield Paragraph(value, _("{label}:", label=label))


def _body(
    character: Character, tables: Sequence[tuple[Panel, list[Row]]], detail: _Detail
) -> Iterator[Block]:
    groups: list[list[Block]] = []
    for panel, rows in tables:
        spare = panel.spare if detail.columns == 2 else 0
        if (rows or spare) and (detail.reminders or not panel.is_reminder):
            shown = [_shortened(row, detail) for row in rows[: detail.rows]]
            groups.append([Heading(panel.title), Table(panel.columns, shown, spare)])
            if more := len(rows) - len(shown):
                groups[-1].append(Paragraph(_("… and {count} more.", count=more), style="note"))
    yield balanced(groups, detail.columns)
    if detail.letters:
        yield _ABRIDGED
    yield _NOTES
    if notes := character.notes.strip():
        yield Paragraph(_cut(notes, detail))


def _shortened(row: Row, detail: _Detail) -> Row:
    note = _cut(row.note, detail) if detail.effects else ""
    return Row([_cut(cell, detail) for cell in row.cells], note)


def _cut(text: Text, detail: _Detail) -> str:
    if detail.letters is None:
        return str(text)
    words = " ".join(str(text).split())
    return f"{words[: detail.letters]} […]" if len(words) > detail.letters else words
