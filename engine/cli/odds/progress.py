"""A progress bar on standard error, when that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dplus.base.i18n import Text
from dplus.cli.terminal import make_console


@contextmanager
def progress_bar(label: Text) -> Iterator[Callable[[int, int], None] | None]:
    """Gives the function to call with what is done and what there is in all."""
    console = make_console(stderr=True)
    if not console.is_interactive:
        yield None
        return
    from rich import progress

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
    ) as bar:
        task = bar.add_task(str(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
