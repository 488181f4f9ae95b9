"""The showdown: one die and one skill set the order, and a clear winner earns an edge."""

from dplus import Dice, Fighter, Game, Modifier, Referee, Rules, Skill, hookimpl, message, stepped


def _style(fighter: Fighter, game: Game) -> Skill:
    """The showdown skill that gives them the best draw on average."""

    def promise(skill: Skill) -> tuple[int, str]:
        return fighter.characteristic(skill.characteristic) + 2 * fighter.skill(skill.id), skill.id

    return max((skill for skill in game.skills.values() if "showdown" in skill.tags), key=promise)


@hookimpl
def roll_initiative(fighter: Fighter, steps: int, dice: Dice, referee: Referee, game: Game) -> int:
    characteristic = _style(fighter, game).characteristic
    sides = stepped(fighter.characteristic(characteristic), steps)
    referee.label(message("{name} D{sides}", name=game.term(characteristic), sides=sides))
    return dice.roll(sides)


@hookimpl
def initiative_modifiers(fighter: Fighter, game: Game, rules: Rules) -> list[Modifier]:
    style = _style(fighter, game)
    modifiers = [Modifier(fighter.skill(style.id), style.name)]
    # The core pack already adds the flat bonuses of the usual initiative dice.
    if style.characteristic not in rules["initiative_dice"]:
        bonus = fighter.character.bonuses.get(style.characteristic, 0)
        modifiers.append(Modifier(bonus, game.term(style.characteristic)))
    return modifiers


@hookimpl
def order_initiative(
    fighters: tuple[Fighter, ...], referee: Referee, game: Game, rules: Rules
) -> list[list[Fighter]]:
    draws = {fighter: referee.initiative(fighter) for fighter in fighters}
    best, *others = sorted(draws.values(), reverse=True)
    if others and best - others[0] >= rules["showdown_lead"]:
        winner = max(draws, key=draws.__getitem__)
        referee.note(message("{who} wins the showdown.", who=winner.name))
        style = _style(winner, game)
        for edge in game.content.conditions.values():
            if style.id in edge.tags:
                referee.apply(winner, edge.id, rules["showdown_edge_rounds"])
    scores = sorted(set(draws.values()), reverse=True)
    return [[fighter for fighter in fighters if draws[fighter] == score] for score in scores]
