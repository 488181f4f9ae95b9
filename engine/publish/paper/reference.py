"""The tables that a booklet and a GM screen both print."""

from collections.abc import Iterable, Iterator

from dplus.base.i18n import Text, _
from dplus.packs.content import Content
from dplus.packs.entries import Option, row_results
from dplus.packs.entries import Table as RandomTable
from dplus.packs.option_words import shown_option, term_name
from dplus.publish.paper import summary, wording
from dplus.publish.paper.model import APART, Block, Column, Heading, Paragraph, Row, Table
from dplus.publish.paper.typography import strung


def difficulties(content: Content) -> Table:
    numbers = wording.named_numbers(content, "difficulties")
    columns = [Column(term_name(content.terms, id), 1, "center") for id in numbers]
    return Table(columns, [Row([str(it) for it in numbers.values()])], titled=False)


def damage(content: Content) -> Table:
    rows = []
    for it in content.damage.values():
        name = strung([it.name, wording.tag_names(content, it.tags)], APART)
        rows.append(Row([name, wording.dice_text(it.dice)], it.description))
    return Table([Column("", 3), Column("", 1, "center")], rows)


def random_table(content: Content, table: RandomTable, *, narrow: bool) -> Table:
    """A row's effect has a column of its own, if there is room for one."""
    columns = [
        Column(wording.dice_text(table.roll), 1.5 if narrow else 1, "center"),
        Column(_("Result"), 7),
    ]
    has_column = not narrow and any(row.effect for row in table.rows)
    rows = []
    for row in table.rows:
        cells: list[Text] = [row_results(row.low, row.high).replace("-", "–"), row.text]
        effect = strung(wording.effect_words(content, row.effect), " ")
        rows.append(Row([*cells, effect]) if has_column else Row(cells, effect))
    return Table([*columns, Column(_("Effect"), 4.5)] if has_column else columns, rows)


def changed_rules(content: Content, *, explained: bool) -> Iterator[list[Block]]:
    """Each house rule with its options, then the other options that a reader would not expect."""
    for pack in content.house_rules:
        group: list[Block] = [Heading(pack.name, aside=_("house rule"))]
        group += [Paragraph(pack.description)] if pack.description else []
        options = summary.own_options(content, pack)
        yield [*group, _options(content, options, explained)] if options else group
    if options := summary.other_options(content):
        yield [Heading(_("Options in force")), _options(content, options, explained)]


def _options(content: Content, options: Iterable[Option], explained: bool) -> Table:
    rows = []
    for option in options:
        value = shown_option(content, option, content.rules[option.id])
        if content.rules[option.id] != option.default:
            usual = shown_option(content, option, option.default)
            value = _("{value} (instead of {usual})", value=value, usual=usual)
        rows.append(Row([option.name, value], option.description if explained else ""))
    return Table([Column("", 3), Column("", 2, "center")], rows)
