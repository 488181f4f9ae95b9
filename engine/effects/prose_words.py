"""Putting words together into lists and sentences, in the current language."""

import re
from collections.abc import Sequence

from dplus.base.i18n import _

# French joins some words to the next one, which a template cannot see. The catalog writes them
# with an undertie, as in "de‿{skill}", and `sentence` settles each one.
_LIAISONS = (
    (r"\bde‿le ", "du "),
    (r"\bà‿le ", "au "),
    (r"\b(de|à)‿les ", lambda found: "des " if found[1] == "de" else "aux "),
    (r"\bsi‿(?=ils? )", "s’"),
    (r"\b(d|qu)e‿(?=[aeiouàâéèêîôœ]|h(?:abil|erb|ist|orl|um|ydr|yp))", r"\1’"),
)


def sentence(words: str) -> str:
    if "‿" in words:
        for pattern, joined in _LIAISONS:
            words = re.sub(pattern, joined, words, flags=re.IGNORECASE)
    words = words.replace("‿", " ")
    return words[:1].upper() + words[1:] + "."


def uncapitalised(words: str) -> str:
    """Life gives life, but PV stays as it is."""
    return words if words[1:2].isupper() else words[:1].lower() + words[1:]


def all_of(phrases: Sequence[str]) -> str:
    *first, last = phrases
    return str(_("{first} and {last}", first=", ".join(first), last=last)) if first else last


def any_of(phrases: Sequence[str]) -> str:
    *first, last = phrases
    return str(_("{first} or {last}", first=", ".join(first), last=last)) if first else last


def set_off(name: str) -> str:
    """A name of several words is quoted, or it would run into the sentence around it."""
    return str(_("“{name}”", name=name)) if " " in name else name
