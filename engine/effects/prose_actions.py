"""Actions in words: "the target takes 1D6 points of fire damage"."""

from collections.abc import Sequence
from itertools import groupby

from dplus.base.i18n import Text, _, plural
from dplus.effects import tree
from dplus.effects.prose_numbers import is_formula, letter
from dplus.effects.prose_tests import TestPhrases
from dplus.effects.prose_words import all_of, set_off


def unsigned(amount: tree.Expression) -> tuple[bool, tree.Expression]:
    """Whether the amount is written as a loss, and its size."""
    match amount:
        case int() if amount < 0:
            return True, -amount
        case tree.Negative(size) | tree.Chain((0, size), "-"):
            return True, size
    return False, amount


def _count(amount: tree.Expression) -> int:
    """The number that a noun agrees with: dice and letters take the plural."""
    return amount if isinstance(amount, int) else 2


def _subject(action: tree.Action) -> tree.Party | None:
    """The party that the action's clause opens with."""
    if isinstance(action, tree.Damage | tree.Change | tree.Apply | tree.Clear):
        return action.who
    return None


def _runs(actions: Sequence[tree.Action]) -> list[list[tree.Action]]:
    """Neighbours with one subject go together. Any other action stands alone."""
    runs: list[list[tree.Action]] = []
    for who, group in groupby(actions, _subject):
        run = list(group)
        runs += [run] if who else [[action] for action in run]
    return runs


class ActionPhrases(TestPhrases):
    def actions(self, actions: Sequence[tree.Action], nested: bool = False) -> str:
        if not actions:
            return str(_("nothing happens"))
        runs = _runs(actions)
        clauses = []
        for at, run in enumerate(runs, 1):
            clause = self._run(run)
            # Without parentheses, what follows an "if" would seem to be part of it.
            is_open = isinstance(run[0], tree.Choice) and (nested or at < len(runs))
            clauses.append(f"({clause})" if is_open else clause)
        if len(actions) > 2 or any(isinstance(act, tree.Let | tree.Choice) for act in actions):
            return str(_(", then ")).join(clauses)
        return all_of(clauses)

    def _run(self, run: Sequence[tree.Action]) -> str:
        """What befalls one party names them once: "the target takes 1 and loses 2"."""
        if (who := _subject(run[0])) is None:
            return str(self._action(run[0]))
        clauses: list[Text] = []
        for is_cleared, group in groupby(run, lambda it: isinstance(it, tree.Clear)):
            nodes = list(group)
            if is_cleared and len(nodes) > 1:
                ids = [it.condition for it in nodes if isinstance(it, tree.Clear)]
                names = all_of([set_off(self.name("conditions", id)) for id in ids])
                clauses.append(self._loses(who, _("the {names} conditions", names=names)))
            else:
                clauses += map(self._action, nodes)
        first, *rest = map(str, clauses)
        subject = _("you") if who == "self" else self.other
        return all_of([first, *(clause.removeprefix(f"{subject} ") for clause in rest)])

    def _action(self, node: tree.Action) -> Text:
        match node:
            case tree.Let():
                return _(
                    "let {letter} be {value}",
                    letter=letter(node.slot),
                    value=self.value(node.value),
                )
            case tree.Choice():
                return self._choice(node)
            case tree.Add():
                return self._add(node)
            case tree.Step():
                return self._step(node)
            case tree.Damage():
                damage = self._damage(node)
                if node.who == "self":
                    return _("you take {damage}", damage=damage)
                return _("{who} takes {damage}", who=self.other, damage=damage)
            case tree.Change():
                points = self._points(node.amount, "life" if node.verb == "heal" else "will")
                if node.verb == "drain":
                    return self._loses(node.who, points)
                if node.who == "self":
                    return _("you regain {points}", points=points)
                return _("{who} regains {points}", who=self.other, points=points)
            case tree.Apply():
                state, duration = self._condition(node.condition), self._duration(node)
                if node.who == "self":
                    return _("you gain {state} {duration}", state=state, duration=duration)
                return _(
                    "{who} gains {state} {duration}", who=self.other, state=state, duration=duration
                )
            case tree.Clear():
                return self._loses(node.who, self._condition(node.condition))
            case tree.Count():
                amount = self.value(node.amount)
                counter = self.value(tree.Field(node.who, "counters", node.counter))
                if node.verb == "spend":
                    return _("{counter} goes down by {amount}", amount=amount, counter=counter)
                return _("{counter} goes up by {amount}", amount=amount, counter=counter)
            case tree.Draw():
                return _(
                    "roll on the {table} table", table=set_off(self.name("tables", node.table))
                )
            case tree.Perform():
                return self.call(node.call)

    def _choice(self, node: tree.Choice) -> str:
        clauses = [
            _("if {test}, {actions}", test=self.test(test), actions=self.actions(actions, True))
            for _line, test, actions in node.branches
        ]
        last = [self.actions(node.otherwise, True)] if node.otherwise else []
        return str(_("; otherwise, ")).join([*map(str, clauses), *last])

    def _add(self, node: tree.Add) -> Text:
        is_loss, size = unsigned(node.amount)
        amount = self.value(size)
        if self.trigger in ("hit", "hurt"):
            if isinstance(size, tree.Reading) and size.word == "damage":
                return _("the damage is ignored") if is_loss else _("the damage is doubled")
            if is_loss:
                return _("the damage is reduced by {amount}", amount=amount)
            return _("the damage is increased by {amount}", amount=amount)
        if is_loss:
            return _("subtract {amount} from the roll", amount=amount)
        return _("add {amount} to the roll", amount=amount)

    def _step(self, node: tree.Step) -> Text:
        is_loss, size = unsigned(node.amount)
        sizes = self._sizes(size)
        if is_loss:
            return _("the die goes down {sizes}", sizes=sizes)
        return _("the die goes up {sizes}", sizes=sizes)

    def _sizes(self, amount: tree.Expression) -> Text:
        return self._measure(amount, plural("size", "sizes", _count(amount)))

    def _measure(self, amount: tree.Expression, unit: Text) -> Text:
        if is_formula(amount):
            return f"{self.value(amount)} {unit}"
        return _("a number of {unit} equal to {amount}", unit=unit, amount=self.value(amount))

    def _points(self, amount: tree.Expression, term: str) -> Text:
        pool = self.name("terms", term)
        # An abbreviation such as PV already says "points".
        points = plural("point of {pool}", "points of {pool}", _count(amount), pool=pool)
        return self._measure(amount, pool if pool.isupper() else points)

    def _loses(self, who: tree.Party, what: Text) -> Text:
        if who == "self":
            return _("you lose {what}", what=what)
        return _("{who} loses {what}", who=self.other, what=what)

    def _condition(self, id: str) -> Text:
        return _("the {name} condition", name=set_off(self.name("conditions", id)))

    def _duration(self, node: tree.Apply) -> Text:
        if node.unit is None:
            return _("until it is cleared")
        count = _count(node.length)
        unit = {
            "rounds": plural("round", "rounds", count),
            "scenes": plural("scene", "scenes", count),
            "days": plural("day", "days", count),
        }[node.unit]
        return _("for {time}", time=self._measure(node.length, unit))

    def _damage(self, node: tree.Damage) -> Text:
        tags = all_of([self.name("tags", tag) for tag in node.tags]) if node.tags else ""
        count = _count(node.amount)
        if node.damage_class is None:
            unit = plural("point of damage", "points of damage", count)
            if tags:
                unit = plural("point of {tags} damage", "points of {tags} damage", count, tags=tags)
            return self._measure(node.amount, unit)
        damage = _("{damage_class} damage", damage_class=self.name("damage", node.damage_class))
        notes = [tags] if tags else []
        if node.amount != 1:
            notes.append(str(_("rolled {times}", times=self._times(node.amount))))
        return f"{damage} ({', '.join(notes)})" if notes else damage

    def _times(self, amount: tree.Expression) -> Text:
        return _("twice") if amount == 2 else self._measure(amount, _("times"))
