"""Parsing one command's words, with complaints in the reader's language."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args, get_origin

from dplus.base import limits
from dplus.base.i18n import Text, _, joined
from dplus.base.names import suggestion
from dplus.base.text import readable
from dplus.cli.framework.command import Command, UsageError
from dplus.cli.framework.parameters import Argument, Option, Parameter, parameters_of


@dataclass(frozen=True)
class CommonOptions:
    as_json: Annotated[bool, Option("--json", _("Print one JSON object and nothing else."))] = False
    language: Annotated[
        Literal["en", "fr"] | None,
        Option("--lang", _("The language. By default, that of the system."), "en|fr"),
    ] = None


def own_parameters(command: Command) -> list[Parameter]:
    """The required come first. The common options, from `CommonOptions`, are left out."""
    common = list(parameters_of(CommonOptions))
    own = (it for it in parameters_of(command.function) if it not in common)
    return sorted(own, key=lambda it: not it.required)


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
    given, rest = _split_options(options, words, gather=True)
    if len(rest) < sum(it.required for it in arguments):
        # The option came first, as in “--against B A”: what follows its value is the arguments.
        given, rest = _split_options(options, words, gather=False)
    for parameter in arguments:
        if rest:
            count = len(rest) if parameter.takes_many else 1
            given[parameter.name], rest = rest[:count], rest[count:]
    if rest:
        repeatable = (label(it) for it in options if it.takes_many and it.name in given)
        raise UsageError(_one_too_many(rest[0], list(repeatable)))
    return {it.name: _value(it, given.get(it.name)) for it in parameters}


def _one_too_many(word: str, repeatable: list[str]) -> Text:
    said = _("“{word}” is one word too many. Put quotes around a name with spaces.", word=word)
    again = _("To give several values, repeat the option: {flags}.", flags=joined(repeatable))
    return joined((said, again), " ") if repeatable else said


def _split_options(
    options: list[Parameter], words: Sequence[str], *, gather: bool
) -> tuple[dict[str, list[str]], list[str]]:
    """The words given for each option, and the others. With `gather`, “--against B C” gives two.

    argparse words its own refusals in English, and getopt accepts abbreviations.
    """
    flags = {label(it): it for it in options}
    given: dict[str, list[str]] = {}
    rest: list[str] = []
    remaining, gathering = iter(words), rest
    for word in remaining:
        if word == "--":
            rest += remaining
        elif word == "-" or not word.startswith("-"):
            gathering = rest if word == "-" else gathering
            gathering.append(word)
        else:
            option, value = _option(word, flags, remaining)
            given.setdefault(option.name, []).append(value)
            gathering = given[option.name] if gather and option.gathers else rest
    for option in options:
        if not option.takes_many and len(set(given.get(option.name, ()))) > 1:
            raise UsageError(_("{name} is given twice. Keep one.", name=label(option)))
    return given, rest


def _option(
    word: str, flags: dict[str, Parameter], following: Iterator[str]
) -> tuple[Parameter, str]:
    """The option that a word names, and its value: what follows “=”, or else the next word."""
    flag, equals, attached = word.partition("=") if word.startswith("--") else (word[:2], "", "")
    if flag[1].isdigit():
        raise UsageError(
            _("A negative number is read as an option. Put -- before it, if it is meant.")
        )
    if flag not in flags:
        remedy = suggestion(flag, flags)
        raise UsageError(_("There is no option {name}. {remedy}", name=flag, remedy=remedy))
    if flags[flag].type is bool:
        if equals:
            raise UsageError(_("{name} takes no value.", name=flag))
        return flags[flag], flag
    if (value := attached if equals else next(following, None)) is None:
        raise UsageError(_("{name} needs a value after it.", name=flag))
    return flags[flag], value


def _value(parameter: Parameter, typed: list[str] | None) -> Any:
    if typed is None:
        if parameter.required:
            help = parameter.declared.help
            raise UsageError(_("{name} is missing. {help}", name=label(parameter), help=help))
        return parameter.default
    if parameter.takes_many:
        return [_converted(parameter, word) for word in typed]
    return parameter.type is bool or _converted(parameter, typed[0])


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
