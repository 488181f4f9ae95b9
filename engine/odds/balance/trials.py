"""Measuring one entry, under each reference in which it can show its worth."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from dplus.base.i18n import Text, _, joined
from dplus.odds.balance.bench import HOLDER, RIVAL, Bench, mean_loss, unless_refused
from dplus.odds.balance.clues import Clues
from dplus.odds.balance.findings import Figure, Measure, Section, Worth
from dplus.packs.schema.entries import Item, Power, Skill, Spell, Usable, Weapon
from dplus.rules.actions.checks import Check
from dplus.rules.actions.combat import Attack
from dplus.rules.actions.magic import Cast, Use
from dplus.rules.character.character import Character
from dplus.rules.mechanics.purposes import purpose_of
from dplus.rules.mechanics.tactics import Tactics

# A boost that can leave its user in more ways than this is measured in the fight alone.
_MOST_AFTERMATHS = 4


def worth_of(bench: Bench, section: Section, id: str) -> Worth:
    entry: Usable = getattr(bench.game.content, section)[id]
    measures = _Trials(bench, entry).measures()
    return Worth(
        section=section,
        id=id,
        name=entry.name,
        tier=entry.tier if isinstance(entry, Power | Spell) else None,
        source=entry.source,
        measures=tuple(sorted(measures, key=_rank)),
        unmeasured=None if measures else "out_of_reach" if entry.effect else "narrative",
    )


def _rank(measure: Measure) -> tuple[bool, bool, bool, float]:
    """An entry is judged by what it does best, and in a duel if it helps there."""
    gain = measure.gain
    helps = gain.value > 0 and not gain.is_nil
    return measure.situational, not helps, measure.kind == "check", -gain.value


class _Trials:
    def __init__(self, bench: Bench, entry: Usable) -> None:
        self.bench = bench
        self.entry = entry
        self.clues = Clues(bench.game.content, entry)
        self._guards = [] if isinstance(entry, Weapon) else [*self.clues.own, *self.clues.lent]
        purpose = None if isinstance(entry, Weapon) else purpose_of(bench.game.content, entry)
        has_body = bool(entry.effect and entry.effect.program.has_body)
        # What a plugin's verb does cannot be read, so it is tried on the rival.
        unread = has_body and self.clues.calls_a_verb and not isinstance(entry, Weapon)
        self.purpose = purpose.kind if purpose else "harm" if unread else None
        # A condition that lasts a scene or more can be put on before the fight.
        self.lasts = (
            self.purpose != "harm"
            and has_body
            and any(it.unit != "rounds" for it in self.clues.applied)
        )

    def measures(self) -> list[Measure]:
        bench = self.bench
        duels = list(self._duels(bench))
        if tags := self.clues.tags("target"):
            remark = _("against: {tags}", tags=joined(tags))
            duels += _situational(self._duels(bench, tags), remark)
        tags = self.clues.tags("damage")
        if tags and not duels:
            remark = _("with damage tagged: {tags}", tags=joined(tags))
            duels += _situational(self._duels(Bench(bench.game, bench.effort, tags)), remark)
        return [*duels, *self._healing(), *self._checks()]

    def _weapon(self, bench: Bench) -> Weapon:
        """The one that brings most of the effect into play, else the most ordinary."""
        clues, guards = self.clues, self._guards
        return max(bench.weapons, key=lambda it: clues.in_a_duel(guards, it, bench.defence))

    def _holding(self, twin: Character) -> Character:
        id = self.entry.id
        match self.entry:
            case Weapon():
                return replace(twin, weapons=(id, *twin.weapons))
            case Power():
                return replace(twin, powers=(id,))
            case Item():
                return replace(twin, items=(id,))
        return twin

    def _use(self, target: str) -> Cast | Use:
        kind = Cast if isinstance(self.entry, Spell) else Use
        return kind(HOLDER, self.entry.id, target)

    def _duels(self, bench: Bench, tags: tuple[str, ...] = ()) -> Iterator[Measure]:
        clues, entry = self.clues, self.entry
        weapon = self._weapon(bench)
        twin, rival = (bench.twin(name, weapon, tags) for name in (HOLDER, RIVAL))
        holder = self._holding(twin)
        plain = _("duel ({weapon})", weapon=weapon.name)
        if isinstance(entry, Weapon):
            yield Measure("duel", plain, bench.edge(holder, rival))
            return
        passive = Figure(0)
        if not isinstance(entry, Spell) and (
            clues.in_a_duel(clues.own, weapon, bench.defence)
            or _changes_a_blow(bench, holder, twin, rival)
        ):
            passive = bench.edge(holder, rival)
            if not _is_nothing(passive):
                yield Measure("duel", plain, passive)
        boosts = clues.in_a_duel(clues.lent, weapon, bench.defence)
        if self.lasts and boosts:
            prepared = self._after_use(bench, holder, passive, partial(bench.edge, rival=rival))
            if prepared and _is_nothing(Figure(prepared.value - passive.value, prepared.margin)):
                return
            if prepared:
                wording = _("duel ({weapon}), used beforehand", weapon=weapon.name)
                yield Measure("duel", wording, prepared)
        harms = self.purpose == "harm" and self._touches(bench, holder, rival)
        if harms or (self.purpose == "boost" and boosts):
            tactics = Tactics(cast="always", use="always", only=(entry.id,))
            used = bench.edge(holder, rival, tactics)
            if not _is_nothing(Figure(used.value - passive.value, used.margin)):
                wording = _("duel ({weapon}), used in the fight", weapon=weapon.name)
                yield Measure("duel", wording, used, takes_a_turn=True)

    def _touches(self, bench: Bench, holder: Character, rival: Character) -> bool:
        """Whether using it can do anything at all to this rival, or for its user."""
        with unless_refused():
            return any(
                own.conditions or theirs._replace(dodges=0) != rival.state
                for own, theirs in bench.aftermath(self._use(RIVAL), holder, rival)
            )
        return False

    def _after_use(
        self, bench: Bench, holder: Character, idle: Figure, measure: Callable[[Character], Figure]
    ) -> Figure | None:
        """The mean over what using it on oneself may give. A failure leaves the `idle` figure."""
        ends = {}
        with unless_refused():
            ends = bench.aftermath(self._use(HOLDER), holder)
        if not 1 <= len(ends) <= _MOST_AFTERMATHS:
            return None
        parts = [
            (chance, measure(replace(holder, state=state)) if state.conditions else idle)
            for (state,), chance in ends.items()
        ]
        margins = [chance * it.margin for chance, it in parts if it.margin is not None]
        return Figure(sum(chance * it.value for chance, it in parts), sum(margins) or None)

    def _healing(self) -> Iterator[Measure]:
        if self.purpose != "heal":
            return
        bench = self.bench
        holder = self._holding(bench.twin(HOLDER, bench.weapons[0]))
        life = bench.game.pools(holder).life
        hurt = replace(holder, state=holder.state._replace(life_lost=life - 1))
        with unless_refused():
            found = bench.odds(self._use(HOLDER), hurt)
            if healed := -mean_loss(found, HOLDER):
                gain = Figure(healed / life, found.runs and found.runs**-0.5)
                yield Measure("healing", _("share of life healed by one use"), gain)

    def _checks(self) -> Iterator[Measure]:
        bench, clues = self.bench, self.clues
        if isinstance(self.entry, Weapon):
            return
        fighting = {bench.defence.id, *(it.skill for it in bench.weapons)}
        skills = [it for it in bench.game.skills.values() if it.id not in fighting]
        skills.sort(key=lambda it: (it.id in bench.game.content.schools, it.id))
        twin = bench.twin(HOLDER, bench.weapons[0])
        holder = self._holding(twin)
        lent = clues.lent if self.lasts else []
        for skill in clues.checked_skills([*clues.own, *lent], skills):
            gain = partial(_check_gain, bench, skill, twin)
            passive = gain(holder)
            if not passive.is_nil:
                yield Measure("check", _("check ({skill})", skill=skill.name), passive)
            elif (
                lent and (used := self._after_use(bench, holder, passive, gain)) and not used.is_nil
            ):
                wording = _("check ({skill}), used beforehand", skill=skill.name)
                yield Measure("check", wording, used)


def _situational(measures: Iterator[Measure], remark: Text) -> list[Measure]:
    return [
        it._replace(reference=joined((it.reference, remark)), situational=True) for it in measures
    ]


def _is_nothing(figure: Figure) -> bool:
    """A simulated figure near zero may hide a small effect, so it is kept."""
    return figure.margin is None and figure.is_nil


def _check_gain(bench: Bench, skill: Skill, twin: Character, holder: Character) -> Figure:
    check = Check(HOLDER, skill.id, bench.difficulty)
    before, after = (bench.odds(check, who) for who in (twin, holder))
    runs = before.runs or after.runs
    return Figure(float((after.success or 0) - (before.success or 0)), runs and (2 / runs) ** 0.5)


def _changes_a_blow(bench: Bench, holder: Character, twin: Character, rival: Character) -> bool:
    """A plugin may give meaning to an entry whose effect says nothing of fights."""
    if bench.game.pools(holder).life != bench.game.pools(twin).life:
        return True
    return any(
        bench.odds(attack, holder, rival).life_lost != bench.odds(attack, twin, rival).life_lost
        for attack in (Attack(HOLDER, RIVAL), Attack(RIVAL, HOLDER))
    )
