"""The words of a study of balance, which the terminal and the pages share."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dplus.base.i18n import Text, _
from dplus.odds.balance.findings import Balance, Danger, Measure, Outlier, Worth
from dplus.packs.schema.sections import BUILT_IN
from dplus.publish.charts import numbers
from dplus.publish.charts.model import Unit

BANDS = {"easy": _("easy"), "fair": _("fair"), "hard": _("hard"), "deadly": _("deadly")}
UNMEASURED = {
    "narrative": _("not measured: narrative"),
    "out_of_reach": _("not measured: no reference brings it into play"),
}
TITLE = _("Balance")
LEAD = _("What each entry adds to the chance of a duel or a check, in percentage points.")
OUTLIERS = _("Outliers")
NO_OUTLIER = _("No entry stands out from its tier.")
DANGERS = _("Chance that each archetype falls to each NPC")
METHOD = _("Method")


def groups(study: Balance) -> Iterator[tuple[Text, list[Worth]]]:
    """Each section, tier by tier."""
    for (section, tier), entries in groupby(study.entries, lambda it: (it.section, it.tier)):
        name = BUILT_IN[section].title or section
        yield (
            _("{section}, tier {tier}", section=name, tier=tier) if tier else name,
            list(entries),
        )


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
    if outlier.reason == "outdoes":
        values["tier"] = (entry.tier or 0) + 1
        return _("{name} ({gain}) outdoes tier {tier}, whose median is {median}.", **values)
    if outlier.reason == "strong":
        return _("{name} ({gain}) is far above its peers, whose median is {median}.", **values)
    return _("{name} ({gain}) is far below its peers, whose median is {median}.", **values)
