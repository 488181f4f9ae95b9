"""The help screens."""

from collections.abc import Iterable
from itertools import groupby

from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from dplus.base.i18n import Text, _, joined
from dplus.cli.framework.command import Command
from dplus.cli.framework.parameters import Argument, Option, Parameter
from dplus.cli.framework.parsing import all_parameters
from dplus.cli.registry import Listed
from dplus.cli.terminal import plain


def spelling(parameter: Parameter) -> str:
    declared = parameter.declared
    many = "..." if parameter.gathers else ""
    if isinstance(declared, Option):
        return f"{declared.flag} {declared.metavar}{many}".strip()
    return declared.metavar + many


def meaning(parameter: Parameter) -> Text:
    help, repeats = parameter.declared.help, parameter.takes_many and not parameter.gathers
    return joined((help, _("May be repeated.")), " ") if repeats else help


def usage(words: str, command: Command) -> str:
    shown = (
        spelling(it) if it.required else f"[{spelling(it)}]"
        for it in all_parameters(command)
        if it.required or isinstance(it.declared, Argument)
    )
    return " ".join(("dplus", words, *shown, "[OPTIONS]"))


def _section(console: Console, title: Text, rows: Iterable[tuple[str, Text]], width: int) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True, min_width=width)
    table.add_column()
    for name, text in rows:
        table.add_row(plain(name, "cyan"), plain(text))
    if table.row_count:
        console.print()
        console.print(plain(title, "bold"))
        console.print(Padding(table, (0, 0, 0, 2), expand=False))


def show_command(console: Console, words: str, command: Command) -> None:
    console.print(plain(usage(words, command), "bold"))
    for text in filter(None, (command.summary, command.details)):
        console.print()
        console.print(plain(text))
    parameters = all_parameters(command)
    width = max(len(spelling(it)) for it in parameters)
    for title, kind in ((_("Arguments"), Argument), (_("Options"), Option)):
        rows = ((spelling(it), meaning(it)) for it in parameters if type(it.declared) is kind)
        _section(console, title, rows, width)
    if command.example:
        console.print()
        console.print(plain(_("Example"), "bold"))
        console.print(plain(f"  {command.example}"), soft_wrap=True)


def show_commands(console: Console, listed: list[Listed]) -> None:
    console.print(
        plain(_("dplus, an unofficial engine for the Système D+ role-playing game."), "bold")
    )
    width = max(len(it.words) for it in listed)
    for title, group in groupby(listed, key=lambda it: it.title):
        _section(console, title, ((it.words, it.load().summary) for it in group), width)
    console.print()
    console.print(plain(_("Add --help after a command to see its options.")))
