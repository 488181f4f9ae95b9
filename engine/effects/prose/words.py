"""Putting words together into lists and sentences, in the current language."""

from collections.abc import Sequence

from dplus.base.i18n import _


def sentence(words: str) -> str:
    return capitalised(words) + "."


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def all_of(phrases: Sequence[str]) -> str:
    *first, last = phrases
    return str(_("{first} and {last}", first=", ".join(first), last=last)) if first else last


def any_of(phrases: Sequence[str]) -> str:
    *first, last = phrases
    return str(_("{first} or {last}", first=", ".join(first), last=last)) if first else last


def set_off(name: str) -> str:
    """A name of several words is quoted, or it would run into the sentence around it."""
    return str(_("“{name}”", name=name)) if " " in name else name
