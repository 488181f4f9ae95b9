import pytest

from dplus import Attack, Cast, Check, DplusError, Fight, Oppose

SABRE = {"skills": {"cutlass": 3, "dodge": 3}, "weapons": ("cutlass",)}


@pytest.fixture
def pair(table):
    return table("classic").seat("Ann", **SABRE).seat("Bo", **SABRE)


def test_c8_no_criticals_and_a_missing_skill_keeps_the_full_die(pair):
    assert pair.perform(Check("Ann", "cutlass", 4), [1]).outcome == "success"
    result = pair.perform(Check("Ann", "rigging", 9), [8])
    assert (result.outcome, result.total) == ("failure", 8)


def test_c9_the_tie_goes_to_the_one_who_reacts(pair):
    assert pair.perform(Oppose("Ann", "cutlass", "Bo", "cutlass"), [4, 4]).winner == "reactor"
    assert pair.perform(Oppose("Ann", "cutlass", "Bo", "cutlass"), [5, 4]).winner == "actor"


@pytest.mark.parametrize(
    ("life", "penalty"), [(32, 0), (25, 0), (24, 1), (17, 1), (16, 2), (9, 2), (8, 3), (1, 3)]
)
def test_c10_the_wound_ladder_of_32_pv(table, life, penalty):
    crew = table("classic").seat("Ann", 8, lost=32 - life)
    assert crew["Ann"]["max_life"] == 32
    assert crew.perform(Check("Ann", "physique", 5), [5]).total == 5 - penalty


def test_c11_wounds_weigh_on_attack_and_defence_but_not_on_damage(pair):
    pair.seat("Cy", lost=16, **SABRE)
    assert pair.perform(Attack("Cy", "Ann"), [6, 4]).hit is False
    assert pair.perform(Attack("Ann", "Cy"), [3, 4, 1, 1, 1]).hit is True
    assert pair.perform(Attack("Cy", "Ann"), [7, 4, 2, 2, 2]).damage == 6


def test_c11_the_penalty_eases_with_healing(pair):
    pair.seat("Cy", lost=8, skills={"tidecalling": 3})
    assert pair.perform(Cast("Cy", "salt_mending", "Cy"), [3, 1, 1]).total == 5
    assert pair.perform(Check("Cy", "physique", 5), [5]).total == 5


@pytest.mark.parametrize(
    ("every_roll", "ending", "life"), [(False, "first", -2), (True, "second", 1)]
)
def test_c11_as_an_option_wounds_slow_initiative(table, every_roll, ending, life):
    crew = table("classic", wounds_on_every_roll=every_roll)
    crew.seat("Ann", lost=31, **SABRE).seat("Bo", life=1, **SABRE)
    assert crew.perform(Fight("Ann", "Bo"), [4, 4, 3, 3, 8, 1, 1, 1, 1]).ending == ending
    assert crew["Bo"]["life"] == life


def test_c11_as_an_option_wounds_lower_damage(table):
    crew = table("classic", wounds_on_every_roll=True).seat("Ann", lost=16, **SABRE).seat("Bo")
    assert crew.perform(Attack("Ann", "Bo"), [8, 1, 2, 2, 2]).damage == 4


@pytest.mark.parametrize(
    ("last_die", "life", "status"), [(1, 1, "ok"), (2, 0, "dying"), (3, -1, "dead")]
)
def test_c12_dying_at_zero_and_dead_below(pair, last_die, life, status):
    pair.seat("Cy", lost=28)
    pair.perform(Attack("Ann", "Cy"), [8, 1, 1, 1, last_die])
    assert (pair["Cy"]["life"], pair["Cy"]["status"]) == (life, status)


def test_c12_the_dying_cannot_act_and_any_healing_ends_it(pair):
    pair.seat("Cy", lost=32).seat("Di", lost=33).seat("Ed", skills={"tidecalling": 3})
    with pytest.raises(DplusError, match="Cy is dying"):
        pair.perform(Check("Cy", "physique", 5), [5])
    pair.perform(Cast("Ed", "salt_mending", ("Cy", "Di")), [5, 1, 1, 4, 4])
    assert (pair["Cy"]["status"], pair["Di"]["status"]) == ("ok", "dead")


@pytest.mark.parametrize(("above", "life"), [(0, 32), (3, 35)])
def test_c6_life_passes_its_maximum_only_if_the_universe_says_so(table, above, life):
    crew = table("classic", life_above_maximum=above).seat("Ed", lost=1, skills={"tidecalling": 3})
    crew.perform(Cast("Ed", "salt_mending", "Ed"), [5, 4, 4])
    assert crew["Ed"]["life"] == life


def test_c13_each_two_will_give_one(pair):
    assert pair.perform(Check("Ann", "cutlass", 5, will=8), [2]).total == 2 + 3 + 4
    assert pair["Ann"]["will"] == 12 - 8
    with pytest.raises(DplusError, match=r"2 at a time.*C13"):
        pair.perform(Check("Ann", "cutlass", 5, will=3), [2])


def test_c13_the_gm_may_set_a_limit(table):
    with pytest.raises(DplusError, match="at most 6 PM"):
        table("classic", will_limit=6).seat("Ann").perform(Check("Ann", "mental", 5, will=8), [2])


def test_c16_defences_never_shrink_and_undefended_is_seven(pair):
    pair.seat("Cy", **SABRE)
    # Bo dodges with an 8 twice in one round, then misses.
    result = pair.perform(
        Fight(("Ann", "Cy"), "Bo", rounds=1), [8, 6, 7, 5, 1, 1, 2, 8, 2, 8, 1, 1]
    )
    assert result.ending == "unfinished"
    assert pair.perform(Attack("Ann", "Bo", undefended=True), [3]).hit is False
    assert pair.perform(Attack("Ann", "Bo", undefended=True), [4, 1, 1, 1]).hit is True


@pytest.mark.parametrize(
    ("weapon", "faces"),
    [("fists", [4]), ("belaying_pin", [4] * 2), ("cutlass", [6] * 3), ("powder_keg", [6] * 6)],
)
def test_c17_damage_dice(pair, weapon, faces):
    blow = Attack("Ann", "Bo", weapon=weapon, undefended=True)
    assert pair.perform(blow, [8, *faces]).damage == sum(faces)


def test_c18_a_spell_costs_three_will_a_tier(pair):
    pair.seat("Ed", skills={"tidecalling": 1})
    assert pair.perform(Cast("Ed", "drowning_word", "Bo"), [2]).outcome == "failure"
    assert pair["Ed"]["will"] == 12 - 6
