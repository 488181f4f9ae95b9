"""When a line fires, with those of its tests that are part of the moment: "on a brilliant hit".

Each function removes from the list the tests that its words cover.
"""

from collections.abc import Sequence
from functools import reduce

from dplus.base.i18n import Text, _, filled
from dplus.effects import tree, triggers
from dplus.effects.prose.comparisons import bound, crossing, movement, pool_level, upright
from dplus.effects.prose.if_clauses import TestPhrases, take
from dplus.effects.prose.people import ANY
from dplus.effects.prose.words import all_of, any_of

Tests = list[tree.Expression]
_DAMAGE = tree.Reading("damage")
AN_ATTACK = tree.Test("roll", "is", "rolls", "attack")
_ARMED = (triggers.ROLL, triggers.HIT, triggers.MISS, triggers.DEALT)
_BRILLIANT = tree.Test("outcome", "is", "outcomes", "brilliant")


def opening(say: TestPhrases, tests: Tests) -> Text:
    for shape in (
        _on_rolls,
        _judged,
        _threshold,
        _fatal_blow,
        _phase,
        _struck,
        _harmed_by,
        _critical,
        _casting,
    ):
        if words := shape(say, tests):
            return words
    return filled(say.trigger.watched, who=ANY[say.watches]) if say.watches else say.trigger.opening


def _on_rolls(say: TestPhrases, tests: Tests) -> Text | None:
    if say.trigger.during != "roll" or not (rolls := take_rolls(say, tests)):
        return None
    if say.watches:
        return _("on {who}’s {rolls}", who=ANY[say.watches], rolls=rolls)
    return _("on {rolls}", rolls=rolls)


def _judged(say: TestPhrases, tests: Tests) -> Text | None:
    if say.trigger is not triggers.ROLLED:
        return None
    rolls, outcomes = take_rolls(say, tests), take(tests, "outcome")
    if not (rolls or outcomes):
        return None
    roll = _("one of your {rolls}", rolls=rolls or _("rolls"))
    if say.watches:
        roll = _("one of {who}’s {rolls}", who=ANY[say.watches], rolls=rolls or _("rolls"))
    match [it.id for it in outcomes]:
        case []:
            return _("after {roll}", roll=roll)
        case ["failure"]:
            return _("when {roll} fails", roll=roll)
        case ["success"]:
            return _("when {roll} succeeds", roll=roll)
    outcome = any_of([str(say.complement(it)) for it in outcomes])
    return _("when {roll} is {outcome}", roll=roll, outcome=outcome)


def _threshold(say: TestPhrases, tests: Tests) -> Text | None:
    if say.trigger is not triggers.CHANGE:
        return None
    if found := crossing(say, tests):
        tests[:] = [it for at, it in enumerate(tests) if at not in found[1]]
        return _("when {event}", event=found[0])
    for test in tests:
        if event := movement(say, test):
            tests.remove(test)
            return _("when {event}", event=event)
    return None


def _fatal_blow(say: TestPhrases, tests: Tests) -> Text | None:
    life = tree.Field(say.watches or "self", "pools", "life")
    ways = (tree.Compare(_DAMAGE, ">=", life), tree.Compare(life, "<=", _DAMAGE))
    if say.trigger is not triggers.HURT or not (fatal := [it for it in ways if it in tests]):
        return None
    tests.remove(fatal[0])
    you = _("when damage would leave you with no {life}")
    other = _("when damage would leave {who} with no {life}")
    if (stands := tree.Compare(life, ">", 0)) in tests:
        tests.remove(stands)
        you = _("when damage would take your last {life}")
        other = _("when damage would take {who}’s last {life}")
    point = say.unit(life, 1, in_full=True)
    return (
        filled(other, who=ANY[say.watches], life=point) if say.watches else filled(you, life=point)
    )


def _phase(say: TestPhrases, tests: Tests) -> Text | None:
    if say.trigger is not triggers.WOUNDED or say.watches:
        return None
    for test in tests:
        if (level := pool_level(say, test)) and level[0] == "self" and "life" in tree.walk(test):
            tests.remove(test)
            return _("when damage leaves you {level}", level=level[1])
    return None


def _struck(say: TestPhrases, tests: Tests) -> Text | None:
    if say.trigger is not triggers.HURT or AN_ATTACK not in tests:
        return None
    tests.remove(AN_ATTACK)
    if say.watches:
        return _("when an attack hits {who}", who=ANY[say.watches])
    return _("when an attack hits you")


def _harmed_by(say: TestPhrases, tests: Tests) -> Text | None:
    if say.trigger not in (triggers.HURT, triggers.WOUNDED) or say.watches:
        return None
    if not (kinds := take(tests, "damage")):
        return None
    damage = _("{tags} damage", tags=any_named(say, kinds))
    if say.trigger is triggers.HURT:
        return _("when you take {damage}", damage=damage)
    return _("after you take {damage}", damage=damage)


def _critical(say: TestPhrases, tests: Tests) -> Text | None:
    if say.trigger is not triggers.HIT or say.watches or _BRILLIANT not in tests:
        return None
    tests.remove(_BRILLIANT)
    if name := say.lexicon.reworded("brilliant"):
        return _("on a hit rated “{outcome}”", outcome=name)
    return _("on a brilliant hit")


def _casting(say: TestPhrases, tests: Tests) -> Text | None:
    if say.trigger is not triggers.CAST or not (kinds := take(tests, "spell", verb="has")):
        return None
    spell = say.one_with("spell", any_named(say, kinds))
    if say.watches:
        return _("when {who} casts {spell}", who=ANY[say.watches], spell=spell)
    return _("when you cast {spell}", spell=spell)


def any_named(say: TestPhrases, tests: Sequence[tree.Test]) -> str:
    return any_of([say.name(it.section, it.id) for it in tests])


def take_rolls(say: TestPhrases, tests: Tests) -> Text | None:
    """Which rolls are meant, as in "Dodge rolls"."""
    for subjects in (("roll",), ("skill",), ("characteristic",), ("roll", "skill")):
        if options := take(tests, *subjects):
            break
    else:
        return None
    names = {"attack": _("attack"), "defence": _("defence"), "cast": _("casting")}
    kinds = [it.id for it in options if it.subject == "roll"]
    named = [str(names[it]) for it in kinds if it in names]
    skills = [say.name(it.section, it.id) for it in options if it.subject != "roll"]
    checks = [str(_("plain checks"))] * (len(named) < len(kinds))
    rolls = [str(_rolls(named + skills, both=bool(kinds)))] if named or skills else []
    return all_of(checks + rolls)


def _rolls(names: Sequence[str], *, both: bool) -> Text:
    *others, last = names
    if not others:
        return _("{skills} rolls", skills=last)
    # French repeats its "de" before each name.
    first = reduce(lambda ones, it: str(_("{skills}, {skill}", skills=ones, skill=it)), others)
    if both:
        return _("{skills} and {skill} rolls", skills=first, skill=last)
    return _("{skills} or {skill} rolls", skills=first, skill=last)


def take_means(say: TestPhrases, tests: Tests, is_standing: bool) -> str:
    """How the roll or the blow is made: " with Brawl", " against ranged weapons"."""
    words: list[Text] = []
    if skills := take(tests, "skill"):
        names = [
            str(_("any {tag} skill", tag=name)) if it.verb == "has" else name
            for it in sorted(skills, key=lambda it: it.verb == "has")
            for name in [say.name(it.section, it.id)]
        ]
        words.append(_(" with {skills}", skills=any_of(names)))
    elif say.trigger in (triggers.ROLL, triggers.HIT) and (
        weapons := take(tests, "weapon", verb="is")
    ):
        names = [str(say.entry(it.section, it.id)) for it in weapons]
        words.append(_(" with {skills}", skills=any_of(names)))
    elif say.trigger in _ARMED and (weapons := take(tests, "weapon", verb="has")):
        words.append(_(" with {skills}", skills=say.one_with("weapon", any_named(say, weapons))))
    if is_standing and (weapons := take(tests, "incoming", verb="has")):
        words.append(_(" against {tags} weapons", tags=any_named(say, weapons)))
    if is_standing and (critical := _critical(say, tests)):
        words.append(f" {critical}")
    if say.trigger is triggers.HIT and not (is_standing or words):
        words += _margin(say, tests)
    return "".join(map(str, words))


def _margin(say: TestPhrases, tests: Tests) -> list[Text]:
    for test in tests:
        match upright(test) if isinstance(test, tree.Compare) else test:
            case tree.Compare(tree.Reading("margin"), sign, int(number)) if sign != "!=":
                tests.remove(test)
                return [_(" with a margin of {amount}", amount=bound(sign, say.value(number)))]
    return []
