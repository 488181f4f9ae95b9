"""Implants are paid for in will, and shields soak damage. The numbers are in signature.toml."""

import re
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import replace

from dplus import (
    Budget,
    Character,
    CreationPlan,
    Damage,
    Fighter,
    Game,
    Pools,
    Problem,
    Referee,
    Rules,
    hookimpl,
    message,
)

CHARGE = "halo_charge"


def _rated(items: Iterable[str], by_tag: Mapping[str, int], game: Game) -> dict[str, int]:
    """Those of the items that have one of these tags, each with the number that its tag gives."""
    known = game.content.items
    return {
        id: max(numbers)
        for id in items
        if id in known and (numbers := [by_tag[tag] for tag in known[id].tags if tag in by_tag])
    }


def _implants(character: Character, game: Game) -> dict[str, int]:
    """Each implant, and the will that it takes."""
    return _rated(character.items, game.rules["implant_will"], game)


def _shield(who: Fighter, game: Game) -> tuple[int, str]:
    """What one charge stops, and the item. Shields do not add up: the best one works."""
    shields = _rated(who.items, game.rules["shield_soak"], game)
    return max(((soak, id) for id, soak in shields.items()), default=(0, ""))


@hookimpl(wrapper=True)
def derive_pools(character: Character, game: Game) -> Generator[None, Pools, Pools]:
    pools = yield
    # Will that powers have already overdrawn stays so, for the edition to report.
    taken = min(sum(_implants(character, game).values()), max(pools.will, 0))
    return pools._replace(will=pools.will - taken)


@hookimpl(wrapper=True)
def creation_plan(character: Character, game: Game) -> Generator[None, CreationPlan, CreationPlan]:
    """One more budget, on top of whatever the edition or a house rule plans."""
    plan = yield
    implants = Budget(
        "implants",
        message("Will for implants"),
        total=max(game.pools(replace(character, items=())).will, 0),
        spent=sum(_implants(character, game).values()),
        optional=True,
        field="items",
    )
    return replace(plan, budgets=(*plan.budgets, implants))


@hookimpl
def validate_character(character: Character, game: Game) -> list[Problem]:
    return [
        Problem(
            message(
                "{implant} can be fitted only once. Keep one.", implant=game.content.items[id].name
            ),
            field="items",
        )
        for id in _implants(character, game)
        if character.items.count(id) > 1
    ]


@hookimpl(wrapper=True)
def settle_damage(
    damage: Damage, referee: Referee, game: Game, rules: Rules
) -> Generator[None, int, int]:
    """Even a light blow takes a whole charge, which leaves the exact odds few states to follow."""
    amount = yield
    soak, shield = _shield(damage.target, game)
    soaked = min(amount, soak)
    passes = any(tag in damage.tags for tag in rules["shield_ignores"])
    if soaked <= 0 or passes or not damage.target.counter(CHARGE):
        return amount
    referee.label(game.content.items[shield].name)
    referee.spend(damage.target, CHARGE)
    return amount - soaked


@hookimpl
def effect_verbs(game: Game) -> dict[str, Callable[[Referee, Fighter], int | bool]]:
    return {
        "implants": lambda referee, who: len(_implants(who.character, game)),
        "shielded": lambda referee, who: _shield(who, game)[0] > 0,
    }


@hookimpl
def validate_options(game: Game, rules: Rules) -> dict[str, object]:
    tags = {tag for item in game.content.items.values() for tag in item.tags}
    faults: dict[str, object] = {
        **game.stray_keys("implant_will", tags),
        **game.stray_keys("shield_soak", tags),
    }
    if odd := [tag for tag in rules["shield_ignores"] if not re.fullmatch("[a-z0-9_]+", tag)]:
        faults["shield_ignores"] = message(
            "no damage can have the tag “{tag}”. Write one word, in lower case and with no accent.",
            tag=odd[0],
        )
    return faults


# No hook here reads an attack's margin, so the odds may count all its hits as one.
IGNORES_MARGIN = True
