"""The code of the verb leech, which pack.toml declares."""

from collections.abc import Callable

from dplus import Fighter, Referee, hookimpl


def leech(referee: Referee, victim: Fighter, drinker: Fighter, amount: int) -> None:
    life = max(victim.life, 0)
    dealt = referee.damage(victim, max(amount, 0), source=drinker, tags=["leech"])
    referee.heal(drinker, min(dealt, life))


@hookimpl
def effect_verbs() -> dict[str, Callable[..., None]]:
    return {"leech": leech}
