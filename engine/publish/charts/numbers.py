"""Figures as the reader's language writes them."""

from dplus.base.i18n import _, current_language
from dplus.publish.charts.model import ChartRow, Unit, Value

# Nobody reads a fraction whose denominator is longer than this.
_LARGEST_DENOMINATOR = 10**9
# What is missing from a certainty through rounding, or through the cut of an exploding die.
_ROUNDING = 1e-6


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
    elif _ROUNDING < (1 - chance) * 100 < least / 2:
        number = f">{decimal(100 - least, digits)}"
    else:
        number = decimal(chance * 100, digits)
    return str(_("{number}%", number=number))


def amount(number: float, unit: Unit) -> str:
    if unit == "points":
        return decimal(number * 100, 1, signed=True)
    return percent(number) if unit == "chance" else decimal(number, 2)


def shown(value: Value | None, unit: Unit) -> str:
    if value is None:
        return "–"
    return marked(amount(value.number, unit), simulated=value.interval is not None)


def marked(figure: str, *, simulated: bool) -> str:
    """A simulated figure has a tilde."""
    return f"~{figure}" if simulated else figure


def difference(row: ChartRow) -> str:
    """From the first game to the second."""
    before, after = row.values
    if before is None or after is None:
        return "–"
    change = after.number - before.number
    text = decimal(change, 2, signed=True)
    if row.unit == "chance":
        text = str(_("{number} pts", number=amount(change, "points")))
    return marked(text, simulated=bool(before.interval or after.interval))


def precision(value: Value | None, unit: Unit) -> str:
    """The exact fraction, or the confidence interval."""
    if value and value.interval:
        low, high = (amount(end, unit) for end in value.interval)
        return str(_("{low} to {high}", low=low, high=high))
    if value and value.exact is not None and 1 < value.exact.denominator <= _LARGEST_DENOMINATOR:
        return str(value.exact).replace("-", "−")
    return ""


def detail(row: ChartRow) -> str:
    """What stands beside a row's figures: their difference, or the precision of the only one."""
    return difference(row) if len(row.values) > 1 else precision(row.values[0], row.unit)
