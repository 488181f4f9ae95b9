"""A report: the figures that answer one question, ready for a terminal, a chart or a page."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from dplus.base.i18n import Text, _

# "points" is a difference between two chances.
Unit = Literal["chance", "number", "points"]
Tone = Literal["plain", "good", "bad", "neutral"]
SIMULATED = _("~ marks a simulated figure. Its range is the 95% confidence interval.")


class Value(NamedTuple):
    number: float
    exact: Fraction | None = None
    # The 95% confidence interval of a simulated figure.
    interval: tuple[float, float] | None = None


class ChartRow(NamedTuple):
    """One value for each game of the report, or None where it has no answer."""

    key: int | str
    label: Text
    values: tuple[Value | None, ...]
    unit: Unit = "chance"
    tone: Tone = "plain"
    remark: Text = ""
    # Whether a report leaves it out when it is 0.
    omits_zero: bool = False


@dataclass(frozen=True)
class Chart:
    """The keys of a `numeric` chart are whole numbers in rising order: it is a histogram."""

    id: str
    title: Text
    rows: tuple[ChartRow, ...]
    numeric: bool = False
    # For a chart of points rather than of chances: the ends of its axis.
    span: tuple[float, float] | None = None
    # Whether a row at zero is an answer in itself.
    keeps_zeros: bool = False

    @property
    def occurring(self) -> tuple[ChartRow, ...]:
        """Without the results that no game can give."""
        rows = tuple(row for row in self.rows if any(it and it.number for it in row.values))
        return rows if rows and self.span is None and not self.keeps_zeros else self.rows


@dataclass(frozen=True)
class Report:
    """With two `games` it is a comparison. The first figure is the headline."""

    title: Text
    context: Text
    figures: tuple[ChartRow, ...]
    charts: tuple[Chart, ...]
    notes: tuple[Text, ...] = ()
    games: tuple[Text, ...] = ("",)
    # Charts of one bar, which only a comparison shows, if the other game's has more.
    certain: tuple[Chart, ...] = ()

    def with_notes(self, notes: Iterable[Text]) -> "Report":
        return replace(self, notes=(*self.notes, *notes))
