"""Characters and results as the JSON data that scripts rely on."""

from typing import Any

from dplus.rules.actions.base import Result
from dplus.rules.character import Character, Dormant
from dplus.rules.game import Game
from dplus.rules.landing import counter_value
from dplus.rules.sheet import Sheet


def overview(game: Game, character: Character) -> dict[str, Any]:
    """A character with the values that the game derives for them."""
    sheet = Sheet(game, character)
    state = sheet.starting_state()
    return {
        "name": character.name,
        "kind": character.kind,
        "universe": game.content.universe.id,
        "ruleset": game.content.ruleset.id,
        "life": sheet.max_life - state.life_lost,
        "max_life": sheet.max_life,
        "will": sheet.max_will - state.will_spent,
        "max_will": sheet.max_will,
        "xp": character.xp,
        "status": state.status,
        "characteristics": dict(character.characteristics),
        "bonuses": dict(character.bonuses),
        "skills": dict(character.skills),
        "powers": list(character.powers),
        "weapons": list(character.weapons),
        "items": list(character.items),
        "choices": dict(character.choices),
        "conditions": {it.id: {"left": it.left, "unit": it.unit} for it in state.conditions},
        "counters": {id: counter_value(sheet, state.counters, id) for id in game.content.counters},
        "dormant": [_dormant(it) for it in character.dormant],
    }


def _dormant(entry: Dormant) -> dict[str, Any]:
    return {
        "section": entry.section,
        "id": entry.id,
        "name": str(entry.label),
        "amount": entry.amount,
        "count": len(entry.at) or 1,
        "from": entry.home.partition("/")[0],
    }


def result_json(game: Game, result: Result) -> dict[str, Any]:
    return {
        **result.facts(),
        "summary": str(result.summary),
        "steps": [step.to_json() for step in result.steps],
        "characters": {name: overview(game, it) for name, it in result.characters.items()},
    }
