"""Parsing one command's words, with complaints in the reader's language."""

import inspect
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, Literal, get_args, get_origin

import typer

from dplus.base import limits
from dplus.base.i18n import Text, _, joined
from dplus.base.names import suggestion
from dplus.base.text import readable
from dplus.cli.command import Command, UsageError
from dplus.cli.parameters import Argument, Option, Parameter, parameters_of


@dataclass(frozen=True)
class CommonOptions:
    as_json: Annotated[bool, Option("--json", _("Print one JSON object and nothing else."))] = False
    language: Annotated[
        Literal["en", "fr"] | None,
        Option("--lang", _("The language. By default, that of the system."), "en|fr"),
    ] = None


def own_parameters(command: Command) -> list[Parameter]:
    """Without the common options, which a command receives by taking a `CommonOptions`."""
    common = list(parameters_of(CommonOptions))
    return [it for it in parameters_of(command.function) if it not in common]


def all_parameters(command: Command) -> list[Parameter]:
    return [*own_parameters(command), *parameters_of(CommonOptions)]


def label(parameter: Parameter) -> str:
    declared = parameter.declared
    return declared.flag if isinstance(declared, Option) else declared.metavar


def parse(command: Command, words: Sequence[str]) -> dict[str, Any]:
    """Each parameter's name, to its value."""
    parameters = all_parameters(command)
    options = [it for it in parameters if isinstance(it.declared, Option)]
    arguments = [it for it in parameters if isinstance(it.declared, Argument)]
    given, rest = _split_options(options, list(_flag_before_each(options, words)))
    if len(rest) < sum(it.required for it in arguments):
        # The option came first, as in “--against B A”: what follows its value is the arguments.
        given, rest = _split_options(options, words)
    for parameter in arguments:
        if rest:
            many = parameter.takes_many
            given[parameter.name], rest = (rest, []) if many else (rest[0], rest[1:])
    if rest:
        repeatable = (label(it) for it in options if it.takes_many and it.name in given)
        raise UsageError(_one_too_many(rest[0], list(repeatable)))
    return {it.name: _value(it, given.get(it.name)) for it in parameters}


def _flag_before_each(options: list[Parameter], words: Sequence[str]) -> Iterator[str]:
    """For the options that gather, “--against B C” becomes “--against B --against C”."""
    valued = {label(it): it for it in options if it.type is not bool}
    remaining, gathering = iter(words), ""
    for word in remaining:
        if not word.startswith("-"):
            yield from (gathering, word) if gathering else (word,)
            continue
        yield word
        flag, equals, _given = word.partition("=")
        option = valued.get(flag)
        gathering = flag if option and option.gathers else ""
        if word == "--":
            yield from remaining
        elif option and not equals:
            yield from islice(remaining, 1)


def _one_too_many(word: str, repeatable: list[str]) -> Text:
    said = _("“{word}” is one word too many. Put quotes around a name with spaces.", word=word)
    again = _("To give several values, repeat the option: {flags}.", flags=joined(repeatable))
    return joined((said, again), " ") if repeatable else said


def _split_options(
    options: list[Parameter], words: Sequence[str]
) -> tuple[dict[str, Any], list[str]]:
    """The text given for each option, and the other words.

    Only typer's parser is used: its conversions import pydantic, a third of a command's time.
    """

    def declared(**values: Any) -> None: ...

    signature = [
        inspect.Parameter(
            it.name,
            inspect.Parameter.KEYWORD_ONLY,
            annotation=Annotated[bool if it.type is bool else list[str], typer.Option(label(it))],
            default=None,
        )
        for it in options
    ]
    declared.__signature__ = inspect.Signature(signature)  # type: ignore[attr-defined]
    declared.__annotations__ = {it.name: it.annotation for it in signature}
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(add_help_option=False)(declared)
    parser = (built := typer.main.get_command(app)).make_parser(typer.Context(built))
    try:
        given, rest, _order = parser.parse_args(list(words))
    except typer.TyperException as error:
        raise UsageError(_complaint(getattr(error, "option_name", ""), options)) from error
    for option in options:
        if option.name in given and option.type is not bool and not option.takes_many:
            if len(set(given[option.name])) > 1:
                raise UsageError(_("{name} is given twice. Keep one.", name=label(option)))
            given[option.name] = given[option.name][0]
    return given, rest


def _complaint(flag: str, options: list[Parameter]) -> Text:
    flags = {label(it): it for it in options}
    if flag[1:2].isdigit():
        return _("A negative number is read as an option. Put -- before it, if it is meant.")
    if flag not in flags:
        return _("There is no option {name}. {remedy}", name=flag, remedy=suggestion(flag, flags))
    if flags[flag].type is bool:
        return _("{name} takes no value.", name=flag)
    return _("{name} needs a value after it.", name=flag)


def _value(parameter: Parameter, typed: Any) -> Any:
    if typed is None:
        if parameter.required:
            help = parameter.declared.help
            raise UsageError(_("{name} is missing. {help}", name=label(parameter), help=help))
        return parameter.default
    if parameter.takes_many:
        return [_converted(parameter, word) for word in typed]
    return _converted(parameter, typed)


def _converted(parameter: Parameter, word: str) -> Any:
    kind, name = parameter.type, label(parameter)
    while get_args(kind) and get_origin(kind) is not Literal:
        kind = get_args(kind)[0]
    if choices := get_args(kind):
        if word.lower() in choices:
            return word.lower()
        what = _("one of: {choices}", choices=joined(choices))
        raise UsageError(_("{name} must be {what}.", name=name, what=what))
    # A file's name must stay as the system gave it.
    if kind is str and not os.path.lexists(word):
        return readable(word)
    try:
        value = kind(word)
    except ValueError:
        what = _("a whole number") if kind is int else _("a number")
        raise UsageError(_("{name} must be {what}.", name=name, what=what)) from None
    if kind in (int, float) and parameter.name != "seed" and not abs(value) <= limits.NUMBER:
        raise UsageError(_("{name} is past the limit of {limit}.", name=name, limit=limits.NUMBER))
    return value
