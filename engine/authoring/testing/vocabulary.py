"""The actions that a test may play, and what each of their keys means."""

from dataclasses import dataclass
from typing import Any

from dplus.authoring.testing import turn_actions
from dplus.rules.actions.base import Action
from dplus.rules.registry import RULE_ACTIONS
from dplus.rules.tactics import Tactics


@dataclass(frozen=True)
class Duel:
    """Work out the odds of a fight to the end, one against one."""

    who: str
    other: str
    tactics: Tactics = Tactics()
    their_tactics: Tactics = Tactics()


ACTIONS: dict[str, type[Action[Any]]] = {
    **RULE_ACTIONS,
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
    "characteristic": "The die to roll: physique, social or mental.",
    "their_characteristic": "The reactor's die, in place of the one that the skill suggests.",
    "modifier": "The GM's bonus or penalty.",
    "their_modifier": "The GM's bonus or penalty for the reactor.",
    "will": "The will spent on the roll. In tactics, the rolls that take some.",
    "their_will": "The will that the reactor spends.",
    "weapon": "The weapon. By default, their first.",
    "defend": "The skill that the target defends with.",
    "undefended": "The target does not defend.",
    "magnitude": "How many times a damage class is rolled.",
    "spell": "A spell, or a school to improvise in.",
    "tier": "The strength of an improvised spell, 1 to 3.",
    "opposed_by": "The skill with which the target resists.",
    "what": "What is used, given, taken, raised or set.",
    "table": "The random table.",
    "tactics": "How the first side fights.",
    "their_tactics": "How the second side fights.",
    "cast": "What they cast spells for.",
    "use": "What they use powers and items for.",
    "only": "The only spells, powers and items that they may choose.",
    "heal_at": "The percentage of life at which an ally is healed.",
    "will_steps": "How many times the smallest amount of will each roll takes.",
    "rounds": "A number of rounds.",
    "scenes": "A number of scenes.",
    "days": "A number of days.",
    "hours": "A number of hours.",
    "minutes": "A number of minutes.",
    "party": "Those whom it concerns.",
    "amount": "How much.",
    "counter": "The counter.",
    "condition": "The condition.",
    "count": "How many of the item.",
    "in_hand": "The weapon becomes their first.",
    "name": "The name of the new skill.",
    "description": "What the new skill is for.",
    "value": "The new value.",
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
    "seconds": "The time that passed.",
    "amount": "What was asked or rolled, before any bound.",
    "counter": "The id of the counter.",
    "value": "The counter's new value.",
    "condition": "The id of the condition.",
    "section": "Whether it is among the weapons or the items.",
    "id": "Its id.",
    "owned": "How many they now have.",
    "advance": "What the XP bought.",
    "kind": "Whether it raises a skill, a die or a flat bonus.",
    "cost": "Its price in XP.",
    "xp": "The XP left.",
    "what": "The id of what was set.",
    "before": "The old value.",
    "after": "The new value.",
    "order": "The steps of a round, first to last. A list within it acts simultaneously.",
}
