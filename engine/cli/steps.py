"""Showing a result: what happened, and where each number comes from."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text as Styled

from dplus.base.text import one_line
from dplus.cli.terminal import plain, say
from dplus.packs.content import Content
from dplus.rules.actions.base import Result
from dplus.rules.runtime.explanation import (
    Modifier,
    Step,
    shown_faces,
    shown_label,
    shown_origin,
    shown_place,
    shown_value,
)

_STYLES = {
    "action": "bold",
    "round": "bold reverse",
    "outcome": "cyan",
    "damage": "red",
    "change": "yellow",
    "note": "italic",
    "warning": "bold yellow",
}


def show_result(
    console: Console, result: Result, content: Content | None = None, *, brief: bool = False
) -> None:
    show_steps(console, result.steps, content, brief=brief)
    if result.summary and not any(step.text == result.summary for step in result.steps):
        if brief:
            console.print()
        say(console, one_line(str(result.summary)), "bold green")


def show_steps(
    console: Console, steps: Iterable[Step], content: Content | None = None, *, brief: bool = False
) -> None:
    """A number's source is a pack of `content`, else a file. `brief` leaves sources out."""
    indent = ""
    for step in steps:
        if step.kind == "round":
            console.print()
        if step.kind in ("action", "round"):
            indent = ""
        line = Styled(indent) + plain(one_line(str(step.text)), _STYLES.get(step.kind, ""))
        if brief and step.parts:
            numbers = ", ".join(f"{shown_value(it)} {_reason(it)}".strip() for it in step.parts)
            line += plain(f"  ({numbers})", "dim")
        console.print(line, soft_wrap=True)
        if not brief:
            _show_parts(console, step.parts, indent, content)
        if step.kind == "action":
            indent = "  "


def _reason(part: Modifier) -> str:
    return one_line(f"{shown_label(part)} {shown_faces(part)}").strip()


def _show_parts(
    console: Console, parts: tuple[Modifier, ...], indent: str, content: Content | None
) -> None:
    for part in parts:
        line = plain(f"{indent}{shown_value(part):>5}  {_reason(part)}")
        if origin := shown_origin(part, content) if content else shown_place(part):
            line += plain(" " * max(2, 44 - line.cell_len) + origin, "dim")
        console.print(line, soft_wrap=True)
