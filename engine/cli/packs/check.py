"""dplus pack check"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.console import Console

from dplus.base.errors import Problem, errors_in
from dplus.base.i18n import Text, _, joined
from dplus.cli.framework.command import Reply, command
from dplus.cli.framework.parameters import Option
from dplus.cli.options import PackOptions
from dplus.cli.packs.targets import Target
from dplus.cli.terminal import say, show_problems, tally
from dplus.packs.library.library import locate

if TYPE_CHECKING:
    from dplus.packs.checking import Report


@command(
    _("Report every problem of a pack, in each of its editions."),
    example="dplus pack check my_universe --strict",
)
def check(
    target: Target,
    packs: PackOptions,
    strict: Annotated[bool, Option("--strict", _("Fail on warnings too."))] = False,
    watching: Annotated[
        bool, Option("--watch", _("Check again each time a file is saved. --json checks once."))
    ] = False,
) -> Reply:
    from dplus.cli.authoring.watching import watch

    report = partial(_checked, target, packs, strict)
    if not watching:
        return report()
    folders = [Path(locate(target, packs.library()).location), *(packs.folders or ())]
    return replace(report(), show=lambda console: watch(console, folders, report))


def _checked(target: str, packs: PackOptions, strict: bool) -> Reply:
    from dplus.packs.checking import check_pack
    from dplus.rules.audit import audited

    library = packs.library()
    report = check_pack(locate(target, library), library)
    problems = audited(report)
    ok = not (problems if strict else errors_in(problems))

    def show(console: Console) -> None:
        show_problems(console, problems)
        say(console, _verdict(report, target, problems), "green" if ok else "red")

    data = {
        "ok": ok,
        "id": report.pack and report.pack.id,
        "version": report.pack and report.pack.version,
        "rulesets": list(report.contents),
        "problems": problems,
    }
    return Reply(data, show, ok)


def _verdict(report: "Report", target: str, problems: Sequence[Problem]) -> Text:
    name = f"{report.pack.id} {report.pack.version}" if report.pack else target
    if not problems:
        return _("{pack}: no problem in {rulesets}.", pack=name, rulesets=joined(report.contents))
    return _("{pack}: {counts}.", pack=name, counts=tally(problems))
