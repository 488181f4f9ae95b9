"""A universe that uses sides, auras, summons and reactions, and a campaign in it."""

from tests.odds.writing import entry

POWERS = {
    "banner": "on ally roll: add 2",
    "drums": "on ally initiative: add 10",
    "muster": "on fight start: gain count(enemies) notes to self\n"
    "on fight end: gain 10 + 10 * count(allies) notes to self",
    "stench": "on turn start: damage enemies 1",
    "burst": "on down: damage everyone 1d4",
    "spite": "on down: damage target 3",
    "call": "summon wolf for 2 rounds",
    "pack": "summon wolf; summon wolf",
    "escort": "on fight start: summon wolf",
    "nest": "on wounded: summon wolf",
    "charm": "apply charmed to target for 1 round",
    "gift": "give bow to target",
    "riposte": "may on defended: attack target",
    "fate": "may on rolled: reroll",
    "cheer": "may on ally rolled: gain 1 notes to self",
    "rally": "may on turn start: heal self 1d4",
    "grit": "may on down: heal self 1d4",
    "ambush": "may on fight start: damage enemies 1",
}


def npc(id, *powers, section="npcs"):
    """They roll D8+2 for anything and 2D8 for initiative, have 20 life, and deal 1D6."""
    return entry(
        section,
        id,
        name=id.title(),
        characteristics={"physique": 8, "social": 8, "mental": 8},
        skills={"blade": 2, "dodge": 2},
        weapons=["sword"],
        powers=list(powers),
        life=20,
        will=9,
    )


PACK = "\n" + "".join(
    [
        entry("skills", "blade", characteristic="physique"),
        entry("weapons", "sword", skill="blade", damage="lethal"),
        entry("weapons", "bow", skill="blade", damage="lethal"),
        entry("items", "amulet", grants={"life": 5}),
        entry("counters", "notes", start=0),
        entry("counters", "dread", start=0, effect="on change: drain self 1d2"),
        entry("conditions", "charmed", name="Charmed", changes_side=True),
        entry("conditions", "leeched", name="Leeched", effect="on end: heal source 1d4"),
        entry("conditions", "dazed"),
        *(entry("powers", id, name=id.title(), effect=effect) for id, effect in POWERS.items()),
        npc("wolf"),
        npc("orc"),
        npc("duellist", "riposte", "grit"),
        npc("shaman", *(it for it in POWERS if it != "escort")),
    ]
)


def hero(name, *powers, kind="pc"):
    """The fields of `add_character`, for one who is built like the NPCs."""
    sheet = {
        "name": name,
        "kind": kind,
        "universe": "warband",
        "characteristics": {"physique": 8, "social": 8, "mental": 8},
        "skills": {"blade": 2, "dodge": 2},
        "weapons": ["sword"],
        "powers": list(powers),
        "life": 20,
        "will": 9,
    }
    return {"character": sheet, "force": True}
