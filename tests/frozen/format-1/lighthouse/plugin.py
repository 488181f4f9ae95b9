from dplus import Modifier, hookimpl


@hookimpl
def roll_modifiers(roll, rules):
    return [Modifier(rules["tide"], "tide")] if roll.skill and roll.skill.id == "rowing" else []


@hookimpl
def effect_verbs(rules):
    return {"tide": lambda referee: rules["tide"]}
