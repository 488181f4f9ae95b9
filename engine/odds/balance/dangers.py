"""How dangerous one character is to another."""

from dataclasses import replace
from typing import Any

from dplus.base.errors import DplusError, PluginError
from dplus.odds.balance.bench import HOLDER, RIVAL, Bench, half_width
from dplus.odds.balance.findings import Danger, Figure
from dplus.packs.entries import Spell
from dplus.rules.actions.base import Action
from dplus.rules.actions.combat import Attack
from dplus.rules.actions.magic import Cast, Use
from dplus.rules.character import Character, from_profile
from dplus.rules.sheet import Sheet
from dplus.rules.tactics import Tactics, repertoire


def dangers_of(bench: Bench, npc: str) -> list[Danger]:
    """To each archetype of the game."""
    content, blank = bench.game.content, bench.game.blank_character()
    foe = from_profile(content.npcs[npc], "npc", blank)
    return [
        Danger(npc, id, chance_to_fall(bench, from_profile(profile, "pc", blank), foe))
        for id, profile in content.archetypes.items()
    ]


def chance_to_fall(bench: Bench, who: Character, foe: Character) -> Figure:
    found = bench.duel(who, foe, _best_tactics(bench, who, foe), _best_tactics(bench, foe, who))
    margin = max(half_width(found, it) for it in ("first", "second")) if found.runs else None
    return Figure(found.second + found.both_down, margin)


def _best_tactics(bench: Bench, who: Character, foe: Character) -> Tactics:
    """They keep to their weapon, but for what takes more life from this foe on average."""
    who, foe = replace(who, name=HOLDER), replace(foe, name=RIVAL)
    harmful = Tactics(cast="harm", use="harm")
    choices = [means for means, _purpose in repertoire(Sheet(bench.game, who), harmful)]
    if not choices:
        return Tactics()

    def harm(action: Action[Any]) -> float:
        try:
            lost = bench.odds(action, who, foe).life_lost[RIVAL]
        except PluginError:
            raise
        except DplusError:
            return 0
        return float(sum(amount * chance for amount, chance in lost.items()))

    by_weapon = harm(Attack(HOLDER, RIVAL))
    better = tuple(
        it.id
        for it in choices
        if harm((Cast if isinstance(it, Spell) else Use)(HOLDER, it.id, RIVAL)) > by_weapon
    )
    return replace(harmful, only=better) if better else Tactics()
