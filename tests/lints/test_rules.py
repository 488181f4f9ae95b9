"""Each rule, on other spellings of its fault, and on the sound effects that look most like them."""

import json

import pytest

from dplus.packs.checking import check_pack
from dplus.packs.sources.folders import read_folder
from dplus.rules.audit import audited

DICE = "characteristics = { physique = 8, social = 8, mental = 8 }"
GAME = f"""
[skills.guns]
characteristic = "physique"
tags = ["ranged", "loud"]
[skills.fencing]
characteristic = "physique"
[schools.pyro]
characteristic = "mental"
[weapons.gun]
skill = "guns"
damage = "lethal"
tags = ["ranged", "lead"]
[weapons.foil]
skill = "fencing"
damage = "lethal"
tags = ["melee"]
[spells.bless]
school = "pyro"
tags = ["holy"]
[items.mask]
tags = ["cursed"]
[traits.troll]
grants = {{ tags = ["giant"] }}
[powers.frostproof]
effect = "on hurt if damage has cold: add -1"
[terms.psychic]
name = "Psychic"
[lore.minds]
text = "{{psychic}}"
[conditions.dazed]
prevents = ["action"]
[conditions.keen]
effect = "on roll: add 1"
[counters.gold]
start = 3
[counters.luck]
maximum = 3
reset = "scene"
[counters.rage]
[counters.stress]
effect = "on change if self.stress > 5: apply dazed to self"
[conditions.welcome]
[counters.sanity]
maximum = 10
[tables.madness.rows]
"1" = {{ text = "Dazed", effect = "apply dazed to self" }}
"2" = {{ text = "Drained", effect = "drain self 1" }}
[tables.boons.rows]
"1" = {{ text = "Keen", effect = "apply keen to self" }}
"2" = {{ text = "Healed", effect = "heal self 1" }}
[tables.wounds.rows]
"1-2" = {{ text = "Cut", effect = "damage target 1" }}
[npcs.wolf]
{DICE}
tags = ["beast"]
[npcs.slime]
{DICE}
powers = ["it"]
[fields.range]
sections = ["weapons"]
default = 0
"""
NEEDED = {"spells": 'school = "pyro"', "weapons": 'skill = "fencing"\ndamage = "lethal"'}


@pytest.fixture
def warnings(write_pack):
    """`entry` is a section, and after a space its other fields. Gives lines of the effect."""

    def check(entry, effect, header='rulesets = ["v2"]'):
        section, _space, fields = entry.partition(" ")
        body = f"{header}\n{GAME}" + "[powers.it]\n" * (section != "powers")
        body += f"[{section}.{'it' if section == 'powers' else 'tried'}]\n"
        body += f"{NEEDED.get(section, '')}\n{fields}\n"
        first = 5 + body.count("\n") + 1
        body += (
            f"effect = '''\n{effect}'''" if "\n" in effect else f"\neffect = {json.dumps(effect)}"
        )
        problems = audited(check_pack(read_folder(write_pack("game", body), "folder")))
        assert [it.message for it in problems if it.severity == "error"] == []
        return [(it.line - first, str(it.message)) for it in problems]

    return check


FAULTS = [
    ("items", "on hurt: add -max(0, 3 - incoming.range)", "no incoming, incoming.range is not 0"),
    ("powers", "on roll: add 2 - weapon.range", "no weapon"),
    ("powers", "on turn start if self.life <= 0: heal self 1", "write on down"),
    ("powers", "on ally down if not self.life > 0: heal self 1", "write on down"),
    ("powers", "each allies as it { if it.life < 1 { heal it 3 } }", "only those who stand"),
    ("powers", "on roll: add count(allies.life <= 0)", "only those who stand"),
    ('conditions tags = ["stance"]', "on start: clear stance from self", "ends as it starts"),
    ("powers", "on roll if weapon is gun and roll is defence: add 2", "incoming is gun"),
    ("items", "on roll if skill is dodge and weapon has lead: add 2", "incoming has lead"),
    ("items", "on roll if weapon has lead { if roll is defence { add 2 } }", "incoming has lead"),
    (
        "traits",
        "on roll { let shot = weapon has lead; if roll is defence and shot { add 2 } }",
        "incoming has lead",
    ),
    (
        "conditions",
        "on roll if not weapon has melee and roll is defence: add 2",
        "incoming has melee",
    ),
    ("powers", "on ally rolled if roll is defence and weapon.range > 1: reroll", "incoming.range"),
    ("powers", "on roll if roll is attack and incoming has lead: add 1", "write weapon has lead"),
    ("powers", "on roll if roll is defence and spell has holy: add 1", "on enemy roll"),
    ("powers", "on roll if roll is cast and weapon is gun: add 1", "rules it out"),
    ("powers", "on roll if skill is dodge and skill is guns: add 1", "Join the two with or"),
    ("powers", "on hurt if spell has holy { if weapon is gun { add 1 } }", "rules it out"),
    ("powers", "on hit if outcome is failure: add 1", "on rolled"),
    ("spells", "if outcome is critical_failure { apply dazed to self }", "only if it succeeds"),
    (
        "powers",
        "on rolled { if outcome is success { heal self 1 } else if outcome is brilliant { "
        "heal self 2 } }",
        "rarer first",
    ),
    ("weapons", "on roll if skill is dodge: add 1", "put the line in an item"),
    ("powers", "on roll: add margin", "on rolled"),
    ("powers", "on cast { let m = margin; heal self m }", "not judged yet"),
    ("conditions", "on turn start if margin > 2: heal self 1", "always 0"),
    ("powers", "on down: damage target margin", "always 0"),
    ("items", "heal target 1 + margin", "Only a spell"),
    ("powers", "on rolled if outcome is failure and margin >= 3: drain self 1", "on miss"),
    ("powers", "on rolled if margin < 0: drain self 1", "never below 0"),
    ("counters", "on change if self.sanity < 0: apply dazed to self", "from 0 to 10"),
    ("powers", "on wounded if damage == 0: heal self 1", "never below 1"),
    ("counters", "on change if before > self.sanity: drain self 1", "self.tried"),
    ("conditions", "on end if self has tried: heal self 1", "already gone"),
    ("powers", "on hurt if self.life < 1: heal self 5", "use on wounded"),
    ("powers", "on hurt if 0 >= self.life: add -damage", "damage >= self.life"),
    (
        "powers",
        "on hurt { let left = self.life; if left > 0 { } else { heal self 1 } }",
        "before the damage",
    ),
    ("traits", "on hurt if self.life * 2 <= self.max_life: apply keen to self", "use on wounded"),
    ("weapons", "on hit if target.life == 0: heal self 2", "use on dealt"),
    ("powers", "on ally hurt if ally.life <= 0: heal ally 2", "use on ally wounded"),
    ("powers", "on hit { let blood = damage / 2; restore self blood }", "use on dealt"),
    ("powers", "on hurt: gain damage rage", "use on wounded"),
    ("powers", "on hurt if damage has fire: add -damage; heal self damage", "before the add"),
    ("items", "on hurt if damage > 0 { if target has beast { damage target 1 } }", "on wounded"),
    ("conditions", "on hurt: damage target damage / 2", "strike each other"),
    ("conditions", "on hurt: damage self 1", "Write add"),
    ("powers", "on hurt: damage enemies 1d4", "strike each other"),
    ("powers", "on hurt if self.luck > 0: damage target 1; spend luck", "strike each other"),
    ("powers", "on roll if self has cursed: add 1", 'grants = { tags = ["cursed"] }'),
    ("powers", "on roll if count(allies has wolf) > 0: add 1", 'tags = ["wolf"]'),
    ("powers", "on roll if target has lead: add 1", "weapon has lead"),
    ("powers", "on roll if incoming has loud: add 1", "skills.guns"),
    ("powers", "on hurt if damage has holy: add 1", "Write spell has holy"),
    ("powers", "on hit if weapon has gun: add 1", "weapon is gun"),
    ("powers", "on hit if target has dragon: add 1", "[terms.dragon]"),
    ("powers", "on hit if weapon has giant: add 1", "one of the [weapons]"),
    ('spells tags = ["cold"]', "if margin > 1 { damage target lethal }", "as cold"),
    ('conditions tags = ["cold"]', "on turn start: damage self 1", "as cold"),
    ("spells", "drain self 1; heal target 3", "once { }"),
    ("powers", "require self.gold > 1; spend 2 gold; heal target 3", "cost = { gold = 2 }"),
    ("spells", "if margin > 1 { damage self 1; apply dazed to target }", "once { }"),
    ("actions", "spend 5 gold; heal self 2", "cost = { gold = 5 }"),
    (
        "actions",
        "if self.gold > 0 { spend 10 gold; gain 10 gold to target }",
        "require self.gold >= 10",
    ),
    ("powers", "spend 3 gold from target; gain 3 gold", "min(3, target.gold)"),
    ("powers", "on roll: spend luck; add 2", "if self.luck >= 1"),
    ("powers", "may on rolled: spend luck; reroll", "cost = { luck = 1 }"),
    ("weapons", "on roll if roll is attack: spend 1 gold", "cost = { gold = 1 }"),
    ("powers cost = { luck = 1 }", "on roll: add 2", "may on"),
    ("items used_up = true", "may on hurt: add -damage", "take tried from self"),
    ("spells", "if not target passes dodge vs 7 { draw madness }", "draw madness for target"),
    ("weapons", "on hit: draw madness", "draw madness for target"),
    ("powers", "each enemies as foe { draw madness }", "for WHO"),
    ("powers", "on turn start: draw wounds", "none on turn start"),
    ("conditions", "on hit: apply tried to self; heal source 1", "its own bearer"),
    ("powers", "each enemies as foe { damage target 1 }", "Write that name"),
    ("powers", "on hurt if damage > 0 and self.life <= 0: heal self 1", "use on wounded"),
    ("actions", "spend 5 gold; apply welcome to self", "cost = { gold = 5 }"),
    ("powers", "on hurt: redirect to self", "on ally hurt"),
    ("powers", "on ally hurt: redirect to ally", "redirect to self"),
    ("powers", "if self beats self at dodge { heal self 1 }", "both sides"),
    ("powers", "on enemy roll if enemy is self: add -1", "target is self"),
    ("powers", "on fight start: summon slime", "without end"),
    ("effects", "on down: summon wolf", "without end"),
    ("powers", "on hurt { once { add -damage } }", "runs every time"),
    ("powers", "on hurt: add -1 * (1 / 2)", "rounds down"),
    ("powers", "refill rage", "its start, which is 0"),
]


@pytest.mark.parametrize(("entry", "effect", "remedy"), FAULTS)
def test_a_fault_gets_one_warning_with_its_remedy(warnings, entry, effect, remedy):
    [(line, message)] = warnings(entry, effect)
    assert line == 1
    assert remedy in message


@pytest.mark.parametrize(
    ("entry", "effect", "lines"),
    [
        (
            "powers",
            "on day: heal self 1\non roll {\nif weapon has lead {\nif roll is defence "
            "{\nadd 1 } } }",
            [3],
        ),
        ("powers", "on hurt {\nif self.life <= 0 {\nheal self 1\n}\n}", [2]),
        ("spells", "let n = 1d6\ndamage target n\ndrain self 1\ndamage self 1", [3, 4]),
        ("powers", "heal self 1\nspend 4 gold\ngain 4 gold to target", [2]),
    ],
)
def test_the_warning_is_at_the_line_to_change(warnings, entry, effect, lines):
    assert [line for line, _message in warnings(entry, effect)] == lines


@pytest.mark.parametrize(
    ("entry", "effect", "remedy"),
    [
        ('powers requires = "target has beast"', "damage target 1", "nobody else there"),
        ('traits requires = "count(allies) > 0"', "on roll: add 1", "nobody else there"),
        ('items requires = "self has keen"', "heal self 1", "never in play"),
        ('actions requires = "self has troll"', "may on defended: attack target", "after if"),
        ('traits requires = "self has cursed"', "on roll: add 1", "grants"),
    ],
)
def test_a_requirement_that_cannot_work(warnings, entry, effect, remedy):
    [(line, message)] = warnings(entry, effect)
    assert (line, remedy in message) == (-1, True)


SOUND = [
    ("powers", "on roll if incoming has ranged: add 2"),
    ("powers", "on roll if roll is defence and skill is fencing and weapon has melee: add 1"),
    ("powers", "on roll if weapon has lead { add 1 } \non roll if roll is defence: add 1"),
    ("powers", "on roll { if weapon has lead { add 2 } else if roll is defence { add 1 } }"),
    ("weapons", "on roll if roll is defence: add 1"),
    ("weapons", "on hurt if weapon is gun: add -1"),
    ("powers", "on rolled if outcome is success or outcome is brilliant: heal self margin"),
    (
        "powers",
        "on rolled { if outcome is brilliant { heal self 2 } else if outcome is success { "
        "heal self 1 } }",
    ),
    ("powers", "on miss if margin <= 1: damage target 1"),
    ("powers", "on hurt if damage >= self.life: add -damage"),
    ("powers", "on hurt if self.life - damage <= 0: apply keen to self"),
    ("powers", "on hurt if self.life * 2 <= self.max_life: add -1"),
    ("powers", "on hurt if self.life == self.max_life: apply keen to self"),
    ("powers", "on hit if target.life <= 0: add 5"),
    ("powers", "on hit if target.life * 2 <= target.max_life: apply dazed to target"),
    ("powers", "on hurt if incoming has melee: damage target 1"),
    ("powers", "on hurt if not damage has thorn: damage target 1 as thorn"),
    ("powers", "on hurt if damage > 1: damage target 1"),
    ("powers", "on hurt if self.luck > 0: spend luck; damage target 1"),
    ("conditions", "on hurt: clear tried from self; damage target 2"),
    ("powers", "may on hurt: damage target 1"),
    ("powers", "on hurt if damage has fire: heal self damage; add -damage"),
    ("powers", "on hurt { let soaked = min(damage, self.luck); spend soaked luck; add -soaked }"),
    ("powers", "on hit if damage >= 5: apply dazed to target"),
    ("powers", "on hit if target has giant or target has beast or target has mook: add 1"),
    ("powers", "on hurt if damage has psychic or damage has lead or damage has poison: add -1"),
    ("powers", "on hurt if damage has holy or spell has holy: add 1"),
    ('spells tags = ["cold", "area"]', "damage target 1d6 as cold; once { damage self 1 }"),
    ("spells", "damage self 2; heal target 2"),
    ("spells", "damage target 2; heal self 1; apply keen to self"),
    ("spells", "damage self 1; each enemies as foe { damage foe 2 }"),
    ("actions", "if self beats target at brawl { damage target 2 } else { damage self 1 }"),
    ('actions requires = "self.gold >= 5"', "spend 5 gold; heal self 2"),
    ("powers", "let taken = min(3, target.gold); spend taken gold from target; gain taken gold"),
    ("powers", "spend 2 luck from target; damage target 1"),
    ("powers", "on wounded: spend 1 sanity; apply dazed to self"),
    ("powers", "on turn end { spend 1 luck; if self.luck == 0 { damage enemies 3 } }"),
    ("powers cost = { luck = 1 }", "on roll: add 1\nheal self 2"),
    ("powers", "draw madness for self"),
    ("items", "draw boons"),
    ("spells", "draw wounds; if 1d6 == 1 { draw madness }"),
    ("actions", "if not self passes mental vs 7 { spend 1d4 sanity; draw madness }"),
    ('spells requires = "target has beast and count(allies) > 0"', "damage target 1"),
    ('powers requires = "self.dodge >= 4 and self has troll and self.will >= 3"', "heal self 1"),
    ("powers", "on hit: each enemies as foe { once { damage foe 1 } }"),
    ("powers", "on fight start: summon wolf"),
    # The natural ways to write common mechanics.
    ("powers", "on hurt if roll is cast: add -1"),
    ("powers", "on hit: each allies as pal { add 1 }"),
    ("actions", "spend 2 stress; heal self 1"),
    ("powers", "on ally roll: add 1"),
    ("powers", "on roll if roll is attack and count(allies has beast) > 0: add 2"),
    ("powers", "may on ally hurt if ally.life < 5: redirect to self"),
    (
        "conditions",
        "on turn start if self beats source at brawl: clear tried from self\non enemy "
        "down if enemy is source: clear tried from self",
    ),
    ("conditions", "on wounded if not self passes mental vs 5 + damage: clear tried from self"),
    ("conditions", "on hurt if target is source: add 2"),
    ("spells", "summon wolf for 3 rounds"),
    ("items", "on hurt: add -3; add min(3, incoming.range)"),
    ("items", "on hurt if roll is attack: add -max(0, 3 - incoming.range)"),
    ("powers", "on turn start if self.life <= 1: heal self 1"),
    ("powers", "on turn start { damage self 1; if self.life <= 0 { damage enemies 2 } }"),
    ("powers", "each enemies as it { damage it 3; if it.life <= 0 { heal self 1 } }"),
    ('conditions tags = ["stance"]', "on down: clear stance from self"),
    ("powers", "on rolled if outcome is failure { add 2; if outcome is success { gain rage } }"),
    ("powers", "on rolled if outcome is failure { reroll; gain margin rage }"),
    ("powers", "on down: each everyone as other { damage other 1d4 }"),
    ("powers cost = { luck = 1 }", "may on defended if margin >= 2: attack target"),
    ("powers cost = { luck = 1 }", "may on enemy cast if self beats enemy at pyro: cancel"),
    ("actions cost = { luck = 1 }", "may on rolled if outcome is failure: reroll"),
    ("effects", "on roll if roll is attack and self.rage > weapon.range: add -2"),
    (
        "spells",
        "once { let pain = 2d6 }\nif target passes dodge vs 7 { damage target pain / 2 } "
        "else { damage target pain }",
    ),
    ("actions", "attack target; attack target with fists"),
    ("weapons", "on hit if outcome is brilliant: add damage; draw wounds"),
    ("weapons", "on dealt: heal self damage"),
    ("items", "on wounded if incoming has melee: damage target 1; take weapon from target"),
    ("weapons", "on roll if roll is attack: require self.gold > 0; spend gold"),
    ("actions", "refill weapon; refill luck"),
    (
        "conditions",
        "on turn start: gain rage; damage self self.rage as poison\non end: spend self.rage rage",
    ),
    (
        "powers",
        "on turn start if not self has dazed: heal self 2\non wounded if damage has fire: "
        "apply dazed to self for 1 round",
    ),
    ("counters", "on change if before > 5 and self.tried <= 5: draw madness"),
    (
        "powers",
        "on wounded if self.life * 2 <= self.max_life and not self has keen: apply keen "
        "to self; summon wolf",
    ),
    ("powers", "on turn start if self.luck == 0 and 1d6 >= 5: gain luck"),
    ("effects", "on roll if total(self.price) > self.physique: step -1"),
    ("actions", "require self.gold >= 10; spend 10 gold; give mask to self"),
]


@pytest.mark.parametrize(("entry", "effect"), SOUND)
def test_a_sound_effect_gets_none(warnings, entry, effect):
    assert warnings(entry, effect) == []


def test_a_house_rule_may_test_the_tags_of_any_universe(warnings):
    header = 'kind = "house_rule"\nrulesets = ["v2"]'
    assert warnings("powers", "on hit if target has dragon: add 1", header) == []
