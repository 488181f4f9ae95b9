import pytest

from dplus import (
    ApplyCondition,
    Attack,
    Cast,
    Check,
    ClearCondition,
    DplusError,
    Fight,
    Give,
    Hurt,
    MoveCounter,
    Tactics,
    Use,
    use_language,
)
from tests.odds.writing import entry

BLAST = """once { let pain = 2d6; damage self 1 }
if target passes dodge vs medium { damage target pain / 2 } else { damage target pain }"""


@pytest.mark.parametrize("ruleset", ["v2", "classic"])
def test_one_damage_roll_then_a_save_for_each_target(scene, ruleset):
    table = scene(blast=BLAST, nimble="on roll if skill is dodge: add 1", ruleset=ruleset)
    table.seat("a", powers=("blast",)).seat("b").seat("c", powers=("nimble",))
    table.play(Use("a", "blast", ("b", "c")), 4, 3, 4, 4)
    assert table.lives() == [19, 13, 17]


def test_once_waits_for_the_first_target_who_does_not_resist(scene):
    effect = "once { let pain = 1d6 }\ndamage target pain"
    table = scene(entry("spells", "hex", school="fire", opposed_by="fire", effect=effect))
    table.seat("a").seat("b").seat("c").seat("d")
    table.play(Cast("a", "hex", ("b", "c", "d")), 5, 7, 2, 2, 3)
    assert table.lives() == [20, 20, 17, 17]


def test_beats_is_an_opposed_roll_that_only_a_win_passes(scene):
    table = scene(shove="if self beats target at blade against physique { gain notes }")
    table.seat("a", powers=("shove",)).seat("b")
    table.play(Use("a", "shove", "b"), 3, 5)
    table.play(Use("a", "shove", "b"), 3, 4)
    assert table.notes("a") == 1


def test_a_check_called_by_a_roll_does_not_call_itself(scene):
    table = scene(doubt="on roll if not self passes mental vs 5: add -2")
    assert table.seat("a", powers=("doubt",)).play(Check("a", "blade"), 6, 3).total == 6


def test_an_effect_attacks_for_real_and_pays_for_its_weapon(scene):
    gun = entry("weapons", "gun", skill="blade", damage="lethal", cost={"luck": 1})
    table = scene(gun, fan="attack target with gun; " * 3, reload="refill weapon")
    table.seat("a", powers=("fan", "reload"), weapons=("gun",)).seat("b")
    result = table.play(Use("a", "fan", "b"), 6, 2, 4, 6, 2, 3)
    assert table.lives() == [20, 13]
    assert "a cannot pay for an attack with gun." in [str(it.text) for it in result.steps]
    table.play(Use("a", "reload"))
    assert table.characters["a"].state.counters == ()


def test_require_refuses_the_whole_action_and_says_why(scene):
    effect = "require self.notes >= 10\nspend 10 notes; gain 10 notes to target"
    table = scene(entry("spells", "bribe", school="fire", cost={"notes": 1}, effect=effect))
    table.seat("a").seat("b").seat("c")
    with pytest.raises(DplusError, match=r"a: bribe is possible only if .*10") as refusal:
        table.play(Cast("a", "bribe", "b"))
    with use_language("fr"):
        assert "n’est possible que si" in str(refusal.value)
    table.play(MoveCounter("a", "notes", 15))
    with pytest.raises(DplusError, match="only if"):
        table.play(Cast("a", "bribe", ("b", "c")), 7)
    assert (table["a"]["will"], table.notes("a"), table.notes("b")) == (9, 15, 0)


def test_an_action_has_its_requirement_at_each_use(scene):
    action = entry("actions", "finish", requires="target has stunned", effect="damage target 9")
    table = scene(action).seat("a").seat("b")
    with pytest.raises(DplusError, match="only if the target"):
        table.play(Use("a", "finish", "b"))
    table.play(ApplyCondition("b", "stunned"))
    table.play(Use("a", "finish", "b"))
    assert table.lives() == [20, 11]


def test_a_row_drawn_for_someone_strikes_them(scene):
    fate = '[tables.fate.rows]\n"1-2" = { text = "x", effect = "damage self 2; damage target 1" }\n'
    table = scene(fate, gaze="draw fate for target").seat("a", powers=("gaze",)).seat("b")
    table.play(Use("a", "gaze", "b"), 1)
    assert table.lives() == [19, 18]


def test_gear_is_given_and_taken_within_what_there_is(scene):
    effect = "take weapon from target; give sword to self; take ring from target; give ring to self"
    table = scene(entry("items", "ring", grants={"life": 5}), rob=effect)
    table.seat("a", powers=("rob",)).seat("b", weapons=("bow", "sword"), items=("ring",))
    table.play(Use("a", "rob", "b"))
    table.play(Use("a", "rob", "b"))
    gear = [(it.weapons, it.items) for it in table.characters.values()]
    assert (gear, table.lives()) == ([(("sword",), ("ring", "ring")), ((), ())], [25, 20])


def test_a_shape_holds_while_its_condition_does_and_can_fell_as_it_ends(scene):
    grants = {"life": 6, "characteristics": {"physique": 12}, "skills": {"blade": 1}}
    table = scene(
        entry("conditions", "bear", grants={**grants, "weapons": ["bow"], "powers": ["claws"]}),
        claws="on hit if weapon is bow: add 10",
        cry="on down: gain notes",
    )
    table.seat("a", powers=("cry",)).seat("b").play(ApplyCondition("a", "bear"))
    assert table.play(Check("a", "blade"), 11).total == 14
    assert table.play(Attack("a", "b"), 11, 2, 1).damage == 11
    table.play(Hurt("a", 22))
    assert table.lives()[0] == 4
    table.play(ClearCondition("a", "bear"))
    assert (table["a"]["status"], table.notes("a")) == ("out", 1)
    assert table.characters["a"].weapons == ("sword",)


def test_effects_read_a_packs_own_fields_and_options(scene):
    table = scene(
        entry("fields", "weight", sections=["items", "weapons"], default=1),
        entry("items", "anvil", weight=30),
        entry("options", "extra", default=500),
        log="on hit: gain total(self.weight) + 1000 * weapon.weight + rules.extra notes",
    )
    table.seat("a", powers=("log",), items=("anvil", "anvil")).seat("b")
    table.play(Attack("a", "b"), 6, 2, 1)
    assert table.notes("a") == 61 + 1000 + 500


@pytest.fixture
def lucky(scene):
    table = scene(
        entry("powers", "fate", cost={"luck": 1}, effect="may on rolled: reroll"),
        entry("powers", "riposte", cost={"luck": 1}, effect="may on defended: attack target"),
        bless="on roll: add 1d4",
    )
    return table.seat("a", powers=("fate", "bless")).seat("b", powers=("riposte",))


def test_a_reaction_that_nobody_takes_is_offered_with_the_dice_so_far(lucky):
    result = lucky.play(Attack("a", "b"), 2, 1, 7)
    assert [(it.who, it.entry, it.faces) for it in result.offers] == [
        ("a", "fate", (2, 1, 7)),
        ("b", "riposte", (2, 1, 7)),
    ]
    assert not any(it.state.counters for it in lucky.characters.values())


def test_a_reroll_keeps_the_modifiers_and_is_paid_once(lucky):
    result = lucky.play(Check("a", "blade", 9, will=1, react="a=fate"), 2, 3, 1, 4, 6)
    assert (result.total, result.outcome, lucky["a"]["will"]) == (6 + 2 + 1, "success", 8)
    assert lucky.characters["a"].state.counters == (("luck", 1),)


def test_a_reaction_must_be_held_paid_for_and_called_for(lucky):
    with pytest.raises(DplusError, match="b does not have fate"):
        lucky.play(Check("b", "blade", 9, react="b=fate"), 2)
    with pytest.raises(DplusError, match="WHO=ENTRY"):
        lucky.play(Check("b", "blade", 9, react="fate"), 2)
    result = lucky.play(Attack("a", "b", react="b=riposte"), 7, 1, 2, 3)
    assert str(result.steps[-1].text) == "b had no occasion for riposte."
    lucky.play(MoveCounter("b", "luck", -2))
    with pytest.raises(DplusError, match="riposte takes 1 of luck, and b has 0"):
        lucky.play(Attack("a", "b", react="b=riposte"), 2, 1, 7)


def test_one_who_cannot_act_cannot_react(lucky):
    lucky.play(ApplyCondition("b", "stunned"))
    assert [it.who for it in lucky.play(Attack("a", "b"), 2, 1, 7).offers] == ["a"]


def test_a_reaction_can_wait_for_its_second_occasion(scene):
    table = scene(twice="attack target; attack target", sting="may on defended: gain margin notes")
    table.seat("a", powers=("twice",)).seat("b", powers=("sting",))
    table.play(Use("a", "twice", "b", react="b=sting:2"), 2, 3, 2, 5)
    assert table.notes("b") == 3


@pytest.mark.parametrize(("react", "faces", "life"), [("always", (7, 2, 5), 15), ("never", (), 20)])
def test_tactics_decide_in_a_whole_fight(scene, react, faces, life):
    table = scene(riposte="may on defended: attack target").seat("a").seat("b", powers=("riposte",))
    fight = Fight("a", "b", rounds=1, their_tactics=Tactics(react=react))
    table.play(fight, 5, 5, 2, 2, 2, 7, *faces, 2, 5)
    assert table.lives() == [life, 20]


@pytest.mark.parametrize("side", [0, 1], ids=["outside a fight", "in a fight"])
def test_what_acts_on_a_group_alone_is_not_repeated_for_each_target(scene, side):
    table = scene(nova="damage self 1; damage enemies 2", arc="damage target 3; damage enemies 1")
    table.seat("a", side, powers=("nova", "arc")).seat("b", 2 * side).seat("c", 2 * side)
    table.play(Use("a", "nova", ("b", "c")))
    assert table.lives() == [19, 18, 18]
    table.play(Use("a", "arc", ("b", "c")))
    assert table.lives() == [19, 18 - 3 - 2, 18 - 3 - 2]


def test_an_empty_group_says_who_would_be_in_it(scene):
    table = scene(nova="damage enemies 2").seat("a", powers=("nova",))
    [warning] = [it for it in table.play(Use("a", "nova")).steps if it.kind == "warning"]
    assert "the enemies are the targets that you name" in str(warning.text)


def test_a_plain_ban_is_refused_in_plain_words(scene):
    table = scene(oath="on roll if roll is attack: require false")
    with pytest.raises(DplusError, match="a: oath does not allow this"):
        table.seat("a", powers=("oath",)).seat("b").play(Attack("a", "b"))


def test_a_rule_for_everyone_that_adds_nothing_is_left_out_of_the_roll(scene):
    table = scene(entry("counters", "tired", effect="on roll: add -self.tired")).seat("a")

    def parts():
        steps = table.play(Check("a", "blade"), 5).steps
        return [it.value for step in steps for it in step.parts]

    assert parts() == [5, 2]
    table.play(MoveCounter("a", "tired", 1))
    assert parts() == [5, 2, -1]


def test_a_granted_weapon_is_not_said_to_be_missing(scene):
    claws = entry("traits", "armed", grants={"weapons": ["bow"]})
    table = scene(claws, disarm="take weapon from target").seat("a", powers=("disarm",))
    result = table.seat("b", weapons=(), traits=("armed",)).play(Use("a", "disarm", "b"))
    assert str(result.steps[-1].text) == "bow is only granted to b, who cannot part with it."


def test_weapon_is_no_id_to_give(scene):
    with pytest.raises(DplusError, match="name the weapon by its id"):
        scene(snatch="give weapon to self")


def test_the_gm_is_told_why_two_of_a_weapon_cannot_be_given(scene):
    with pytest.raises(DplusError, match="Nobody carries two of one weapon"):
        scene().seat("a").play(Give("a", "bow", count=2))


@pytest.mark.parametrize("verb", ["clear hex from target", "clear hex from enemies", "release hex"])
def test_a_tag_stands_for_each_condition_that_has_it(scene, verb):
    weak = entry("conditions", "weak", tags=["hex"], effect="on end: gain notes")
    curse = "apply weak to target; apply slow to target; apply stunned to target"
    table = scene(weak, entry("conditions", "slow", tags=["hex"]), curse=curse, lift=verb)
    table.seat("a", 1, powers=("curse", "lift")).seat("b", 2).play(Use("a", "curse", "b"))
    table.play(Use("a", "lift", "b"))
    assert (table.bears("b"), table.notes("b")) == (["stunned"], 1)


def test_a_condition_s_id_wins_over_a_tag(scene):
    curse = "apply slow to target; apply stunned to target; clear stunned from target"
    table = scene(entry("conditions", "slow", tags=["stunned"]), curse=curse)
    table.seat("a", powers=("curse",)).seat("b").play(Use("a", "curse", "b"))
    assert table.bears("b") == ["slow"]


def test_gear_that_is_given_anew_has_all_its_uses(scene):
    wand = entry("items", "wand", uses=2, effect="gain notes")
    table = scene(wand, drop="take wand from self", find="give wand to self")
    table.seat("a", powers=("drop", "find"), items=("wand",))
    for what, left in (("wand", 1), ("find", 1), ("drop", 1), ("drop", 1), ("find", 2)):
        table.play(Use("a", what))
        assert dict(table.characters["a"].state.counters).get("wand", 2) == left


def test_a_refusal_from_a_roll_names_what_hinders_it(scene):
    table = scene(entry("powers", "vow", effect="on roll: require self.notes >= 1"))
    table.seat("a", powers=["vow"]).seat("b")
    with pytest.raises(DplusError, match="a: vow allows this only if"):
        table.play(Attack("a", "b"))
