"""What a fighter does on their turn, when the engine plays them."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal, NamedTuple, get_args
from weakref import WeakKeyDictionary

from dplus.base.errors import DplusError
from dplus.base.i18n import _, joined
from dplus.packs.lookup import find
from dplus.packs.schema.entries import Item, Power, Spell, Weapon
from dplus.rules import hooks
from dplus.rules.character.holdings import known
from dplus.rules.character.sheet import Sheet
from dplus.rules.mechanics import magic
from dplus.rules.mechanics.attacks import (
    attack,
    attack_roll,
    obstacle_to,
    ready_weapon,
    usual_defence,
)
from dplus.rules.mechanics.purposes import Purpose, purpose_of
from dplus.rules.mechanics.requirements import is_allowed
from dplus.rules.runtime.costs import can_pay
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.stage import stage

Focus = Literal["first", "weakest", "strongest", "random"]
Occasion = Literal["never", "harm", "heal", "boost", "always"]
WillUse = Literal["never", "attack", "defence", "always"]
Reacting = Literal["always", "never"]
Means = Spell | Power | Item


@dataclass(frozen=True)
class Tactics:
    """By default: the first weapon at the first enemy, always a dodge, no will and no magic.

    A turn goes to the first of these that is allowed, useful and affordable: healing, a boost,
    harm, the weapon. Among several of one kind, the highest tier goes first.
    """

    target: Annotated[Focus, "Whom they attack first, among the enemies who stand."] = "first"
    _: KW_ONLY
    cast: Annotated[Occasion, "What they cast spells for."] = "never"
    use: Annotated[Occasion, "What they use powers and items for."] = "never"
    only: Annotated[tuple[str, ...], "The only spells, powers and items that they may choose."] = ()
    heal_at: Annotated[int, "The percentage of life at which an ally is healed."] = 50
    will: Annotated[WillUse, "The rolls that take will. Casting counts as an attack."] = "never"
    will_steps: Annotated[int, "How many times the smallest amount of will each roll takes."] = 1
    react: Annotated[Reacting, "Whether they take the reactions that they can pay for."] = "always"

    def __post_init__(self) -> None:
        only = (self.only,) if isinstance(self.only, str) else tuple(self.only)
        object.__setattr__(self, "only", only)
        _check(self)


def _check(tactics: Tactics) -> None:
    for name, kind in (
        ("target", Focus),
        ("cast", Occasion),
        ("use", Occasion),
        ("will", WillUse),
        ("react", Reacting),
    ):
        if (value := getattr(tactics, name)) not in get_args(kind):
            raise DplusError(
                _(
                    "The tactic {name} cannot be “{value}”. Choose among: {choices}.",
                    name=name,
                    value=str(value),
                    choices=joined(get_args(kind)),
                )
            )
    if not 0 <= tactics.heal_at <= 99:
        raise DplusError(_("Healing starts at a percentage of life from 0 to 99."))
    if tactics.will_steps < 1:
        raise DplusError(_("A roll that takes will takes at least 1 step of it."))
    if tactics.only and tactics.cast == tactics.use == "never":
        raise DplusError(
            _("Spells, powers or items are named, but never chosen. Say when to cast or use them.")
        )


class Move(NamedTuple):
    """`will` goes into the roll, and `their_will` into the target's defence."""

    means: Means | Weapon
    target: Fighter
    will: int = 0
    their_will: int = 0


def pick_target(play: Play, enemies: Sequence[Fighter], tactics: Tactics) -> Fighter:
    if tactics.target == "first" or len(enemies) == 1:
        return enemies[0]
    if tactics.target == "random":
        return enemies[play.dice.roll(len(enemies)) - 1]
    choose = min if tactics.target == "weakest" else max
    return choose(enemies, key=lambda enemy: enemy.life)


def take_turn(
    play: Play,
    who: Fighter,
    enemies: Sequence[Fighter],
    tactics: Tactics,
    allies: Sequence[Fighter] = (),
    their_tactics: Tactics = Tactics(),
) -> None:
    standing = [enemy for enemy in enemies if enemy.status == "ok"]
    if not standing:
        return
    enemy = pick_target(play, standing, tactics)
    move = choose_move(play, who, enemy, tuple(allies) or (who,), tactics, their_tactics)
    if move and play.features.refuses:
        play.attempt(lambda: make_move(play, who, move))
    elif move:
        make_move(play, who, move)


@stage
def make_move(play: Play, who: Fighter, move: Move) -> None:
    """It gives no answer, so the odds merge all the rolls that do the same."""
    means, target, will, their_will = move
    if isinstance(means, Weapon):
        roll = attack_roll(play, who, target, means, will)
        attack(play, roll, (usual_defence(play, target, their_will),), None)
    elif isinstance(means, Spell):
        casting = magic.listed_casting(play, who, means, (target,))
        magic.cast(play, casting._replace(roll=casting.roll._replace(will=will)))
    else:
        magic.use(play, who, means, (target,), None)


@stage
def choose_move(
    play: Play,
    who: Fighter,
    enemy: Fighter,
    allies: tuple[Fighter, ...],
    tactics: Tactics,
    their_tactics: Tactics,
) -> Move | None:
    if tactics.cast != "never" or tactics.use != "never":
        for means, purpose in repertoire(who.sheet, tactics):
            if (isinstance(means, Item) and means.id not in who.items) or not can_pay(who, means):
                continue
            cost = 0
            if isinstance(means, Spell):
                cost = hooks.spell_cost(play.game, caster=who, tier=means.tier, spell=means)
            if cost and cost > who.will:
                continue
            target = _in_need(who, purpose, enemy, allies, tactics)
            if target and is_allowed(play, who, means, (target,)):
                rolled = isinstance(means, Spell)
                will = _will_for(play, who, tactics, "attack", cost) if rolled else 0
                return Move(means, target, will)
    weapon = ready_weapon(play, who)
    if weapon.cost and not can_pay(who, weapon):
        return None
    if tactics.will == their_tactics.will == "never":
        return Move(weapon, enemy)
    will = _will_for(play, who, tactics, "attack")
    if their_will := _will_for(play, enemy, their_tactics, "defence"):
        roll = attack_roll(play, who, enemy, weapon, will)
        if isinstance(obstacle_to(play, roll, usual_defence(play, enemy)), int):
            their_will = 0
    return Move(weapon, enemy, will, their_will)


def _in_need(
    who: Fighter, purpose: Purpose, enemy: Fighter, allies: tuple[Fighter, ...], tactics: Tactics
) -> Fighter | None:
    """The one to aim at, unless it would be wasted."""
    if purpose.kind == "heal":
        hurt = [
            ally
            for ally in ((who,) if purpose.self_only else allies)
            if ally.status != "dead" and ally.life * 100 <= ally.max_life * tactics.heal_at
        ]
        return min(hurt, key=lambda ally: ally.life / max(ally.max_life, 1), default=None)
    target = enemy if purpose.kind == "harm" else who
    wasted = purpose.conditions and set(purpose.conditions) <= set(target.conditions)
    return None if wasted else target


def _will_for(play: Play, who: Fighter, tactics: Tactics, roll: WillUse, kept: int = 0) -> int:
    if tactics.will not in (roll, "always"):
        return 0
    step, maximum, _rule = hooks.will_spending(play.game)
    amount = min(step * tactics.will_steps, who.will - kept)
    if maximum is not None:
        amount = min(amount, maximum)
    return int(max(amount - amount % step, 0))


_repertoires: WeakKeyDictionary[Sheet, dict[Tactics, list[tuple[Means, Purpose]]]]
_repertoires = WeakKeyDictionary()


def repertoire(sheet: Sheet, tactics: Tactics) -> list[tuple[Means, Purpose]]:
    """The spells, powers and items that these tactics let them choose, the preferred first."""
    by_tactics = _repertoires.setdefault(sheet, {})
    if tactics not in by_tactics:
        by_tactics[tactics] = sorted(_allowed(sheet, tactics), key=_preference)
    return by_tactics[tactics]


def _preference(choice: tuple[Means, Purpose]) -> tuple[int, int, str]:
    means, purpose = choice
    tier = 0 if isinstance(means, Item) else means.tier
    return ("heal", "boost", "harm").index(purpose.kind), -tier, means.id


def _allowed(sheet: Sheet, tactics: Tactics) -> Iterator[tuple[Means, Purpose]]:
    content, character = sheet.game.content, sheet.character
    owned: list[Means] = [*sheet.powers, *known(content.items, character.items)]
    if tactics.cast != "never":
        owned += (it for it in content.spells.values() if character.skills.get(it.school))
    if tactics.only:
        every: dict[str, Means] = {**content.items, **content.powers, **content.spells}
        named = {find(every, typed, _("spell, power or item")).id for typed in tactics.only}
        owned = [means for means in owned if means.id in named]
    for means in owned:
        occasion = tactics.cast if isinstance(means, Spell) else tactics.use
        purpose = purpose_of(content, means)
        if purpose is None and tactics.only and means.effect and means.effect.program.has_body:
            purpose = Purpose("harm")
        if purpose and occasion in (purpose.kind, "always"):
            yield means, purpose
