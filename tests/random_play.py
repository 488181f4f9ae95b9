"""Random play on a campaign of any universe, for properties that must always hold."""

from contextlib import suppress

from dplus import DplusError, RandomDice, build_action

SETTINGS = [
    (it, edition) for it in ("western", "medieval", "futurist") for edition in ("v2", "classic")
]
TEXTS = ["", "Plain", "\nTwo\r\nlines ", " <b>&amp; é ", "e\u0301 ' \" \\"]


def random_action(view, random):
    """As a name and fields. The rules may well refuse it."""
    content, pick = view.content, random.choice
    who, other = (pick([*view.characters, *view.retired]) for _ in range(2))
    die, small = pick(["physique", "social", "mental"]), random.randint(1, 6)
    skill, gear = pick(list(content.skills)), pick([*content.weapons, *content.items])
    overruled = pick(
        [
            *((it, random.randint(1, 60)) for it in ("max_life", "max_life", "max_will")),
            (die, pick([4, 6, 8, 10, 12])),
            (f"{die}_bonus", small),
            (f"skills.{skill}", small),
        ]
    )
    return pick(
        [
            *((it, {"who": who, "amount": small}) for it in ("hurt", "hurt", "heal", "drain")),
            *[("overrule", {"who": who, "what": overruled[0], "value": overruled[1]})] * 3,
            *(("spend_xp", {"who": who, "what": it}) for it in (die, skill, "Whittling")),
            *((it, {"who": who, "what": gear}) for it in ("give", "give", "take")),
            ("give", {"who": who, "what": pick(list(content.weapons)), "in_hand": True}),
            ("give", {"who": who, "what": pick(list(content.items)), "count": small}),
            ("award_xp", {"party": [], "amount": 30}),
            ("invent_skill", {"who": who, "name": "Whittling", "characteristic": die}),
            ("edit_character", {"who": who, "notes": pick(TEXTS), "description": pick(TEXTS)}),
            (
                "apply_condition",
                {"who": who, "condition": pick(list(content.conditions)), "days": small},
            ),
            (
                "move_counter",
                {"who": who, "counter": pick(list(content.counters)), "amount": pick([-1, 1])},
            ),
            ("attack", {"who": who, "targets": [other]}),
            ("spawn", {"who": pick(list(content.npcs))}),
            *((it, {"who": who}) for it in ("retire", "recall")),
            ("change_rules", {"options": {"difficulties.easy": small}}),
            ("change_rules", {pick(["add", "remove"]): pick(["exploding_damage", "mooks"])}),
            ("rest", {"days": 1}),
        ]
    )


def play_at_random(campaign, random, actions):
    """It needs a cast."""
    for _ in range(actions):
        with suppress(DplusError):
            action = build_action(*random_action(campaign.view(), random))
            campaign.perform(action, RandomDice(random.randrange(2**32)))
