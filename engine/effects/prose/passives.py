"""A line with a trigger, as a sentence: "+1 to Dodge rolls", "When you fall, …"."""

from collections.abc import Sequence

from dplus.base.i18n import Text, _, filled
from dplus.effects import tree
from dplus.effects.arithmetic import unsigned
from dplus.effects.program import Action, Branch, Choice, Line
from dplus.effects.prose import damage_changes
from dplus.effects.prose.allowances import rationed
from dplus.effects.prose.blocks import BlockPhrases
from dplus.effects.prose.comparisons import pool_level
from dplus.effects.prose.if_clauses import take
from dplus.effects.prose.numbers import is_formula
from dplus.effects.prose.openings import AN_ATTACK, any_named, opening, take_means, take_rolls
from dplus.effects.prose.people import ALL
from dplus.effects.prose.shapes import soak
from dplus.effects.prose.words import all_of, sentence
from dplus.effects.triggers import CAST, DEALT, HURT, ROLL, START, WOUNDED
from dplus.effects.verbs import Adjustment, Apply, Clear, Require, Verb


class PassivePhrases(BlockPhrases):
    def line(self, line: Line) -> str:
        tests, actions = _parts(line)
        often = rationed(self, tests, actions)
        if not (often or line.optional) and (short := self._short_form(tests, actions)):
            return short
        is_struck = AN_ATTACK in tests
        moment = opening(self, tests)
        provisos = self._provisos(tests, actions)
        then = self._offer(actions) if line.optional else self._outcome(tests, actions, is_struck)
        words = f"{moment}{provisos}, {then}"
        return sentence(f"{often}, {words}" if often else words)

    def _outcome(
        self, tests: list[tree.Expression], actions: Sequence[Action], is_struck: bool
    ) -> str:
        """`is_struck` if the opening names an attack, and not the damage."""
        if self.trigger in (DEALT, WOUNDED) and not tests and len(actions) == 1:
            # "After you deal damage, you regain as many points of life."
            with self.echoing(tree.Reading("damage")):
                return self.actions(actions)
        opens_with_it = actions and (isinstance(actions[0], Adjustment) or soak(self, actions))
        if self.trigger is HURT and not (tests or is_struck) and opens_with_it:
            with self.calling("damage", _("it").translated(fr="ils")):
                return self.actions(actions)
        known = self.opener(self.test(tests[0]), tests[0]) if len(tests) == 1 else None
        return self.following(known, actions, nested=False)

    def _offer(self, actions: Sequence[Action]) -> Text:
        """What a reaction lets its owner do."""
        match actions:
            case [Choice(_line, (Branch(_at, tree.Passes() | tree.Beats() as roll, then),), ())]:
                if roll.who == "self":
                    attempt = _("you may attempt {roll}: on a success, {success}")
                    return filled(attempt, roll=self.roll(roll), success=self.actions(then))
        chosen = []
        for action in actions:
            if not (isinstance(action, Verb) and (words := action.offer(self))):
                break
            chosen.append(str(words))
        if not chosen or len(set(chosen)) < len(chosen):
            return _("you may react: {actions}", actions=self.actions(actions))
        offer = _("you may {act}", act=all_of(chosen))
        if rest := actions[len(chosen) :]:
            return _("{offer}; if you do, {actions}", offer=offer, actions=self.actions(rest))
        return offer

    def _short_form(self, every: list[tree.Expression], actions: list[Action]) -> str | None:
        """For a line that opens with a bonus, or that wards a condition off."""
        tests = list(every)
        if restriction := self._restriction(list(every), actions):
            return sentence(str(restriction))
        if self.watches in tree.parties_in((*tests, *actions)):
            return None
        headline = self._immunity(actions) or self._damage_taken(tests, actions)
        if headline is None and (headline := self._bonuses(tests, actions)) is None:
            return None
        words, covered = headline
        self.has_named_damage = self.trigger.adjusts == "damage" and not tree.parties_in(
            tuple(tests)
        ) - {"self"}
        first = sentence(f"{words}{self._provisos(tests, actions, is_standing=True)}")
        self.has_named_damage = False
        if rest := actions[covered:]:
            also = _("each time, {actions}", actions=self.actions(rest))
            if len(rest) == 1 and isinstance(rest[0], Clear) and rest[0].ends_own(self):
                also = _("it works once, then this condition ends")
            return f"{first} {sentence(str(also))}"
        return first

    def _restriction(self, tests: list[tree.Expression], actions: list[Action]) -> Text | None:
        match actions:
            case [Require(amount=False)] if self.trigger is CAST and not (self.watches or tests):
                return _("you cannot cast spells")
            case [Require() as rule] if self.trigger is ROLL and not self.watches:
                if (rolls := take_rolls(self, tests)) and not tests:
                    if rule.amount is False:
                        return _("you cannot make {rolls}", rolls=rolls)
                    test = self.test(rule.amount)
                    return _("you can make {rolls} only if {test}", rolls=rolls, test=test)
        return None

    def _immunity(self, actions: Sequence[Action]) -> tuple[Text, int] | None:
        match actions:
            case [Clear() as clear] if self.trigger is START and clear.ends_own(self):
                return _("you are immune to this condition"), 1
        return None

    def _bonuses(
        self, tests: list[tree.Expression], actions: Sequence[Action]
    ) -> tuple[Text, int] | None:
        bonuses = []
        for action in actions:
            if not (isinstance(action, Adjustment) and is_formula(unsigned(action.amount)[1])):
                break
            bonuses.append(str(action.bonus(self)))
        if not (bonuses and self.trigger.bonus):
            return None
        template = self.trigger.bonus
        if self.trigger.during == "roll" and (rolls := take_rolls(self, tests)):
            template = _("{bonus} to {rolls}", rolls=rolls)
        elif self.trigger.during == "roll" and self.watches:
            aura = _("{people} get {bonus} to all rolls", people=ALL[self.watches])
            return filled(aura, bonus=all_of(bonuses)), len(bonuses)
        words = filled(template, bonus=all_of(bonuses))
        if self.watches:
            words = _("{people} get {bonus}", people=ALL[self.watches], bonus=words)
        return words, len(bonuses)

    def _damage_taken(
        self, tests: list[tree.Expression], actions: Sequence[Action]
    ) -> tuple[Text, int] | None:
        if self.trigger.during != "damage taken" or not actions:
            return None
        if not isinstance(add := actions[0], Adjustment):
            return None
        # With the damage weighed against something, "when" says it better.
        if any(tree.Reading("damage") in it[::2] for it in _against_others(tests)):
            return None
        damage: Text = _("damage taken")
        if kinds := take(tests, "damage"):
            tags = any_named(self, kinds)
            damage = _("{tags} damage taken", tags=tags)
            words = damage_changes.affinity(_("{tags} damage", tags=tags), add.amount)
            if words and not (self.watches or actions[1:]):
                return words, 1
        if self.watches:
            damage = _("{damage} by {people}", damage=damage, people=ALL[self.watches])
        if (most := damage_changes.ceiling(add.amount, tests)) is not None:
            return _("{damage} never exceeds {amount}", damage=damage, amount=most), 1
        return damage_changes.changed(self, damage, add.amount), 1

    def _provisos(
        self, tests: list[tree.Expression], actions: Sequence[Action], is_standing: bool = False
    ) -> str:
        """What must hold, to follow other words: " while at full life, unless it is fire"."""
        means, words = take_means(self, tests, is_standing), ""
        needed: list[tree.Expression] = []
        barred: list[tree.Expression] = []
        lasts = is_standing and self.trigger.adjusts == "roll"
        for test in tests:
            level = pool_level(self, test)
            if level and level[0] == "self" and lasts and not (words or self.watches):
                words = str(_(" while {level}", level=level[1]))
            elif isinstance(test, tree.Not):
                barred.append(test.operand)
            else:
                needed.append(test)
        if needed:
            proviso = _(" if {test}") if is_standing and not words else _(", if {test}")
            words += str(filled(proviso, test=self.test(tree.combined("and", needed))))
        if barred:
            words += str(_(", unless {test}", test=self._barred(barred, actions)))
        return means + words

    def _barred(self, tests: list[tree.Expression], actions: Sequence[Action]) -> Text:
        """A condition that the line applies keeps it from firing twice."""
        applied = [(it.who, it.id) for it in actions if isinstance(it, Apply)]
        match tests:
            case [tree.Test(who, "has", "conditions", id, None)] if (who, id) in applied:
                you, other = _("you already have {what}"), _("{who} already has {what}")
                return self.about(who, you, other, what=self.entry("conditions", id))
        return self.test(tree.combined("or", tests))


def _against_others(tests: list[tree.Expression]) -> list[tree.Compare]:
    compared = (it for it in tests if isinstance(it, tree.Compare))
    return [it for it in compared if not any(isinstance(side, int) for side in it[::2])]


def _parts(line: Line) -> tuple[list[tree.Expression], list[Action]]:
    """Its tests and its actions, wherever its author put the `if`."""
    test, actions = line.condition, line.actions
    if line.optional:
        # Dice are rolled only once the reaction is taken.
        if test is not None and tree.rolls_dice(test):
            return [], [Choice(line.line, (Branch(line.line, test, actions),), ())]
    elif test is None or test is True:
        match actions:
            case (Choice(_line, (Branch(_at, inner, then),), ()),):
                test, actions = inner, then
    tests = [] if test is None or test is True else tree.operands_of(test, "and")
    match actions:
        case (Clear() as clear,) if not line.optional:
            # To clear it does nothing otherwise.
            borne = tree.Test(clear.who, "has", "conditions", clear.id)
            tests = [it for it in tests if it != borne]
    return tests, list(actions)
