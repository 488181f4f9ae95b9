import pytest

from dplus import Attack, DplusError, Fight

SABRE = {"skills": {"cutlass": 2, "dodge": 2}, "weapons": ("cutlass",)}


@pytest.fixture
def pair(table):
    return table().seat("Ann", **SABRE).seat("Bo", **SABRE)


def test_v24_v25_only_a_win_beats_a_dodge(pair):
    assert pair.perform(Attack("Ann", "Bo"), [4, 4]).hit is False
    result = pair.perform(Attack("Ann", "Bo"), [5, 4, 3])
    assert (result.hit, result.damage, pair["Bo"]["life"]) == (True, 3, 2)


def test_v24_an_equivalent_skill_defends_on_the_physique_die(pair):
    pair.seat("Cy", 12, skills={"helm": 4})
    assert pair.perform(Attack("Ann", "Cy", defend="helm"), [7, 11]).hit is False


def test_v25_undefended_is_a_check_against_seven(pair):
    assert pair.perform(Attack("Ann", "Bo", undefended=True), [4]).hit is False
    assert pair.perform(Attack("Ann", "Bo", undefended=True), [5, 1]).hit is True


def test_v24_the_fallen_cannot_defend(pair):
    pair.seat("Cy", lost=5, **SABRE)
    assert pair.perform(Attack("Ann", "Cy"), [5, 1]).hit is True


def test_rulings_for_a_reactor_who_makes_no_roll_are_refused(pair):
    with pytest.raises(DplusError, match="makes no roll"):
        pair.perform(Attack("Ann", "Bo", undefended=True, their_will=1), [5, 1])


def test_several_targets_face_one_roll(pair):
    pair.seat("Cy", **SABRE).seat("Di", **SABRE)
    result = pair.perform(Attack("Ann", ("Bo", "Cy", "Di")), [5, 2, 6, 3, 4, 1])
    assert [(it.name, it.damage) for it in result.targets] == [("Bo", 4), ("Cy", 0), ("Di", 1)]
    assert (result.hit, result.damage) == (True, 5)


@pytest.mark.parametrize(
    ("weapon", "magnitude", "faces", "too_high"),
    [
        ("fists", None, [2], 3),
        ("belaying_pin", None, [4], 5),
        ("cutlass", None, [6], 7),
        ("powder_keg", None, [6, 5], 7),
        ("powder_keg", 3, [6, 5, 4], 7),
    ],
)
def test_v28_damage_dice(pair, weapon, magnitude, faces, too_high):
    blow = Attack("Ann", "Bo", weapon=weapon, magnitude=magnitude, undefended=True, modifier=5)
    assert pair.perform(blow, [5, *faces]).damage == sum(faces)
    with pytest.raises(DplusError, match="cannot show"):
        pair.perform(blow, [5, too_high])


def test_without_a_weapon_one_uses_fists(pair):
    pair.seat("Cy", skills={"brawl": 6})
    with pytest.raises(DplusError, match="is a D2"):
        pair.perform(Attack("Cy", "Bo", undefended=True), [5])


def test_v29_life_stops_at_zero_and_criticals_change_no_damage(pair):
    assert pair.perform(Attack("Ann", "Bo"), [8, 6, 4, 6]).damage == 6
    assert (pair["Bo"]["life"], pair["Bo"]["status"]) == (0, "out")
    with pytest.raises(DplusError, match="Bo is out of action"):
        pair.perform(Attack("Bo", "Ann"), [5, 4, 3])


def test_v21_v22_one_attack_each_a_round_highest_initiative_first(pair):
    # Ann 3+2, Bo 4+2. Bo misses, Ann deals 2; then Bo deals 5.
    result = pair.perform(Fight("Ann", "Bo"), [3, 2, 4, 2, 2, 5, 6, 3, 2, 7, 2, 5])
    assert (result.ending, result.rounds, result.fallen) == ("second", 2, ("Ann",))
    assert pair["Bo"]["life"] == 3


def test_v23_simultaneous_fighters_can_both_fall(pair):
    # No criticals on initiative: the 1s and highest faces ask for no further die.
    result = pair.perform(Fight("Ann", "Bo"), [1, 6, 6, 1, 7, 2, 5, 7, 2, 6])
    assert (result.ending, result.fallen) == ("both_down", ("Ann", "Bo"))


def test_v23_initiative_each_round_is_an_option(table):
    pair = table(initiative_each_round=True).seat("Ann", **SABRE).seat("Bo", **SABRE)
    two_misses = [2, 5, 2, 5]
    result = pair.perform(Fight("Ann", "Bo"), [5, 5, 2, 2, *two_misses, 2, 2, 5, 5, 7, 2, 5])
    assert result.ending == "second"


def test_v33_a_flat_bonus_counts_on_initiative(pair):
    pair.seat("Cy", bonuses={"mental": 1}, **SABRE)
    assert pair.perform(Fight("Ann", "Cy"), [3, 3, 3, 3, 7, 2, 5]).ending == "second"


def dodge_dice(result):
    rolls = (step for step in result.steps if "Bo rolls Dodge" in str(step.text))
    return [step.parts[0].dice[0].sides for step in rolls]


def mob_against_bo(table, size, **bo):
    crew = table().seat("Bo", life=1000, **bo)
    for number in range(size):
        crew.seat(f"N{number}", life=1000, bonuses={"mental": 20 * number})
    return crew, [f"N{number}" for number in range(size)]


def test_v26_v27_dodges_shrink_to_d2_and_come_back_next_round(table):
    crew, mob = mob_against_bo(table, 6, skills={"dodge": 2})
    result = crew.perform(Fight("Bo", mob, rounds=2))
    assert dodge_dice(result) == [8, 6, 4, 2, 2, 2] * 2
    assert result.ending == "unfinished"


def test_v27_steps_are_summed_before_the_ends_of_the_ladder_apply(table):
    toml = '[powers.giant]\ntier = 1\neffect = "on roll: step 3"'
    crew = (
        table(toml=toml)
        .seat("Ann", **SABRE)
        .seat("Bo", 4, powers=("giant",), conditions=("shaken",))
    )
    # D4, one step down without the skill, one for the condition, and three up.
    assert dodge_dice(crew.perform(Attack("Ann", "Bo"))) == [6]


def test_v23_simultaneous_attackers_meet_the_same_dodge(table):
    crew = table().seat("Ann", **SABRE).seat("Cy", **SABRE).seat("Bo", **SABRE)
    result = crew.perform(Fight(("Ann", "Cy"), "Bo"), [5, 5, 5, 5, 2, 2, 7, 2, 3, 7, 2, 3])
    assert (dodge_dice(result), result.ending, crew["Bo"]["life"]) == ([8, 8], "first", 0)


def test_dodges_do_not_shrink_outside_a_fight(pair):
    assert [dodge_dice(pair.perform(Attack("Ann", "Bo"), [2, 5])) for _ in "12"] == [[8], [8]]
