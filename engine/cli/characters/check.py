"""dplus character check"""

from pathlib import Path
from typing import Annotated

from rich.console import Console

from dplus.base.errors import DplusError, Problem, errors_in
from dplus.base.files import read_bytes
from dplus.base.i18n import Text, _
from dplus.cli.framework.command import Reply, command
from dplus.cli.framework.parameters import Argument, Option
from dplus.cli.options import GameOptions
from dplus.cli.terminal import say, show_problems, tally
from dplus.rules.character_file.checking import FileReport, check_file


@command(
    _("Report every problem of a character file, and the rule behind each."),
    example="dplus character check anne.toml",
)
def check(
    file: Annotated[Path, Argument("FILE", _("A character file."))],
    chosen: GameOptions,
    strict: Annotated[bool, Option("--strict", _("Fail on warnings too."))] = False,
) -> Reply:
    try:
        report = check_file(read_bytes(file), str(file), lambda it: chosen.choice().game([it]))
    except DplusError as error:
        report = FileReport([Problem(error.message, file=str(file))])
    ok = not (report.problems if strict else errors_in(report.problems))

    def show(console: Console) -> None:
        show_problems(console, report.problems)
        say(console, _verdict(report, str(file)), "green" if ok else "red")

    return Reply({"ok": ok, "problems": report.problems}, show, ok)


def _verdict(report: FileReport, file: str) -> Text:
    if (character := report.character) and not report.problems:
        return _(
            "{name} follows the rules of {universe} ({ruleset}).",
            name=character.name,
            universe=character.universe,
            ruleset=character.ruleset,
        )
    return _("{file}: {counts}.", file=file, counts=tally(report.problems))
