"""Previews in the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from dplus.base.i18n import Text, _, joined
from dplus.campaign.moving.conversion_report import Conversion, Shift
from dplus.campaign.moving.settings import RuleFate
from dplus.cli.terminal import heading, plain, say
from dplus.packs.content import Content, Setting
from dplus.packs.library.pack_names import pack_name
from dplus.packs.schema.sections import BUILT_IN, Schema
from dplus.packs.wording import term_name
from dplus.present.sheets import part_noun

if TYPE_CHECKING:
    from dplus.campaign.moving.previews import ContentChange, Preview, UpgradePreview

# A style, then the cells.
Row = tuple[str, Sequence[Text]]
_STYLES = {"kept": "dim", "changed": "", "woken": "green", "dormant": "yellow"}


def show_preview(console: Console, preview: "Preview") -> None:
    before, after = preview.before, preview.after
    elsewhere = (before.universe, before.ruleset) != (after.universe, after.ruleset)
    if elsewhere:
        show_games(console, before, preview.pinned.content, preview.rules)
        _show_options(console, preview)
    show_characters(console, preview.pinned.content, preview.characters, whole=elsewhere)


def show_games(
    console: Console, before: Setting, after: Content, rules: Iterable[RuleFate]
) -> None:
    old = (pack_name(str(id), after) for id in (before.universe, before.ruleset))
    games = (joined(it, " · ") for it in (old, (after.universe.name, after.ruleset.name)))
    say(console, joined(games, " → "), "bold")
    _show_rules(console, rules)


def show_upgrade(console: Console, preview: "UpgradePreview") -> None:
    for pack in preview.packs:
        say(console, pack.text, "bold")
        if pack.code:
            say(console, _("Its Python code has changed, which may touch anyone."), "yellow")
    _show_rules(console, preview.rules)
    _show_options(console, preview)
    if preview.changes:
        heading(console, _("What changes"), "bold cyan")
        for change in sorted(preview.changes, key=lambda it: not it.touches):
            _show_change(console, change, preview.pinned.content.schema)
    else:
        say(console, _("No entry of this game changes."))
    if preview.odds:
        heading(console, _("Odds that move"), "bold cyan")
        _show_rows(console, _shift_rows(preview.odds))
        if any(None in (it.before, it.after) for it in preview.odds):
            _show_rows(console, [("dim", [_("? Too long to work out here. See: dplus odds duel")])])
    show_characters(console, preview.pinned.content, preview.characters, whole=False)


def _show_rows(console: Console, rows: Iterable[Row], indent: int = 2) -> None:
    table, rows = Table.grid(padding=(0, 2)), list(rows)
    columns = sorted({at for _style, cells in rows for at, it in enumerate(cells) if str(it)})
    for _column in columns:
        table.add_column(overflow="fold")
    for style, cells in rows:
        table.add_row(*(plain(cells[at]) for at in columns), style=style)
    if rows:
        console.print(Padding.indent(table, indent))


def _show_rules(console: Console, rules: Iterable[RuleFate]) -> None:
    for rule in rules:
        say(console, rule.text, "yellow" if rule.outcome == "aside" else "green")
        _show_rows(console, [("dim", [rule.why])] if rule.why else [])


def _show_options(console: Console, preview: "Preview") -> None:
    if preview.options:
        heading(console, _("Your options stay in force"), "bold cyan")
        head: Row = "dim", (_("Option"), _("Your value"), _("Usual value"))
        rows = (("", (it.name, it.value_text, it.usual_text)) for it in preview.options)
        _show_rows(console, (head, *rows))
        command = f"dplus campaign rules --reset {preview.options[0].id}"
        hint = _("To give one its usual value back: {command}", command=command)
        _show_rows(console, [("dim", [hint])])
    for warning in preview.warnings:
        say(console, warning, "yellow")


def show_characters(
    console: Console, content: Content, characters: Sequence[Conversion], *, whole: bool
) -> None:
    """Unless `whole`, only what changes. Those who fare alike, such as three bandits, show once."""
    groups: dict[object, tuple[list[Text], list[Row], Sequence[Text]]] = {}
    for it in characters:
        rows = [*_pool_rows(content, it, whole), *_fate_rows(it, whole)]
        if rows or it.warnings:
            key = tuple(str(cell) for _style, cells in rows for cell in cells), it.warnings
            groups.setdefault(key, ([], rows, it.warnings))[0].append(it.title)
    for names, rows, warnings in groups.values():
        heading(console, joined(names), "bold cyan")
        _show_rows(console, rows)
        _show_rows(console, (("bold yellow", [warning]) for warning in warnings))
    console.print()
    if fate := next((fate for it in characters for fate in it.open_choices), None):
        flag = f"--map {fate.section}.{fate.before.id}=ID"
        hint = _("What lies dormant stays on the sheet. To choose a match, add: {flag}", flag=flag)
        say(console, hint, "dim")
    if whole and any(it.moves_an_entry for it in characters):
        say(console, _("Any match can be changed with --map OLD=NEW, now or later."), "dim")


def _noun(section: str, schema: Schema = BUILT_IN) -> Text:
    return _("rule") if section == "rules" else part_noun(schema, section)


def _pool_rows(content: Content, conversion: Conversion, whole: bool) -> Iterator[Row]:
    for pool in ("life", "will"):
        noun, (old, new) = term_name(content.terms, pool), conversion.gauges(pool)
        if whole or old != new:
            yield _STYLES["kept" if old == new else "changed"], (noun, old, "→", new, "")


def _fate_rows(conversion: Conversion, whole: bool) -> Iterator[Row]:
    for fate in conversion.fates:
        if whole or not fate.stays:
            old = fate.before.text
            old = _("{entry} (dormant)", entry=old) if fate.was_dormant else old
            new = fate.after.text if fate.after else _("dormant")
            style = _STYLES["kept" if fate.stays else fate.outcome]
            yield style, (_noun(fate.section), old, "→", new, fate.remark)


def _show_change(console: Console, change: "ContentChange", schema: Schema) -> None:
    it, what = change.difference, change.what
    line = _(
        "{name} ({noun} {id}): {what}",
        name=it.name,
        noun=_noun(it.section, schema),
        id=it.id,
        what=what,
    )
    _show_rows(console, [("bold" if change.touches else "", [line])])
    _show_rows(console, (("", (field, old, "→", new)) for field, old, new in change.lines), 4)
    if change.touches:
        _show_rows(console, [("yellow", [_("Touches {who}.", who=joined(change.touches))])], 4)


def _shift_rows(shifts: Sequence[Shift]) -> Iterator[Row]:
    from dplus.publish.charts.numbers import decimal, percent

    def figure(shift: Shift, value: float | None) -> Text:
        if value is None:
            return "?"
        return percent(value) if shift.is_chance else decimal(value, 2)

    alike: dict[tuple[tuple[Text, ...], ...], list[str]] = {}
    for who, own in groupby(shifts, key=lambda it: it.who):
        rows = tuple((it.label, figure(it, it.before), "→", figure(it, it.after)) for it in own)
        alike.setdefault(rows, []).append(who)
    for shared, names in alike.items():
        yield from (("", ("" if at else joined(names), *row)) for at, row in enumerate(shared))
