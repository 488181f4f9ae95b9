"""Putting the value of a `let` where it is used, whenever that says the same thing."""

from collections.abc import Sequence
from types import UnionType

from dplus.dice.pool import Pool
from dplus.effects import tree
from dplus.effects.program import Action, Choice, Each, Let, Once, verbs_in
from dplus.effects.prose.constants import rewritten
from dplus.effects.verbs import Add, Adjustment, Require, Reroll, Verb

# In parts of a tree. Past this, a letter is easier to read than the value.
_LONGEST, _LONGEST_REPEATED = 60, 16
_STATE = tree.Field | tree.Test | tree.Count | tree.Total | tree.Call


def uses(node: object, let: Let) -> int:
    return sum(isinstance(it, tree.Variable) and it.slot == let.slot for it in tree.walk(node))


def pools(node: object) -> list[Pool]:
    return [it for it in tree.walk(node) if isinstance(it, Pool)]


class Inliner:
    """For actions that run as one."""

    def __init__(self, everything: tuple[object, ...]) -> None:
        self._everything = everything
        # The dice that were rolled once for several people, which the reader must still be told.
        self.shared: list[Pool] = []

    def block(self, actions: Sequence[Action]) -> tuple[Action, ...]:
        done, rest = [], tuple(actions)
        while rest:
            action, rest = rest[0], rest[1:]
            if isinstance(action, Let) and self._can_inline(action, rest):
                rest = self._inlined(action, rest)
            elif isinstance(action, Once) and (hoisted := self._hoisted(action, rest)) is not None:
                rest = hoisted
            else:
                done.append(self._within(action))
        return tuple(done)

    def _within(self, action: Action) -> Action:
        if isinstance(action, Choice):
            branches = (it._replace(actions=self.block(it.actions)) for it in action.branches)
            return Choice(action.line, tuple(branches), self.block(action.otherwise))
        if isinstance(action, Each):
            return action._replace(actions=self.block(action.actions))
        return action

    def _hoisted(self, once: Once, rest: tuple[Action, ...]) -> tuple[Action, ...] | None:
        """The `once` and what follows, without the `let` that opens it."""
        if not once.actions:
            return rest
        let, rest = once.actions[0], (once._replace(actions=once.actions[1:]), *rest)
        if isinstance(let, Require) and let.opens and tree.parties_in(let) == {"self"}:
            # It is tested before anything happens, so once or for each target is all one.
            return let, *rest
        if isinstance(let, Let) and self._can_inline(let, rest, shared=True):
            return self._inlined(let, rest, shared=True)
        return None

    def _inlined(
        self, let: Let, rest: tuple[Action, ...], shared: bool = False
    ) -> tuple[Action, ...]:
        if shared or _is_repeated(rest, let):
            self.shared += reversed(pools(let.value))
        variable = tree.Variable(let.slot)
        return rewritten(rest, lambda it: let.value if _is(it, variable) else it)

    def _can_inline(self, let: Let, rest: tuple[Action, ...], shared: bool = False) -> bool:
        parts, count = list(tree.walk(let.value)), _most_uses(rest, let)
        if len(parts) > (_LONGEST_REPEATED if count > 1 else _LONGEST):
            return False
        if shared and not self._is_the_same_for_all(let):
            return False
        if any(isinstance(it, tree.Passes | tree.Beats | tree.Call) for it in parts):
            # It does something, so it must still come first, and once.
            return not shared and uses(rest, let) == 1 and _opens(rest[0], let)
        if tree.rolls_dice(let.value):
            if count != 1 or any(uses(it, let) for it in _of_kind(rest, tree.Count)):
                return False
            if (shared or _is_repeated(rest, let)) and not self._has_own_dice(let):
                return False
        return _is_fresh(rest, let)

    def _is_the_same_for_all(self, let: Let) -> bool:
        varies = _of_kind(let.value, tree.Reading | tree.Variable | tree.Test)
        return not (
            varies or tree.parties_in(let.value) - {"self"} or _stirs(self._everything, let)
        )

    def _has_own_dice(self, let: Let) -> bool:
        """Whether "roll 2D6 only once" could mean no other dice."""
        is_plain = not any(isinstance(it, tree.Variable) for it in tree.walk(let.value))
        every = pools(self._everything)
        return is_plain and all(every.count(it) == 1 for it in pools(let.value))


def _is(node: object, variable: tree.Variable) -> bool:
    return isinstance(node, tree.Variable) and node == variable


def _of_kind(node: object, kind: type | UnionType) -> list[object]:
    return [it for it in tree.walk(node) if isinstance(it, kind)]


def _is_repeated(actions: tuple[Action, ...], let: Let) -> bool:
    return any(uses(it, let) for it in _of_kind(actions, Each))


def _opens(action: Action, let: Let) -> bool:
    if not isinstance(action, Choice):
        return isinstance(action, Verb) and bool(uses(action, let))
    test = action.branches[0].condition
    return bool(uses(test, let)) and not _of_kind(test, tree.Logic)


def _blocks(choice: Choice) -> list[tuple[Action, ...]]:
    return [*(it.actions for it in choice.branches), choice.otherwise]


def _most_uses(actions: Sequence[Action], let: Let) -> int:
    """On any one way through them."""
    count = 0
    for action in actions:
        if isinstance(action, Choice):
            count += sum(uses(it.condition, let) for it in action.branches)
            count += max(_most_uses(it, let) for it in _blocks(action))
        elif isinstance(action, Each | Once):
            count += _most_uses(action.actions, let)
        else:
            count += uses(action, let)
    return count


def _is_fresh(actions: tuple[Action, ...], let: Let) -> bool:
    """Whether the value would still be the same at its last use."""
    last = max((at for at, it in enumerate(actions) if uses(it, let)), default=None)
    if last is None:
        return True
    action = actions[last]
    if _stirs(actions[: last + isinstance(action, Each | Once)], let):
        return False
    return not isinstance(action, Choice) or all(_is_fresh(it, let) for it in _blocks(action))


def _stirs(actions: object, let: Let) -> bool:
    parts = list(tree.walk(let.value))
    return any(_changes(verb, part) for verb in verbs_in(actions) for part in parts)


def _changes(verb: Verb, read: object) -> bool:
    if isinstance(read, tree.Reading):
        return isinstance(verb, Add | Reroll)
    return isinstance(read, _STATE) and not isinstance(verb, Adjustment)
