"""A mook loses all their life to the first damage that gets through."""

import re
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


@hookimpl
def validate_options(rules: Rules) -> dict[str, object] | None:
    if re.fullmatch("[a-z0-9_]+", tag := rules["mook_tag"]):
        return None
    fault = message(
        "no NPC can have the tag “{tag}”. Write one word, in lower case and with no accent.",
        tag=tag,
    )
    return {"mook_tag": fault}


# No hook here reads an attack's margin, so the odds may count all its hits as one.
IGNORES_MARGIN = True
