"""Birth rank changes creation. The numbers are options, in ranks.toml."""

from collections.abc import Generator
from dataclasses import replace

from dplus import Character, Choice, CreationPlan, Game, Pools, Rules, hookimpl

ORDINARY = "commoner"


def _by_rank(option: str, character: Character, rules: Rules) -> int:
    """An unknown rank changes nothing here: checking the character reports it."""
    return int(rules[option].get(character.choices.get("rank", ORDINARY), 0))


@hookimpl(wrapper=True)
def creation_plan(
    character: Character, game: Game, rules: Rules
) -> Generator[None, CreationPlan, CreationPlan]:
    """Ask for a rank, and add its lessons to whichever budget buys skills in this game."""
    plan = yield
    lessons, worth = _by_rank("rank_lessons", character, rules), rules["lesson_worth"]
    budgets = tuple(
        replace(budget, total=max(budget.total + lessons * worth.get(budget.id, 0), 0))
        for budget in plan.budgets
    )
    ranks = {id: game.term(id) for id in rules["rank_lessons"]}
    rank = Choice("rank", game.term("rank"), ranks, default=ORDINARY)
    return replace(plan, budgets=budgets, choices=(*plan.choices, rank))


@hookimpl(wrapper=True)
def derive_pools(character: Character, rules: Rules) -> Generator[None, Pools, Pools]:
    life, will = yield
    return Pools(
        life=max(life + _by_rank("rank_life", character, rules), 1),
        will=will + _by_rank("rank_will", character, rules),
    )


@hookimpl
def validate_options(game: Game, rules: Rules) -> dict[str, object]:
    ranks = rules["rank_lessons"]
    return {**game.stray_keys("rank_life", ranks), **game.stray_keys("rank_will", ranks)}
