"""The actions that need no campaign, by name. Journals and pack tests hold these names."""

from typing import Any

from dplus.rules.actions import checks, combat, magic
from dplus.rules.actions.base import Action
from dplus.rules.gm import conditions, experience, gear, overruling, passing, pools

RULE_ACTIONS: dict[str, type[Action[Any]]] = {
    "roll": checks.RollDice,
    "check": checks.Check,
    "oppose": checks.Oppose,
    "attack": combat.Attack,
    "fight": combat.Fight,
    "cast": magic.Cast,
    "use": magic.Use,
    "draw": magic.Draw,
    "hurt": pools.Hurt,
    "heal": pools.Heal,
    "drain": pools.Drain,
    "restore": pools.Restore,
    "move_counter": pools.MoveCounter,
    "kill": pools.Kill,
    "apply_condition": conditions.ApplyCondition,
    "clear_condition": conditions.ClearCondition,
    "overrule": overruling.Overrule,
    "give": gear.Give,
    "take": gear.Take,
    "award_xp": experience.AwardXp,
    "spend_xp": experience.SpendXp,
    "invent_skill": experience.InventSkill,
    "end_scene": passing.EndScene,
    "pass_time": passing.PassTime,
    "rest": passing.Rest,
}
