"""The words of a study of balance, which the terminal and the pages share."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dplus.base.i18n import Text, _, joined, plural
from dplus.odds.balance.findings import Balance, Danger, Measure, Outlier, Worth
from dplus.packs.schema.sections import BUILT_IN
from dplus.publish.charts import numbers
from dplus.publish.charts.model import Unit

BANDS = {"easy": _("easy"), "fair": _("fair"), "hard": _("hard"), "deadly": _("deadly")}
UNMEASURED = {
    "narrative": _("not measured: narrative"),
    "out_of_reach": _("not measured: no reference brings it into play"),
    "refused": _("not measured: the rules refuse it, as told under Method"),
}
TITLE = _("Balance")
LEAD = _("What each entry adds to the chance of a duel or a check, in percentage points.")
OUTLIERS = _("Outliers")
NO_OUTLIER = _("No entry stands out from its tier.")
DANGERS = _("Chance that each archetype falls to each NPC")
METHOD = _("Method")


def groups(study: Balance) -> Iterator[tuple[Text, list[Worth]]]:
    """Each section, by tier or by points."""
    for (section, level), group in groupby(study.entries, lambda it: (it.section, it.level)):
        name, entries = BUILT_IN[section].title or section, list(group)
        if entries[0].tier:
            name = _("{section}, tier {tier}", section=name, tier=level)
        elif any(it.points for it in study.entries) and entries[0].points is not None:
            name = joined((name, _points(level)))
        yield name, entries


def _points(count: int) -> Text:
    points = str(count).replace("-", "−")
    return plural("{points} point", "{points} points", abs(count), points=points)


def unit(measure: Measure) -> Unit:
    return "chance" if measure.kind == "healing" else "points"


def gain(measure: Measure) -> str:
    figure = measure.gain
    points = numbers.amount(figure.value, unit(measure))
    if figure.margin is None:
        return points
    return f"~{points} ±{numbers.decimal(figure.margin * 100, 0)}"


def danger(cell: Danger) -> str:
    chance, margin = cell.falls
    rounded = chance if margin is None else round(chance, 2)
    return numbers.marked(numbers.percent(rounded, 0), simulated=margin is not None)


def danger_rows(dangers: Sequence[Danger]) -> dict[str, list[Danger]]:
    """By NPC, the mildest first."""
    rows = {npc: list(cells) for npc, cells in groupby(dangers, lambda it: it.npc)}
    return dict(sorted(rows.items(), key=lambda row: sum(it.falls.value for it in row[1])))


def verdict(outlier: Outlier) -> Text:
    entry = outlier.entry
    values: dict[str, Text | int] = {
        "name": entry.name,
        "gain": gain(entry.measures[0]),
        "median": numbers.amount(outlier.median, unit(entry.measures[0])),
    }
    if outlier.reason == "outdoes" and entry.points is not None:
        values["cost"] = _points(outlier.above)
        return _("{name} ({gain}) outdoes those of {cost}, whose median is {median}.", **values)
    if outlier.reason == "outdoes":
        values["tier"] = (entry.tier or 0) + 1
        return _("{name} ({gain}) outdoes tier {tier}, whose median is {median}.", **values)
    if outlier.reason == "strong":
        return _("{name} ({gain}) is far above its peers, whose median is {median}.", **values)
    return _("{name} ({gain}) is far below its peers, whose median is {median}.", **values)
