"""What a game's gear is paid with.

Its options belong to the engine, so that they work whichever `core` a campaign has pinned. A game
has them only once it sets one, and a pack's own option of the same id keeps its own meaning.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from dplus.base.errors import Source
from dplus.base.i18n import LANGUAGES, Localized, Text, _, current_language, use_language
from dplus.packs.content import Content
from dplus.packs.schema.entries import Counter, Option, OptionValue
from dplus.packs.sources.header import CORE

CURRENCY, RESALE, PAID_GEAR = "currency", "resale_percent", "pay_for_starting_gear"
# A currency has this concept unless it has another, so money follows it from game to game.
MONEY = "money"
BUILT_IN = Source(CORE, "built-in")

# The words that agree with the number come before these: "pièces d’or", "bars of gold".
_COMPLEMENT = re.compile(r" (?=(?:of|de|du|des|en|à) |d[’'])")


class Money(NamedTuple):
    counter: Counter
    resale_percent: int
    pays_for_starting_gear: bool

    def text(self, amount: int) -> Text:
        return amount_of(self.counter, amount)

    def resale(self, price: int) -> int:
        return price * self.resale_percent // 100


def money_of(content: Content) -> Money | None:
    id = _value(content, CURRENCY)
    if id not in content.counters:
        return None
    return Money(content.counters[id], _value(content, RESALE), _value(content, PAID_GEAR))


def _value(content: Content, id: str) -> Any:
    is_ours = id in content.options and content.options[id].source == BUILT_IN
    return content.rules[id] if is_ours else _DEFAULTS[id]


_DEFAULTS: dict[str, OptionValue] = {CURRENCY: "", RESALE: 100, PAID_GEAR: False}


@cache
def money_options() -> dict[str, Option]:
    def option(id: str, name: Text, description: Text, **fields: Any) -> Option:
        return Option(
            id=id,
            name=_in_each_language(name.__str__),
            description=_in_each_language(description.__str__),
            source=BUILT_IN,
            default=_DEFAULTS[id],
            **fields,
        )

    options = (
        option(CURRENCY, _("Currency"), _("The counter that pays prices."), refers_to="counters"),
        option(
            RESALE,
            _("Resale value"),
            _("What selling brings, as a percentage of the price."),
            minimum=0,
            maximum=100,
        ),
        option(
            PAID_GEAR,
            _("Pay for starting gear"),
            _("A new character buys their gear with their starting money."),
        ),
    )
    return {it.id: it for it in options}


def _in_each_language(worded: Callable[[], str]) -> Localized:
    words = {}
    for language in LANGUAGES:
        with use_language(language):
            words[language] = worded()
    return Localized(words.pop("en"), tuple(words.items()))


def amount_of(counter: Counter, amount: int) -> Text:
    """As in "4 dollars" and "1 dollar", from a counter named Dollars."""

    def worded() -> str:
        name, is_french = str(counter.name), current_language() == "fr"
        if name[1:].islower():
            name = name.lower()
        if amount == 1 or (is_french and not amount):
            head, *rest = _COMPLEMENT.split(name, maxsplit=1)
            head = head if is_french else re.sub(r"(?<![aeiou])ies\b", "y", head)
            name = " ".join([re.sub(r"(?<=\w[^\Wis])s\b|(?<=eau)x\b", "", head), *rest])
        return f"{amount} {name}"

    return _in_each_language(worded)
