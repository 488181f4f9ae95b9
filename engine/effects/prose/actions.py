"""The phrases that verbs are worded with: "2 points of life", "for 1D4 rounds"."""

from collections.abc import Sequence

from dplus.base.i18n import Text, _, plural
from dplus.effects import tree
from dplus.effects.arithmetic import agreeing
from dplus.effects.host import DurationUnit
from dplus.effects.prose.if_clauses import TestPhrases
from dplus.effects.prose.numbers import is_formula
from dplus.effects.prose.words import all_of, set_off


class ActionPhrases(TestPhrases):
    def listed(self, section: str, ids: Sequence[str]) -> str:
        names = [self.name(section, id) for id in ids]
        return all_of(names if section == "tags" else list(map(set_off, names)))

    def measure(self, amount: tree.Expression, unit: Text) -> Text:
        if is_formula(amount):
            return f"{self.value(amount)} {unit}"
        return _("a number of {unit} equal to {amount}", unit=unit, amount=self.value(amount))

    def points(self, amount: tree.Expression, term: str) -> Text:
        pool = self.name("terms", term)
        # An abbreviation such as PV already says "points".
        points = plural("point of {pool}", "points of {pool}", agreeing(amount), pool=pool)
        return self.measure(amount, pool if pool.isupper() else points)

    def loses(self, who: tree.Party, what: Text) -> Text:
        return self.about(who, _("you lose {what}"), _("{who} loses {what}"), what=what)

    def conditions(self, ids: Sequence[str]) -> Text:
        names = self.listed("conditions", ids)
        if len(ids) > 1:
            return _("the {names} conditions", names=names)
        return _("the {name} condition", name=names)

    def duration(self, length: tree.Expression, unit: DurationUnit | None) -> Text:
        if unit is None:
            return _("until it is cleared")
        count = agreeing(length)
        units = {
            "rounds": plural("round", "rounds", count),
            "scenes": plural("scene", "scenes", count),
            "days": plural("day", "days", count),
        }
        return _("for {time}", time=self.measure(length, units[unit]))

    def how(self, weapon: str, count: int) -> str:
        """What follows an attack's target: " twice with the Sword weapon"."""
        words = [self.times(count)] if count > 1 else []
        if weapon:
            words.append(_("with {weapon}", weapon=self.entry("weapons", weapon)))
        return "".join(f" {it}" for it in words)

    def times(self, amount: tree.Expression) -> Text:
        return _("twice") if amount == 2 else self.measure(amount, _("times"))

    def summoned(
        self, npc: str, count: int, length: tree.Expression, unit: DurationUnit | None
    ) -> str:
        who = plural("an ally ({npc})", "{count} allies ({npc})", count, npc=self.name("npcs", npc))
        return f"{who} {self.duration(length, unit)}" if unit else str(who)
