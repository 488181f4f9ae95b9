"""Text as it is printed, in the current language."""

import re
from collections.abc import Iterable

from dplus.base.i18n import Text, current_language, joined

# Neither a page nor UTF-8 can hold these.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w|\s)")
_FRENCH_SPACE = re.compile(r" (?=[:;?!»%])|(?<=«) ")

NO_BREAK = "\N{NO-BREAK SPACE}"


def typeset(text: Text) -> str:
    words = _UNPRINTABLE.sub("", str(text)).replace("\t", " ").strip()
    words = _APOSTROPHE.sub("’", words)
    return _FRENCH_SPACE.sub(NO_BREAK, words) if current_language() == "fr" else words


def paragraphs(text: Text) -> list[str]:
    return [part.strip() for part in re.split(r"\n\s*\n", str(text)) if part.strip()]


def strung(parts: Iterable[Text], separator: str = ", ") -> str:
    """Those that are not empty, in a line."""
    return str(joined((part for part in parts if str(part)), separator))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def capitalised(text: Text) -> str:
    words = str(text)
    return words[:1].upper() + words[1:]
