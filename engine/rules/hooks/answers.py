"""Checking, as the game runs, what a plugin answers."""

from collections.abc import Callable
from types import UnionType
from typing import Any, NamedTuple, TypeVar

Test = Callable[[Any], bool]
Record = TypeVar("Record")


class Answer(NamedTuple):
    """`expected` is shown to the author of a plugin whose answer is not accepted."""

    expected: str
    accepts: Test


def whole(*values: object) -> bool:
    return all(type(value) is int for value in values)


def list_of(accepts: Test) -> Test:
    return lambda items: isinstance(items, (list, tuple)) and all(map(accepts, items))


def is_a(kind: type | UnionType) -> Test:
    return lambda value: isinstance(value, kind)


def record(kind: type[Record], expected: str, is_sound: Callable[[Record], bool]) -> Answer:
    return Answer(expected, lambda it: isinstance(it, kind) and is_sound(it))


def one_of(words: tuple[str, ...]) -> Answer:
    return Answer(" | ".join(map(repr, words)), words.__contains__)


NUMBER = Answer("int", lambda it: type(it) is int)
NOTHING = Answer("None", lambda it: False)
VERB_ANSWERS = {None: NOTHING, "number": NUMBER, "boolean": Answer("bool", is_a(bool))}
