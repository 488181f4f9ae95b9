"""The GM's choices, from --map and from questions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated

from rich.columns import Columns
from rich.console import Console
from rich.padding import Padding

from dplus.base.errors import DplusError
from dplus.base.i18n import _, joined
from dplus.campaign.moving.conversion_report import Fate, Form
from dplus.campaign.moving.switching import Switch
from dplus.cli.framework.action_words import spelling_of
from dplus.cli.framework.command import UsageError
from dplus.cli.terminal import ask, heading, make_console, plain, say
from dplus.packs.schema.sections import BUILT_IN

Maps = Annotated[list[str] | None, spelling_of(Switch, "choices")]


def read_maps(typed: Sequence[str] | None) -> dict[str, str]:
    choices: dict[str, str] = {}
    for each in typed or ():
        old, _equals, new = map(str.strip, each.rpartition("="))
        if not (old and new):
            raise UsageError(_("Write --map as OLD=NEW, not “{typed}”.", typed=each))
        if choices.setdefault(old, new) != new:
            raise UsageError(_("{id} is given twice. Keep one.", id=old))
    return choices


def ask_open_choices(
    given: Mapping[str, str], still_open: Callable[[dict[str, str]], Sequence[Fate]]
) -> dict[str, str]:
    """One question for each entry, however many have it."""
    console, choices, passed = make_console(stderr=True), dict(given), set[str]()
    waiting = still_open(choices)
    while waiting := [fate for fate in waiting if fate.key not in passed]:
        first = waiting[0]
        alike = [
            it for it in waiting if (it.section, it.before.id) == (first.section, first.before.id)
        ]
        free = [it for it in first.candidates if all(it in other.candidates for other in alike)]
        alike, free = (alike, free) if free else ([first], list(first.candidates))
        _show_question(console, alike, free)
        while answer := ask(_("Its number or name, or Enter to leave it dormant:")):
            by_number = {str(number): it.id for number, it in enumerate(free, 1)}
            tried = choices | {it.key: by_number.get(answer, answer) for it in alike}
            try:
                waiting, choices = still_open(tried), tried
                break
            except DplusError as error:
                say(console, error.message, "red")
        passed |= {it.key for it in alike}
    if passed:
        console.print()
    return choices


def _show_question(console: Console, fates: Sequence[Fate], free: Sequence[Form]) -> None:
    fate = fates[0]
    question = _(
        "What does {entry} ({noun}) become, for {who}?",
        entry=fate.before.name,
        noun=BUILT_IN[fate.section].noun,
        who=joined(it.who for it in fates),
    )
    heading(console, question, "bold cyan")
    listed = [plain(f"{number:>2} {it.name}") for number, it in enumerate(free, 1)]
    console.print(Padding.indent(Columns(listed, padding=(0, 3), column_first=True), 2))
