"""The actions that a test may play, and what each of their keys means."""

from typing import Any

from dplus.authoring.testing import turn_actions
from dplus.rules.actions import checks, combat, magic
from dplus.rules.actions.base import Action

ACTIONS: dict[str, type[Action[Any]]] = {
    "roll": checks.RollDice,
    "check": checks.Check,
    "oppose": checks.Oppose,
    "attack": combat.Attack,
    "fight": combat.Fight,
    "cast": magic.Cast,
    "use": magic.Use,
    "draw": magic.Draw,
    "initiative": turn_actions.Initiative,
    "order": turn_actions.Order,
    "start_turn": turn_actions.StartTurn,
    "end_turn": turn_actions.EndTurn,
    "end_round": turn_actions.EndRound,
}

ARGUMENTS = {
    "who": "The one who acts: an NPC, an archetype or one of the test's characters.",
    "other": "The one who reacts.",
    "targets": "The target, or a list of them.",
    "target": "Whom they attack first.",
    "fighters": "Those who take part.",
    "side": "The first side.",
    "against": "The second side.",
    "expression": 'The dice, such as "2d6+1".',
    "skill": "A skill, or a characteristic to roll alone.",
    "their_skill": "The reactor's skill.",
    "vs": "A number or a named difficulty.",
    "characteristic": "The die to roll, in place of the one that the skill suggests.",
    "their_characteristic": "The reactor's die, in place of the one that the skill suggests.",
    "modifier": "The GM's bonus or penalty.",
    "their_modifier": "The GM's bonus or penalty for the reactor.",
    "will": "The will spent on the roll.",
    "their_will": "The will that the reactor spends.",
    "weapon": "The weapon. By default, their first.",
    "defend": "The skill that the target defends with.",
    "undefended": "The target does not defend.",
    "magnitude": "How many times a damage class is rolled.",
    "spell": "A spell, or a school to improvise in.",
    "tier": "The strength of an improvised spell, 1 to 3.",
    "opposed_by": "The skill with which the target resists.",
    "what": "The power or the item.",
    "table": "The random table.",
    "tactics": "How the first side fights.",
    "their_tactics": "How the second side fights.",
    "rounds": "The most rounds to play.",
}

FACTS = {
    "total": "The total of the roll.",
    "their_total": "The reactor's total.",
    "outcome": "How the roll came out.",
    "difficulty": "The number to reach.",
    "margin": "How far the total passed the difficulty or the opponent.",
    "winner": "Who wins the opposed roll.",
    "hit": "Whether the attack hits.",
    "damage": "The damage dealt, whatever life was left.",
    "targets": "What happened to each target, in order.",
    "name": "Who it is.",
    "used": "The id of the power or the item.",
    "row": 'The row drawn, such as "6" or "1-3".',
    "ending": "The side that is left standing.",
    "rounds": "How many rounds it took.",
    "fallen": "Those who no longer stand.",
    "order": "The steps of a round, first to last. A list within it acts simultaneously.",
}
