from itertools import permutations

import pytest

from dplus.base.i18n import use_language
from dplus.packs.resolve.translations import translatable_strings
from dplus.packs.sources.folders import read_folder

OVER = 'extends = { corsairs = "*" }\n'
RULE = 'kind = "house_rule"\n'
BOTH = 'extends = ["left", "right"]\n'


def pin(field):
    return f"{OVER}[patch.weapons.belaying_pin]\n{field}\n"


def test_a_patch_changes_only_its_fields_and_a_removal_removes(shelf, examples):
    shelf.folders["grim"] = examples / "corsairs_grim"
    content = shelf.load("corsairs_grim")
    weapon = content.weapons["belaying_pin"]
    assert (str(weapon.name), weapon.skill, weapon.damage) == ("Belaying pin", "brawl", "lethal")
    assert list(content.spells) == ["drowning_word"]
    assert content.conditions["scurvy"].effect.source_of(2).line == 18


@pytest.mark.parametrize(
    ("ruleset", "dice", "good", "life"), [("v2", "2d4", 4, "VIE"), ("classic", "5d4", 3, "PV")]
)
def test_values_go_by_edition(shelf, ruleset, dice, good, life):
    content = shelf.load("corsairs", ruleset)
    assert content.damage["grapeshot"].dice.text == dice
    assert content.npcs["marine"].skills["cutlass"] == good
    assert content.terms["life"].name.original == life


def test_a_profile_as_people_type_it(shelf):
    shelf.add(
        "mine",
        OVER
        + """[npcs.old_salt]
characteristics = { Physique = "D6+1", social = "d8", mental = { v2 = 10, classic = "1D12" } }
skills = { "Sabre d'abordage" = "+4", Helm = "Expert", dodge = { v2 = 2, classic = "adroit" } }
weapons = "Belaying pin"
life = { classic = 50 }
[npcs.old_salt.classic]
weapons = ["cutlass"]
[patch.terms.good]
name = "Adroit"
""",
    )
    new, old = (shelf.load("mine", id).npcs["old_salt"] for id in ("v2", "classic"))
    assert (str(new.name), new.bonuses) == ("Old salt", {"physique": 1})
    assert new.characteristics == {"physique": 6, "social": 8, "mental": 10}
    assert (new.skills, new.weapons, new.life) == (
        {"cutlass": 4, "helm": 6, "dodge": 2},
        ("belaying_pin",),
        None,
    )
    assert (old.skills, old.weapons, old.life) == (
        {"cutlass": 4, "helm": 4, "dodge": 3},
        ("cutlass",),
        50,
    )


def test_defaults(shelf):
    shelf.add(
        "mine",
        OVER
        + '[spells.s]\nschool = "tidecalling"\n[counters.c]\nmaximum = 6\n'
        + '[tables.t.rows]\n"1-3" = "a"\n4 = "b"',
    )
    content = shelf.load("mine")
    assert (content.spells["s"].tier, content.spells["s"].difficulty) == (1, 7)
    assert (content.counters["c"].start, content.tables["t"].roll.text) == (6, "1d4")


def test_a_patch_may_swap_a_difficulty_for_a_resistance(shelf):
    shelf.add("mine", OVER + '[patch.spells.drowning_word]\nopposed_by = "helm"')
    shelf.add("back", 'extends = "mine"\n[patch.spells.drowning_word]\ndifficulty = "hard"')
    spells = [shelf.load(id).spells["drowning_word"] for id in ("mine", "back")]
    assert [(it.difficulty, it.opposed_by) for it in spells] == [(None, "helm"), (10, None)]


def test_a_patch_for_one_edition_leaves_the_other(shelf):
    shelf.add("mine", '[patch.damage.lethal]\ndice = { v2 = "1d8" }')
    assert [shelf.load("mine", id).damage["lethal"].dice.text for id in ("v2", "classic")] == [
        "1d8",
        "3d6",
    ]


def test_declaring_an_id_of_core_replaces_it(shelf):
    shelf.add(
        "mine",
        '[skills.dodge]\ncharacteristic = "mental"\n[schools.stealth]\ncharacteristic = "mental"',
    )
    content = shelf.load("mine")
    assert (content.skills["dodge"].concept, content.skills["dodge"].source.pack) == (None, "mine")
    assert "stealth" in content.schools
    assert "stealth" not in content.skills


def test_redeclaring_needs_replace(shelf):
    helm = OVER + '[skills.helm]\ncharacteristic = "social"\n'
    assert "[patch.skills.helm]" in shelf.only_problem(helm).explanation
    shelf.add("mine", helm + "replace = true")
    assert shelf.load("mine").skills["helm"].concept is None


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('[patch.skills.helms]\nname = "x"', "Did you mean helm?"),
        ('remove = ["spells.salt_mendin"]', "Did you mean salt_mending?"),
        ('remove = ["items.buff_coat"]', "is removed at mine/pack.toml:7"),
        ('remove = ["conditions.shaken"]', "shaken"),
        ("[powers.new]\nreplace = true", "to replace"),
        ('remove = ["skills.parley"]\n[patch.skills.parley]\nname = "x"', "also changes"),
        ('[renamed]\n"skills.old" = "absent"', "no skill “absent”"),
        ('[renamed]\n"skills.helm" = "parley"', "still exists"),
    ],
)
def test_a_change_that_does_not_fit_its_base(shelf, body, words):
    assert words in shelf.only_problem(OVER + body).explanation


def test_unrelated_packs_conflict_until_one_above_settles_it(shelf):
    shelf.add("left", pin('damage = "lethal"'))
    shelf.add("right", pin('damage = "unarmed"\nmagnitude = 2'))
    shelf.add("both", BOTH)
    refusal = shelf.refusal("both")
    assert "left/pack.toml:8" in refusal
    assert "right/pack.toml:8" in refusal
    shelf.add("both", BOTH + '[patch.weapons.belaying_pin]\ndamage = "grapeshot"')
    weapon = shelf.load("both").weapons["belaying_pin"]
    assert (weapon.damage, weapon.magnitude) == ("grapeshot", 2)


def test_a_removal_conflicts_with_a_patch_until_settled(shelf):
    shelf.add("left", OVER + 'remove = ["weapons.belaying_pin"]')
    shelf.add("right", pin("magnitude = 2"))
    shelf.add("both", BOTH)
    assert "removes this entry" in shelf.refusal("both")
    shelf.add("both", BOTH + 'remove = ["weapons.belaying_pin"]')
    assert "belaying_pin" not in shelf.load("both").weapons


def test_the_order_of_house_rules_changes_hooks_but_no_data(shelf):
    shelf.add("a", RULE + "[rules]\nround_seconds = 6\ndifficulties.easy = 4")
    shelf.add("b", RULE + "[rules]\nround_seconds = 6\ndifficulties.epic = 15")
    shelf.add("c", RULE + "[rules]\nround_seconds = 3")
    for order in permutations("ab"):
        content = shelf.load("corsairs", None, order)
        assert [pack.id for pack in content.packs] == ["core", "v2", "corsairs", *order]
        assert content.rules["difficulties"] == {
            "easy": 4,
            "medium": 7,
            "hard": 10,
            "very_hard": 12,
            "epic": 15,
        }
    assert shelf.refusal("core", None, ("a", "c")) == shelf.refusal("core", None, ("c", "a"))
    assert shelf.load("core", None, ("a", "c"), round_seconds="5").rules["round_seconds"] == 5


def test_universes_go_from_base_to_leaf_with_siblings_by_id(shelf):
    shelf.add("right", OVER)
    shelf.add("left", OVER + 'rulesets = ["classic"]')
    shelf.add("both", 'extends = ["right", "left"]')
    assert [pack.id for pack in shelf.load("both").packs] == [
        "core",
        "classic",
        "corsairs",
        "left",
        "right",
        "both",
    ]


def test_packs_that_cannot_be_played_together(shelf):
    shelf.add("a", RULE + 'rulesets = ["v2"]\nconflicts = { b = "both replace initiative" }')
    shelf.add("b", RULE)
    shelf.add("hen", 'extends = "egg"')
    shelf.add("egg", 'extends = "hen"')
    refusal = shelf.refusal("core", "classic", ("a",))
    assert "a (id a) does not support the edition Système D+ classic" in refusal
    assert "both replace initiative" in shelf.refusal("core", None, ("b", "a"))
    assert "hen → egg → hen" in shelf.refusal("hen")
    assert "--house-rule" in shelf.refusal("a")
    assert "Did you mean corsairs?" in shelf.refusal("corsair")


def test_an_edition_that_extends_another_plays_its_universes(shelf):
    shelf.add("revised", 'kind = "ruleset"\nextends = "classic"\n[rules]\nlife_per_physique = 3')
    content = shelf.load("corsairs", "revised")
    assert [pack.id for pack in content.packs] == ["core", "classic", "revised", "corsairs"]
    assert (content.damage["grapeshot"].dice.text, content.rules["life_per_physique"]) == ("5d4", 3)


def test_an_edition_made_from_scratch_has_core_but_not_the_universes(shelf):
    shelf.add("fresh", 'kind = "ruleset"')
    assert shelf.load("core", "fresh").damage["lethal"].dice.text == "1d6"
    assert "does not support" in shelf.refusal("corsairs", "fresh")


def test_renames_redirect_the_packs_above_with_a_warning(shelf):
    shelf.add(
        "base",
        '[skills.sabre]\ncharacteristic = "physique"\n'
        '[renamed]\n"skills.blade" = "sword"\nskills.sword = "sabre"',
    )
    body = """extends = "base"
[patch.skills.sword]
tags = ["sword"]
[weapons.w]
skill = "blade"
damage = "lethal"
effect = "on roll if skill is sword and skill has sword: add 1"
"""
    assert [(p.severity, p.line) for p in shelf.check(body)] == [
        ("warning", 7),
        ("warning", 10),
        ("warning", 12),
    ]
    shelf.add("mine", body)
    content = shelf.load("mine")
    assert content.renamed == {"skills.blade": "sabre", "skills.sword": "sabre"}
    assert (content.weapons["w"].skill, content.skills["sabre"].tags) == ("sabre", ("sword",))
    assert "skill is sabre and skill has sword" in content.weapons["w"].effect.program.text


def test_translations_fall_back_reach_the_base_and_never_go_stale(shelf):
    french = '[skills]\nhelm.name = "Barre"\n[tables.plunder.rows]\n"6" = "Le coffre."'
    shelf.add(
        "mine", OVER + '[patch.skills.cutlass]\nname = "Rapier"', files={"locale/fr.toml": french}
    )
    content = shelf.load("mine")
    with use_language("fr"):
        names = [str(content.skills[id].name) for id in ("rigging", "parley", "helm", "cutlass")]
        assert names == ["Manœuvre du gréement", "Parley", "Barre", "Rapier"]
        assert str(content.tables["plunder"].rows[2].text) == "Le coffre."
        assert str(content.packs[2].name) == "Corsaires"


@pytest.mark.parametrize(
    ("french", "words"),
    [
        ('skills.helms.name = "x"', "Did you mean helm?"),
        ('skills.helm.nam = "x"', "Did you mean name?"),
        ('skills.helm.description = "x"', "matches nothing"),
        ('tables.plunder.rows."1-2" = "x"', "matches nothing"),
    ],
)
def test_a_translation_that_matches_nothing(shelf, french, words):
    problem = shelf.only_problem(OVER, files={"locale/fr.toml": "\n" + french})
    assert (problem.file[-14:], problem.line) == ("locale/fr.toml", 2)
    assert words in problem.explanation


def test_translatable_strings(examples):
    strings = translatable_strings(read_folder(examples / "corsairs"), "fr")
    by_key = {string.key: (string.original, string.translation) for string in strings}
    assert by_key["powers", "sea_legs", "name"] == ("Sea legs", "Pied marin")
    assert by_key["tables", "plunder", "rows", "6"] == ("The surgeon's chest.", None)
    assert sum(string.translation is not None for string in strings) == 4
