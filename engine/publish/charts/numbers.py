"""Figures as the reader's language writes them."""

from dplus.base.i18n import _, current_language
from dplus.publish.charts.model import Unit, Value

# Nobody reads a fraction whose denominator is longer than this.
_LARGEST_DENOMINATOR = 10**9
_ROUNDING = 1e-12


def decimal(number: float, digits: int, *, signed: bool = False) -> str:
    rounded = round(number, digits)
    sign = "−" if rounded < 0 else "+" if signed and rounded else ""
    text = f"{sign}{abs(rounded):.{digits}f}"
    return text.replace(".", ",") if current_language() == "fr" else text


def percent(chance: float, digits: int = 1) -> str:
    """Only what is impossible or certain reads as 0 or 100."""
    least = 10**-digits
    if 0 < chance * 100 < least / 2:
        number = f"<{decimal(least, digits)}"
    elif _ROUNDING < (1 - chance) * 100 / 1000 < least / 2000:
        number = f">{decimal(100 - least, digits)}"
    else:
        number = decimal(chance * 100, digits)
    return str(_("{number}%", number=number))


def amount(number: float, unit: Unit) -> str:
    if unit == "points":
        return decimal(number * 100, 1, signed=True)
    return percent(number) if unit == "chance" else decimal(number, 2)


def shown(value: Value | None, unit: Unit) -> str:
    """A simulated figure is marked with a tilde."""
    if value is None:
        return "–"
    return ("~" if value.interval else "") + amount(value.number, unit)


def difference(number: float | None, unit: Unit) -> str:
    if number is None:
        return "–"
    if unit == "number":
        return decimal(number, 2, signed=True)
    return str(_("{number} pts", number=amount(number, "points")))


def precision(value: Value | None, unit: Unit) -> str:
    """The exact fraction, or the confidence interval."""
    if value and value.interval:
        low, high = (amount(end, unit) for end in value.interval)
        return str(_("{low} to {high}", low=low, high=high))
    if value and value.exact is not None and 1 < value.exact.denominator <= _LARGEST_DENOMINATOR:
        return str(value.exact).replace("-", "−")
    return ""
