"""Parsing one command's words with typer, whose complaints are put in the reader's language."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args, get_origin

import typer

from dplus.base import limits
from dplus.base.i18n import Text, _, joined
from dplus.base.names import suggestion
from dplus.cli.command import Command, UsageError
from dplus.cli.parameters import Argument, Option, Parameter, parameters_of


@dataclass(frozen=True)
class CommonOptions:
    as_json: Annotated[bool, Option("--json", _("Print one JSON object and nothing else."))] = False
    language: Annotated[
        Literal["en", "fr"] | None,
        Option("--lang", _("The language. By default, that of the system."), "en|fr"),
    ] = None


def all_parameters(command: Command) -> list[Parameter]:
    return [*parameters_of(command.function), *parameters_of(CommonOptions)]


def label(parameter: Parameter) -> str:
    declared = parameter.declared
    return declared.flag if isinstance(declared, Option) else declared.metavar


def parse(command: Command, words: Sequence[str]) -> dict[str, Any]:
    """Each parameter's name, to its value."""
    parameters = all_parameters(command)

    def collect(**values: Any) -> dict[str, Any]:
        return values

    signature = [_for_typer(parameter) for parameter in parameters]
    collect.__signature__ = inspect.Signature(signature)  # type: ignore[attr-defined]
    collect.__annotations__ = {it.name: it.annotation for it in signature}
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(add_help_option=False)(collect)
    try:
        values: dict[str, Any] = typer.main.get_command(app).main(
            list(words), "dplus", standalone_mode=False
        )
    except typer.TyperException as error:
        raise UsageError(_complaint(error, parameters)) from error
    for parameter in parameters:
        value = values[parameter.name]
        if type(value) is int and abs(value) > limits.NUMBER and parameter.name != "seed":
            raise UsageError(
                _(
                    "{name} is past the limit of {limit}.",
                    name=label(parameter),
                    limit=limits.NUMBER,
                )
            )
    return values


def _for_typer(parameter: Parameter) -> inspect.Parameter:
    declared = parameter.declared
    info = typer.Argument() if isinstance(declared, Argument) else typer.Option(declared.flag)
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=parameter.default,
        annotation=Annotated[parameter.type, info],
    )


def _complaint(error: Exception, parameters: list[Parameter]) -> Text:
    flags = {it.declared.flag: it for it in parameters if isinstance(it.declared, Option)}
    if (flag := getattr(error, "option_name", None)) is not None:
        if flag not in flags:
            remedy = suggestion(flag, flags)
            return _("There is no option {name}. {remedy}", name=flag, remedy=remedy)
        if flags[flag].type is bool:
            return _("{name} takes no value.", name=flag)
        return _("{name} needs a value after it.", name=flag)
    name = getattr(getattr(error, "param", None), "name", None)
    parameter = next((it for it in parameters if it.name == name), None)
    if parameter is None:
        return _("There are too many words. Put quotes around a name that has spaces.")
    if type(error).__name__ == "MissingParameter":
        return _("{name} is missing. {help}", name=label(parameter), help=parameter.declared.help)
    return _("{name} must be {what}.", name=label(parameter), what=_expected(parameter.type))


def _expected(kind: Any) -> Text:
    if get_origin(kind) is Literal:
        return _("one of: {choices}", choices=joined(get_args(kind)))
    if inner := get_args(kind):
        return _expected(inner[0])
    return {int: _("a whole number"), float: _("a number")}.get(kind, _("a readable path"))
