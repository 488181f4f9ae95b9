"""A mook loses all their life to the first damage that gets through."""

from collections.abc import Generator

from dplus import Damage, Referee, Rules, hookimpl, message


@hookimpl(wrapper=True)
def settle_damage(damage: Damage, referee: Referee, rules: Rules) -> Generator[None, int, int]:
    amount = yield
    victim = damage.target.character
    is_mook = victim.kind == "npc" and rules["mook_tag"] in victim.tags
    falls = is_mook and amount >= rules["mook_threshold"]
    referee.label(message("a mook falls at once"))
    return max(amount, damage.target.life) if falls else amount
