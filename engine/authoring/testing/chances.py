"""Probabilities as authors write them: exact fractions, or rounded to the digits given."""

import re
from fractions import Fraction
from typing import Annotated, NamedTuple

from dplus.base.i18n import _
from dplus.packs.schema.values import InvalidValue, Parsed, shown

_FRACTION = re.compile(r"([0-9]{1,60})/([1-9][0-9]{0,59})")
_DECIMAL = re.compile(r"[0-9]{1,9}(?:\.([0-9]{1,20}))?(%?)")
# TOML drops the zeros of 0.50, so fewer digits do not ask for less.
_FEWEST_DIGITS = 2
# Duels are worked out in floating point, and exploding dice are cut.
_NOISE = Fraction(1, 10**6)


class Rounded(NamedTuple):
    """With no `digits`, it is exact."""

    value: Fraction
    digits: int | None
    written: str

    def fits(self, got: Fraction | float) -> bool:
        slack = Fraction(0) if self.digits is None else Fraction(1, 2 * 10**self.digits)
        return abs(Fraction(got) - self.value) <= slack + _NOISE * isinstance(got, float)

    def alike(self, got: Fraction | float) -> str:
        """Another number, written in the same way."""
        if self.digits is None and isinstance(got, Fraction) and got.denominator < 10**12:
            return str(got)
        digits = (self.digits or 7) + 2
        if self.written.endswith("%"):
            return f"{float(got):.{digits - 2}%}"
        return f"{float(got):.{digits}f}"


def _rounded(value: object) -> Rounded:
    text = "".join(str(value).split()).replace(",", ".")
    if isinstance(value, float) and "e" in text:
        text = f"{value:.12f}".rstrip("0")
    if _FRACTION.fullmatch(text):
        return Rounded(Fraction(text), None, text)
    if not (found := _DECIMAL.fullmatch(text)):
        raise InvalidValue(
            _('Expected a chance such as "29/60", "48%" or 0.483, not {value}.', value=shown(value))
        )
    digits = len(found[1] or "")
    if found[2]:
        return Rounded(Fraction(text[:-1]) / 100, digits + 2, text)
    return Rounded(Fraction(text), max(digits, _FEWEST_DIGITS) if digits else None, text)


Chance = Annotated[Rounded, Parsed(_rounded, {"type": ["string", "number"]})]
