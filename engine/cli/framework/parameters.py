"""Declaring a command's arguments and options, with help in the reader's language."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, is_dataclass
from typing import Any, NamedTuple, get_args, get_origin

from dplus.base.i18n import Text


@dataclass(frozen=True)
class Argument:
    """Goes in `Annotated[type, ...]`. With a default it is optional; a list takes all the rest."""

    metavar: str
    help: Text


@dataclass(frozen=True)
class Option:
    """Goes in `Annotated[type, ...]`. A bool is a flag, and a list may be repeated."""

    flag: str
    help: Text
    metavar: str = ""
    # For a list: one flag takes all the words up to the next option.
    gathers: bool = False


class Parameter(NamedTuple):
    name: str
    type: Any
    declared: Argument | Option
    default: Any

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def takes_many(self) -> bool:
        return any(get_origin(kind) is list for kind in (self.type, *get_args(self.type)))

    @property
    def gathers(self) -> bool:
        """Whether several values may follow one another, which the help shows as “...”."""
        return self.declared.gathers if isinstance(self.declared, Option) else self.takes_many


class ParameterGroup(ABC):
    """Goes in `Annotated[type, ...]`, for one value that several parameters make."""

    @abstractmethod
    def parameters(self) -> Iterator[Parameter]: ...

    @abstractmethod
    def build(self, values: Mapping[str, Any]) -> object:
        """From each parameter's name, to its value."""


def _is_dataclass(annotation: Any) -> bool:
    return isinstance(annotation, type) and is_dataclass(annotation)


def parameters_of(function: Callable[..., Any]) -> Iterator[Parameter]:
    """A parameter whose type is a dataclass stands for all of that class's fields."""
    for name, parameter in inspect.signature(function).parameters.items():
        if _is_dataclass(parameter.annotation):
            yield from parameters_of(parameter.annotation)
            continue
        kind, declared = get_args(parameter.annotation)
        if isinstance(declared, ParameterGroup):
            yield from declared.parameters()
        else:
            yield Parameter(name, kind, declared, parameter.default)


def call_with(function: Callable[..., Any], values: dict[str, Any]) -> Any:
    """Call with parsed values, building each dataclass and each group from its own."""

    def value(name: str, annotation: Any) -> Any:
        if _is_dataclass(annotation):
            return call_with(annotation, values)
        declared = get_args(annotation)[1]
        return declared.build(values) if isinstance(declared, ParameterGroup) else values[name]

    parameters = inspect.signature(function).parameters
    return function(**{name: value(name, it.annotation) for name, it in parameters.items()})
