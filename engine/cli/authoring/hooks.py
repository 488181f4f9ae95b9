"""dplus plugin hooks"""

from typing import Annotated, Any, NamedTuple

from rich.console import Console

from dplus.base.i18n import _
from dplus.cli.framework.command import Reply, command
from dplus.cli.framework.parameters import Option
from dplus.cli.table import TableOptions, open_table
from dplus.cli.terminal import plain, say, show_problems
from dplus.rules.game import Game
from dplus.rules.hooks import HOOKS
from dplus.rules.hooks.declaring import Hook
from dplus.rules.hooks.loading import guard_for


class Implementation(NamedTuple):
    pack: str
    file: str
    line: int | None
    wrapper: bool


class Listed(NamedTuple):
    arguments: list[str]
    first_result: bool
    implementations: list[Implementation]


@command(
    _("List each hook, and who answers it in a game, in the order asked."),
    example="dplus plugin hooks --universe western --house-rule criticals",
)
def hooks(
    where: TableOptions,
    check: Annotated[
        bool, Option("--check", _("Look for hooks whose chance does not come from their dice."))
    ] = False,
) -> Reply:
    from dplus.odds.purity_search import impure_hooks

    table = open_table(where, [])
    game = table.game
    listed = {name: _hook(game, hook) for name, hook in HOOKS.items()}
    problems = impure_hooks(game) if check else []

    def show(console: Console) -> None:
        for name, hook in listed.items():
            _show_hook(console, name, hook)
        show_problems(console, problems)
        if check and not problems:
            say(console, _("No hook was seen to differ with the same dice."), "green")

    data = {
        "ok": not problems,
        "packs": [pack.id for pack in game.content.packs],
        "hooks": listed,
        "problems": problems,
    }
    return Reply(data, show, not problems, warnings=table.warnings)


def _hook(game: Game, hook: Hook[Any, ..., Any]) -> Listed:
    packs = {pack.id: pack for pack in game.content.packs}
    implementations = []
    for it in reversed(getattr(game.plugins.hook, hook.name).get_hookimpls()):
        source = guard_for(packs[it.plugin_name], hook.name, it.function, hook.answer).source
        implementations.append(Implementation(source.pack, source.file, source.line, it.wrapper))
    return Listed(list(hook.arguments), hook.first_wins, implementations)


def _show_hook(console: Console, name: str, hook: Listed) -> None:
    rule = _("the first answer wins") if hook.first_result else _("every answer counts")
    heading = plain(name, "bold cyan") + plain(f"({', '.join(hook.arguments)})")
    console.print(heading + plain(f"  {rule}", "dim"), soft_wrap=True)
    for rank, it in enumerate(hook.implementations, 1):
        place = ":".join(str(part) for part in (it.file, it.line) if part)
        mark = plain(_("  (wraps those below)") if it.wrapper else "", "yellow")
        console.print(plain(f"  {rank}. {it.pack}/{place}") + mark, soft_wrap=True)
    if not hook.implementations:
        say(console, _("  No pack answers it."), "dim")
