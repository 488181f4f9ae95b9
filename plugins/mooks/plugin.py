"""A mook loses all their life to the first damage that gets through."""

from collections.abc import Generator

from dplus import Damage, Rules, hookimpl


@hookimpl(wrapper=True)
def settle_damage(damage: Damage, rules: Rules) -> Generator[None, int, int]:
    amount = yield
    victim = damage.target.character
    is_mook = victim.kind == "npc" and rules["mook_tag"] in victim.tags
    falls = is_mook and amount >= rules["mook_threshold"]
    return max(amount, damage.target.life) if falls else amount
