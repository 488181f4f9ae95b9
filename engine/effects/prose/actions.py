"""The phrases that verbs are worded with: "2 points of life", "for 1D4 rounds"."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from dplus.base.i18n import Text, _, plural
from dplus.effects import tree
from dplus.effects.arithmetic import agreeing, unsigned
from dplus.effects.host import DurationUnit
from dplus.effects.prose import damage_changes
from dplus.effects.prose.counters import is_plural
from dplus.effects.prose.if_clauses import TestPhrases
from dplus.effects.prose.words import all_of, set_off
from dplus.effects.verbs import Verb


class ActionPhrases(TestPhrases):
    # An amount that the sentence has just given.
    _echo: tree.Variable | tree.Reading | None = None

    @contextmanager
    def echoing(self, amount: tree.Variable | tree.Reading) -> Iterator[None]:
        self._echo = amount
        yield
        self._echo = None

    def listed(self, section: str, ids: Sequence[str]) -> str:
        names = [self.name(section, id) for id in ids]
        return all_of(names if section == "tags" else list(map(set_off, names)))

    def measure(self, amount: tree.Expression, unit: Text, mass: Text = "") -> Text:
        """`mass` is the noun for an amount that is not a figure, if not a number of the unit."""
        match amount:
            case tree.Variable() | tree.Reading() if amount == self._echo:
                return _("as many {unit}", unit=unit)
            case tree.Chain((whole, 2), "/") if whole == self._echo:
                return _("half as many {unit} (rounded down)", unit=unit)
            case tree.Extreme("min", (size, tree.Field() as most) | (tree.Field() as most, size)):
                if self.is_figures(size) and size != 1:
                    figure = self.measure(size, unit)
                    return _("{number} (at most {limit})", number=figure, limit=self.value(most))
        if self.is_figures(amount):
            return f"{self.value(amount)} {unit}"
        if mass:
            return _("{damage} equal to {amount}", damage=mass, amount=self.value(amount))
        return _("a number of {unit} equal to {amount}", unit=unit, amount=self.value(amount))

    def points(self, amount: tree.Expression, id: str, section: str = "pools") -> Text:
        """Of a pool or a counter."""
        field, in_full = tree.Field("self", section, id), not self.is_figures(amount)
        in_full |= isinstance(amount, tree.Variable)
        return self.measure(amount, self.unit(field, agreeing(amount), in_full=in_full))

    def is_spent(self, amount: tree.Expression, counter: str) -> bool:
        """Rather than lost: bullets are spent, and so is anything that a use asks for."""
        if not isinstance(amount, int) or self.owner.section == "tables":
            return False
        return not self.trigger.word or is_plural(self.name("counters", counter))

    def the_damage(self) -> Text:
        """As a subject."""
        return self._subjects.pop("damage", None) or _("the damage")

    def damage_change(self, amount: tree.Expression) -> Text:
        return damage_changes.changed(self, self.the_damage(), amount)

    def damage_offer(self, amount: tree.Expression) -> Text:
        return damage_changes.offered(self, amount)

    def healing_change(self, amount: tree.Expression) -> Text:
        match unsigned(amount):
            case is_loss, tree.Reading("healing"):
                return _("the healing has no effect") if is_loss else _("the healing is doubled")
            case True, tree.Chain((tree.Reading("healing"), 2), "/"):
                return _("the healing is halved (rounded up)")
            case True, size:
                return _("the healing is reduced by {amount}", amount=self.value(size))
        return _("the healing is increased by {amount}", amount=self.value(amount))

    def loses(self, who: tree.Party, what: Text) -> Text:
        return self.about(who, _("you lose {what}"), _("{who} loses {what}"), what=what)

    def all_of(self, phrases: Iterable[Text]) -> str:
        return all_of(list(map(str, phrases)))

    def conditions(self, ids: Sequence[str]) -> Text:
        names = self.listed("conditions", ids)
        if len(ids) > 1:
            return _("the {names} conditions", names=names)
        return _("the {name} condition", name=names)

    def ended(self, uses: Sequence[Verb]) -> str:
        ids = [it.id for it in uses if not it.family]
        tags = dict.fromkeys(it.family for it in uses if it.family)
        every = (_("every {tag} condition", tag=self.name("tags", it)) for it in tags)
        return self.all_of([self.conditions(ids), *every] if ids else every)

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
