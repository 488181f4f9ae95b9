"""Showing a report again each time that a pack's files change."""

from collections.abc import Callable, Sequence
from pathlib import Path
from time import sleep, strftime

from rich.console import Console

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.cli.framework.command import Reply
from dplus.cli.terminal import say, show_problems
from dplus.packs.sources.folders import read_folder

# Polling works alike on every system, and on shared drives.
_PAUSE_SECONDS = 0.4


def watch(console: Console, folders: Sequence[Path], report: Callable[[], Reply]) -> None:
    """Only Ctrl-C ends it. An editor may save in several steps, so the files must first settle."""
    shown = None
    seen = _state(folders)
    while True:
        if (now := _state(folders)) == seen != shown:
            shown = now
            _show(console, report)
        seen = now
        sleep(_PAUSE_SECONDS)


def _state(folders: Sequence[Path]) -> list[str]:
    try:
        return [read_folder(folder).digest for folder in folders]
    except DplusError as error:
        return [str(error)]


def _show(console: Console, report: Callable[[], Reply]) -> None:
    console.clear()
    try:
        report().show(console)
    except DplusError as error:
        say(console, error.message, "red")
        show_problems(console, error.problems)
    waiting = _("Checked at {time}. Save a file to check again. Ctrl-C stops.", time=strftime("%X"))
    say(console, waiting, "dim")
