"""A study of balance on the terminal."""

from collections.abc import Sequence

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text as Styled

from dplus.cli.terminal import heading, plain, say
from dplus.odds.balance.findings import Balance, Danger, Worth
from dplus.present.words import game_title
from dplus.publish.charts import balance_words as words
from dplus.rules.game import Game

_BAND_STYLES = {"easy": "green", "fair": "cyan", "hard": "yellow", "deadly": "bold red"}
_NAME_WIDTH, _GAIN_WIDTH, _NPC_WIDTH, _CELL_WIDTH = 26, 9, 20, 17


def show_balance(console: Console, game: Game, study: Balance, *, ranked: bool) -> None:
    say(console, words.TITLE, "bold")
    say(console, game_title(game.content), "dim")
    if study.entries:
        say(console, words.LEAD)
    flagged = {it.entry for it in study.outliers}
    for title, entries in words.groups(study):
        heading(console, title)
        _indented(console, _gains(entries, flagged))
    if study.entries and ranked:
        heading(console, words.OUTLIERS)
        for outlier in study.outliers:
            _indented(console, plain(f"{words.verdict(outlier)} ({outlier.entry.source})"))
        if not study.outliers:
            _indented(console, plain(words.NO_OUTLIER))
    if study.dangers:
        heading(console, words.DANGERS)
        _show_dangers(console, game, study.dangers)
    heading(console, words.METHOD)
    for line in study.method:
        _indented(console, plain(line))


def _indented(console: Console, renderable: RenderableType) -> None:
    """Without the spaces with which rich pads each line, which a pipe would keep."""
    for segments in console.render_lines(
        renderable, console.options.update_width(console.width - 2)
    ):
        line = Styled.assemble("  ", *((it.text, it.style or "") for it in segments))
        line.rstrip()
        console.print(line, soft_wrap=True)


def _gains(entries: Sequence[Worth], flagged: set[Worth]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(width=_NAME_WIDTH, overflow="fold")
    table.add_column(min_width=_GAIN_WIDTH, justify="right", no_wrap=True)
    table.add_column(width=1)
    table.add_column(overflow="fold")
    for entry in entries:
        name = plain(entry.name)
        mark = plain("!" if entry in flagged else "", "bold yellow")
        for at, measure in enumerate(entry.measures):
            style = "dim" if at else "green" if measure.gain.value >= 0 else "red"
            gain, reference = plain(words.gain(measure), style), plain(measure.reference)
            table.add_row("" if at else name, gain, "" if at else mark, reference)
        if entry.unmeasured:
            table.add_row(name, "", "", plain(words.UNMEASURED[entry.unmeasured], "dim"))
    return table


def _show_dangers(console: Console, game: Game, dangers: Sequence[Danger]) -> None:
    """As many archetypes abreast as the terminal holds, then the next ones."""
    content, rows = game.content, words.danger_rows(dangers)
    archetypes = list(content.archetypes.values())
    most = max((console.width - _NPC_WIDTH - 2) // _CELL_WIDTH, 1)
    blocks = -(-len(archetypes) // most)
    abreast = -(-len(archetypes) // blocks)
    band_width = max(len(str(band)) for band in words.BANDS.values())
    for start in range(0, len(archetypes), abreast):
        table = Table(box=None, pad_edge=False)
        table.add_column(max_width=_NPC_WIDTH, overflow="fold")
        for archetype in archetypes[start : start + abreast]:
            table.add_column(plain(archetype.name), max_width=_CELL_WIDTH - 2, overflow="fold")
        for npc, cells in rows.items():
            texts = (
                plain(
                    f"{words.danger(it):>5} {words.BANDS[it.band]!s:<{band_width}}",
                    _BAND_STYLES[it.band],
                )
                for it in cells[start : start + abreast]
            )
            table.add_row(plain(content.npcs[npc].name), *texts)
        if start:
            console.print()
        _indented(console, table)
