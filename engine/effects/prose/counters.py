"""Amounts of a counter, of which only the name is known: "1 Bullet", "2 points de Santé"."""

import re

from dplus.base.i18n import Text, _, current_language, plural
from dplus.effects.prose.lexicon import Period

# Where the words that take the plural end: "Days of air", « Charges de halo ».
_COMPLEMENT = re.compile(r"(?= (?:of|in|for|de|du|des|à|au|aux|en|dans|pour) | d[’']|$)")
_NOT_PLURAL = re.compile(r"(?:ss|is|us|ès|chaos|temps|corps|poids|cours|sens|ics)$", re.IGNORECASE)
_IRREGULAR = re.compile(r"(?:ies|ves|ches|shes|sses|xes|oes)$")


def _agreeing(name: str) -> tuple[list[str], int]:
    """Its words up to the complement, and which is the noun: English puts it last."""
    words = _COMPLEMENT.split(name)[0].split(" ")
    return words, len(words) - 1 if current_language() == "en" else 0


def is_plural(name: str) -> bool:
    words, noun = _agreeing(name)
    return words[noun].endswith("s") and not _NOT_PLURAL.search(words[noun])


def one_of(name: str) -> str:
    """Of a plural name. Where the singular is not plain, the name is left as it is."""
    words, noun = _agreeing(name)
    plurals = words[noun:]
    is_irregular = current_language() == "en" and _IRREGULAR.search(words[noun])
    if is_irregular or any(not it.endswith("s") or _NOT_PLURAL.search(it) for it in plurals):
        return f"× {name}"
    singular = " ".join([*words[:noun], *(it[:-1] for it in plurals)])
    return singular + name[len(" ".join(words)) :]


def how_often(count: int, period: Period) -> Text:
    if count == 2 and period != "never":
        return {
            "round": _("Twice per round"),
            "fight": _("Twice per fight"),
            "scene": _("Twice per scene"),
            "day": _("Twice a day"),
        }[period]
    return {
        "round": plural("Once per round", "{count} times per round", count),
        "fight": plural("Once per fight", "{count} times per fight", count),
        "scene": plural("Once per scene", "{count} times per scene", count),
        "day": plural("Once a day", "{count} times a day", count),
        "never": plural("{count} use", "{count} uses", count),
    }[period]
