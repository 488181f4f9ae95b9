"""Lines on `hit` and `hurt`, which run before the damage lands, that were meant for after."""

from dplus.base.i18n import _
from dplus.effects import tree
from dplus.effects.arithmetic import sign_of
from dplus.effects.program import Line
from dplus.effects.verbs import Add, Clear, Damage, Redirect, Verb
from dplus.rules.lints.cases import ANY, PLAIN_DAMAGE, narrowed
from dplus.rules.lints.logic import DAMAGE, Claim, atoms, fails, near_constants, reads
from dplus.rules.lints.spots import Findings, Reading, Spot

_AFTERWARDS = {"hit": "dealt", "hurt": "wounded"}
_SAMPLE_LIFE = 1_000_000


def too_early(effect: Reading) -> Findings:
    """One cause is enough for a line, since they have the same remedy."""
    told: list[Line] = []
    for rule in (_life_before, _endless_answer, _damage_before):
        for verb, spot in effect.verbs:
            if spot.at.top.trigger in _AFTERWARDS and spot.at.top not in told:
                for finding in rule(effect, verb, spot):
                    told.append(spot.at.top)
                    yield finding


def _later(line: Line) -> str:
    return " ".join(filter(None, ("on", line.watches, _AFTERWARDS[str(line.trigger)])))


def _life_before(effect: Reading, verb: Verb, spot: Spot) -> Findings:
    top = spot.at.top
    victim: tree.Role = "target" if top.trigger == "hit" else top.watches or "self"
    life = tree.Field(victim, "pools", "life")
    # What softens or sharpens a blow has good reason to look at the life before it.
    adjusts = any(isinstance(it, Add | Redirect) for it, at in effect.verbs if at.at.top is top)
    parts = dict.fromkeys((line, it) for line, guard in spot.at.guards for it in atoms(*guard))
    about_life = [(line, it) for line, it in parts if reads(it.test, life)]
    foresees = any(reads(it.test, DAMAGE) for _line, it in about_life)
    for line, claim in about_life:
        is_fallen, is_low = _asks(claim, life)
        is_stale = is_fallen and not adjusts
        if top.trigger == "hurt":
            is_stale = is_fallen or (is_low and not (adjusts or foresees))
        if is_stale:
            remedy = _("For the life that is left, use {later}.", later=_later(top))
            if adjusts:
                remedy = _("To foresee a fall, test damage >= {who}.life.", who=victim)
            message = _(
                "On {trigger}, {who}.life is from before the damage. {remedy}",
                trigger=top.answers,
                who=victim,
                remedy=remedy,
            )
            yield line, message


def _asks(claim: Claim, life: tree.Field) -> tuple[bool, bool]:
    """Whether it holds only with no life left, and whether it holds only once some is lost."""

    def fails_at(value: int) -> bool:
        return fails(claim, {life: value, life._replace(id="max_life"): _SAMPLE_LIFE})

    standing = (it for it in (1, _SAMPLE_LIFE, *near_constants(claim.test)) if it > 0)
    return all(map(fails_at, standing)), fails_at(_SAMPLE_LIFE) and not fails_at(0)


def _endless_answer(effect: Reading, verb: Verb, spot: Spot) -> Findings:
    top = spot.at.top
    if top.trigger != "hurt" or not isinstance(verb, Damage):
        return
    if any(it.guarded for it in effect.program.passives(top.answers) if it.line is top):
        return
    if any(
        isinstance(it, Clear) and it[1:3] == ("self", effect.entry.id) for it in spot.at.earlier
    ):
        return
    if not any(_may_stop(effect, verb, spot, it.claim) for it in spot.at.guards):
        message = _(
            "This damage sets off on hurt again, so two who have it strike each other until the "
            "action is refused. Use on wounded, which answers once."
        )
        if verb.who == "self":
            message = _(
                "This damage sets off the same line again, until the action is refused. "
                "Write add, or use on wounded, which answers once."
            )
        yield spot.line, message


def _may_stop(effect: Reading, verb: Verb, spot: Spot, guard: Claim) -> bool:
    """Whether that test can turn false as the verb's own damage comes back."""
    damage_class = effect.content.damage.get(verb.id)
    tags = (*verb.tags, *(damage_class.tags if damage_class else ()))
    echo = frozenset({PLAIN_DAMAGE._replace(damage=verb.id or ANY)})
    changed = {it.id or getattr(it, "kind", "") for it in spot.at.earlier}

    def stops(test: tree.Expression, truth: bool) -> bool:
        if isinstance(test, tree.Not):
            return stops(test.operand, not truth)
        if isinstance(test, tree.Logic):
            join = any if (test.operator == "and") == truth else all
            return join(stops(it, truth) for it in test.operands)
        if isinstance(test, tree.Test) and test.subject == "damage":
            return (test.id in tags if test.verb == "has" else test.id == verb.id) != truth
        if reads(test, DAMAGE):
            is_fixed = isinstance(spot.value, int) and not verb.id
            return not is_fixed or fails(Claim(test, truth), {DAMAGE: spot.value})  # type: ignore[dict-item]
        named = (it for it in tree.walk(test) if isinstance(it, tree.Field | tree.Test | tree.Call))
        return (
            tree.rolls_dice(test)
            or any(isinstance(it, tree.Call) or it.id in changed for it in named)
            or not narrowed(effect.content, echo, test, truth)
        )

    return stops(*guard)


def _damage_before(effect: Reading, verb: Verb, spot: Spot) -> Findings:
    top = spot.at.top
    if isinstance(verb, Add) or not reads(spot.value, DAMAGE):
        return
    # What is taken off the blow and put elsewhere is rightly counted before it lands.
    for other, at in effect.beside(spot):
        is_cut = isinstance(other, Add) and sign_of(at.value) < 0
        if isinstance(other, Redirect) or (
            is_cut and (top.trigger == "hurt" or reads(at.value, DAMAGE))
        ):
            return
    message = _(
        "On {trigger}, damage is not final: armour and other lines may still change it. "
        "For the damage that really lands, use {later}.",
        trigger=top.answers,
        later=_later(top),
    )
    yield spot.line, message


def damage_wiped_out(effect: Reading) -> Findings:
    for node, spot in effect.parts:
        if node == DAMAGE and any(
            isinstance(it, Add) and isinstance(it.amount, tree.Negative) and it.amount[0] == DAMAGE
            for it in spot.at.earlier
        ):
            yield spot.line, _("After add -damage, damage is 0. Put this before the add.")
