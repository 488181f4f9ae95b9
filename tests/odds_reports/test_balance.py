import pytest

from dplus.base.errors import Source
from dplus.odds.balance.findings import Danger, Figure, Measure, Worth
from dplus.odds.balance.outliers import outliers_among

PEOPLE = """
[archetypes.knight]
characteristics = { physique = 10, social = 8, mental = 6 }
skills = { fencing = "expert", dodge = "good" }
weapons = ["sword"]
[npcs.rat]
characteristics = { physique = 4, social = 4, mental = 4 }
life = 1
[npcs.witch]
characteristics = { physique = 4, social = 4, mental = 12 }
skills = { magic = 6 }
life = 40
[spells.doom]
school = "magic"
tier = 1
difficulty = 2
effect = "damage target 9"
"""
# The reference character, written out, with and without the power under test.
TWINS = "".join(
    f"""
[npcs.{id}]
characteristics = {{ physique = 8, social = 8, mental = 8 }}
skills = {{ fencing = 4, dodge = 4 }}
weapons = ["sword"]
powers = {powers}
"""
    for id, powers in (("gifted", '["tried"]'), ("twin", "[]"))
)


@pytest.fixture
def measure(ask, universe):
    def study(section, fields, more="", *flags):
        folder = universe(f"[{section}.tried]\n{fields}\n{more}")
        run = ask("pack balance --entry tried --json", folder, *flags)
        assert run.status == 0, run.err
        return run.json["entries"][section]["tried"]

    return study


def gains(entry):
    return {it["reference"]: it["gain"]["value"] for it in entry["measures"]}


def test_a_melee_power_is_measured_in_the_melee_duel_that_anyone_could_ask_for(
    measure, ask, tmp_path
):
    entry = measure("powers", 'tier = 1\neffect = "on hit if skill has melee: add 2"', TWINS)
    duel = ask("odds duel gifted twin --json --pack", tmp_path / "packs/arena").json["odds"]
    assert duel["first"] > 0.55
    assert gains(entry) == {
        "duel (Sword)": pytest.approx(duel["first"] + duel["both_down"] / 2 - 0.5)
    }


@pytest.mark.parametrize("edition", ["v2", "classic"])
def test_a_social_power_is_measured_on_its_check(measure, edition):
    fields = 'tier = 1\neffect = "on roll if characteristic is social: add 2"'
    entry = measure("powers", fields, "", "--ruleset", edition)
    assert gains(entry) == {"check (Persuasion)": pytest.approx(2 / 8)}


@pytest.mark.parametrize(
    ("effect", "reason"), [("", "narrative"), ('effect = "on day: heal self 1"', "out_of_reach")]
)
def test_what_no_reference_shows_is_not_a_zero(measure, effect, reason):
    entry = measure("powers", f"tier = 1\n{effect}")
    assert (entry["measures"], entry["unmeasured"]) == ([], reason)


def test_a_spell_is_cast_and_paid_for(measure):
    fields = 'school = "magic"\ntier = 3\ndifficulty = 2\neffect = "damage target 3"'
    (paid,) = measure("spells", fields)["measures"]
    (free,) = measure("spells", fields, "", "--option", "spell_will_per_tier=0")["measures"]
    assert paid["takes_a_turn"]
    assert 0 < paid["gain"]["value"] < free["gain"]["value"]
    assert measure("spells", fields, "", "--option", "spell_will_per_tier=2")["unmeasured"]


def test_healing_is_a_share_of_life(measure):
    entry = measure("items", 'used_up = true\neffect = "heal target 1d3"')
    assert gains(entry) == {"share of life healed by one use": pytest.approx(2 / 5)}


def test_a_lasting_boost_may_be_cast_beforehand(measure):
    fields = 'school = "magic"\ntier = 1\ndifficulty = 9\neffect = "apply glib to self for 1 scene"'
    glib = '[conditions.glib]\neffect = "on roll if skill is persuasion: add 2"'
    # Half of the castings succeed, and +2 is a quarter of a D8.
    assert gains(measure("spells", fields, glib)) == {
        "check (Persuasion), used beforehand": pytest.approx(1 / 2 * 2 / 8)
    }


@pytest.mark.parametrize(
    "effect", ["on hit if target has undead: add 2", "on hurt if damage has fire: add -2"]
)
def test_an_entry_that_waits_for_a_tag_is_given_it(measure, effect):
    (only,) = measure("items", f'effect = "{effect}"')["measures"]
    assert only["situational"]
    assert only["gain"]["value"] > 0.05


def test_weapons_are_compared_with_a_plain_lethal_one(measure):
    def gain(damage):
        return gains(measure("weapons", f'skill = "fencing"\ndamage = "{damage}"'))["duel (Bow)"]

    assert gain("lethal") == pytest.approx(0)
    assert gain("unarmed") < gain("non_lethal") < -0.05


def test_dangers_count_an_npcs_spells(ask, universe):
    dangers = ask("pack balance --section npcs --json", universe(PEOPLE)).json["dangers"]
    assert dangers["rat"]["knight"]["band"] == "easy"
    assert dangers["rat"]["knight"]["falls"]["method"] == "exact"
    assert dangers["witch"]["knight"]["band"] == "deadly"
    assert dangers["witch"]["knight"]["falls"]["method"] == "simulation"


def test_the_terminal_shows_the_grid_and_the_method(ask, universe):
    out = ask("pack balance --workers 1", universe(PEOPLE)).out
    assert ["Witch", "~100%", "deadly"] in [line.split() for line in out.splitlines()]
    assert "a D8 in each characteristic and +4" in out
    assert max(map(len, out.splitlines())) <= 80


def test_workers_change_nothing(ask, universe):
    items = "".join(f'[items.i{n}]\neffect = "heal self {n}"\n' for n in range(1, 9))
    folder = universe(PEOPLE + items)
    alone, shared = (ask("pack balance --json --workers", n, folder).json for n in (1, 2))
    assert alone == shared
    assert len(alone["entries"]["items"]) == 8


def test_an_impure_plugin_is_named(ask, universe):
    plugin = (
        "import random\nfrom dplus import hookimpl\n"
        "@hookimpl\ndef roll_damage():\n    return random.randint(1, 6)\n"
    )
    ask("pack install --trust", universe(files={"plugin.py": plugin}))
    run = ask("pack balance arena")
    assert run.status == 1
    assert "roll_damage of arena" in run.err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("western --section power", "Did you mean powers?"),
        ("western --entry revolvr", "Did you mean revolver?"),
        ("exploding_damage", "--house-rule"),
    ],
)
def test_refusals(ask, words, said):
    run = ask(f"pack balance {words}")
    assert run.status == 1
    assert said in run.err


def power(id, tier, gain, kind="duel", margin=None):
    measures = (Measure(kind, "", Figure(gain, margin)),)
    source = Source("arena", "pack.toml")
    return Worth(section="powers", id=id, name=id, tier=tier, source=source, measures=measures)


def test_outliers():
    entries = [
        power("small", 1, 0.05),
        power("sly", 1, 0.20),
        power("unsure", 1, 0.14, margin=0.05),
        power("talker", 1, 0.50, "check"),
        *(power(f"usual{n}", 2, 0.10) for n in range(3)),
        power("huge", 2, 0.30),
        power("dud", 2, -0.05),
    ]
    found = {it.entry.id: (it.reason, it.median) for it in outliers_among(entries)}
    assert found == {"sly": ("outdoes", 0.10), "huge": ("strong", 0.10), "dud": ("weak", 0.10)}


def test_bands():
    bands = [Danger("a", "b", Figure(chance)).band for chance in (0, 0.2, 0.5, 0.8, 1)]
    assert bands == ["easy", "fair", "hard", "deadly", "deadly"]


def first_line(entry):
    return entry["measures"][0]["reference"], entry["measures"][0]["gain"]["value"]


def test_an_aura_is_measured_beside_an_ally(measure):
    entry = measure("powers", 'effect = "on ally roll: add 4"', "", "--runs", "300")
    (line,) = entry["measures"]
    assert (line["kind"], line["reference"]) == ("skirmish", "two against two (Bow)")
    assert line["gain"]["value"] > 0.1


def test_a_reaction_is_played_as_in_the_duel_that_anyone_could_ask_for(measure, ask, tmp_path):
    entry = measure("powers", 'effect = "may on defended: attack target"', TWINS)
    line, folder = "odds duel gifted twin --json --pack", tmp_path / "packs/arena"
    duel = ask(line, folder).json["odds"]
    assert first_line(entry)[1] == pytest.approx((duel["first"] - duel["second"]) / 2)
    assert duel["first"] > 0.55
    meek = ask(line, folder, "--reactions", "never").json["odds"]
    assert meek["first"] == pytest.approx(meek["second"])


def test_a_reroll_open_to_all_is_measured_with_a_token_to_spend(measure):
    fields = 'cost = { fate = 1 }\neffect = "may on rolled if outcome is failure: reroll"'
    entry = measure("actions", fields, "[counters.fate]\n[skills.lore]\ncharacteristic = 'mental'")
    checks = [it["gain"]["value"] for it in entry["measures"] if it["kind"] == "check"]
    # A D8 + 4 misses 9 half of the time, and the second roll saves half of those.
    assert checks == [pytest.approx(0.25)]
    assert entry["measures"][0]["kind"] == "duel"


def test_a_summoning_is_played(measure):
    ogre = "[npcs.ogre]\ncharacteristics = { physique = 12, social = 4, mental = 4 }\nlife = 30\n"
    ogre += 'skills = { fencing = 6 }\nweapons = ["sword"]\n'
    reference, gain = first_line(measure("powers", 'effect = "summon ogre"', ogre, "--runs", "100"))
    assert reference == "duel (Bow), used in the fight" and gain > 0.1


def test_a_summoning_without_end_spoils_no_other_entry(ask, universe):
    body = PEOPLE + '[powers.swarm]\neffect = """on fight start: summon fly\n'
    body += 'on turn start: summon fly; summon fly; summon fly; summon fly"""\n'
    body += "[npcs.fly]\ncharacteristics = { physique = 2, social = 2, mental = 2 }\nlife = 99\n"
    body += 'powers = ["swarm"]\nweapons = ["buzz"]\n[damage.none]\ndice = "0"\n'
    body += '[weapons.buzz]\nskill = "fencing"\ndamage = "none"\n'
    study = ask("pack balance --json --runs 8 --workers 1", universe(body)).json
    assert study["entries"]["powers"]["swarm"]["unmeasured"] == "refused"
    assert set(study["dangers"]) == {"rat", "witch"}
    assert sum("Summoning goes past the limit" in it for it in study["method"]) == 2


def test_an_npc_is_as_dangerous_as_what_it_summons(ask, universe):
    body = PEOPLE + '[powers.call]\neffect = "summon witch"\n[npcs.caller]\nlife = 60\n'
    body += 'characteristics = { physique = 2, social = 2, mental = 2 }\npowers = ["call"]\n'
    folder = universe(
        body.replace(
            "physique = 4, social = 4, mental = 12", "physique = 12, social = 4, mental = 12"
        ).replace("magic = 6", "brawl = 12")
    )
    dangers = ask("pack balance --json --entry caller --runs 400", folder).json["dangers"]
    assert dangers["caller"]["knight"]["band"] == "deadly"


def test_traits_are_set_against_their_points(ask, universe):
    body = "".join(
        f"[traits.{id}]\npoints = {points}\ngrants = {{ life = {life} }}\n"
        for id, points, life in (("bargain", 1, 5), ("dear", 3, 1), ("frail", -1, -2))
    )
    folder = universe(body)
    study = ask("pack balance --section traits --json", folder).json
    traits = study["entries"]["traits"]
    assert [(id, it["points"]) for id, it in traits.items()] == [
        ("frail", -1),
        ("bargain", 1),
        ("dear", 3),
    ]
    assert first_line(traits["frail"])[1] < 0 < first_line(traits["dear"])[1]
    assert [(it["id"], it["reason"]) for it in study["outliers"]] == [("bargain", "outdoes")]
    assert "outdoes those of 3 points" in ask("pack balance --section traits", folder).out
