import pytest

from dplus import Cast, Check, DplusError, Oppose, Use


@pytest.fixture
def crew(table):
    skills = {"cutlass": 4, "tidecalling": 2}
    return (
        table()
        .seat("Ann", 8, skills=skills, powers=("eel_body",), will=5)
        .seat("Bo", 8, skills={"cutlass": 2})
    )


@pytest.mark.parametrize(
    ("vs", "difficulty"),
    [("easy", 5), ("medium", 7), ("hard", 10), ("very_hard", 12), ("Très difficile", 12)],
)
def test_v9_success_is_reaching_the_difficulty(crew, vs, difficulty):
    reach = Check("Ann", "cutlass", vs, modifier=difficulty - 7)
    assert crew.perform(reach, [3]).outcome == "success"
    assert crew.perform(reach, [2]).outcome == "failure"


def test_v10_without_the_skill_the_die_is_smaller(crew):
    assert crew.perform(Check("Ann", "rigging", 5), [5]).total == 5
    with pytest.raises(DplusError, match="D6, which cannot show 7"):
        crew.perform(Check("Ann", "rigging", 5), [7])


def test_a_characteristic_alone_rolls_its_full_die(crew):
    assert crew.perform(Check("Ann", "physique", 7), [7]).outcome == "success"


def test_the_gm_chooses_the_characteristic(crew):
    with pytest.raises(DplusError, match="D6, which cannot show 7"):
        crew.perform(Check("Ann", "cutlass", 5, characteristic="social"), [7])


@pytest.mark.parametrize(("dice", "outcome"), [([1, 8], "failure"), ([1, 1], "critical_failure")])
def test_v11_a_natural_one_always_fails(crew, dice, outcome):
    assert crew.perform(Check("Ann", "cutlass", 2), dice).outcome == outcome


@pytest.mark.parametrize(("dice", "outcome"), [([8, 6], "brilliant"), ([8, 5], "failure")])
def test_v12_a_confirmed_highest_face_beats_any_difficulty(crew, dice, outcome):
    result = crew.perform(Check("Ann", "cutlass", 30), dice)
    assert (result.outcome, result.margin) == (outcome, 0)


def test_v13_confirmations_add_nothing_and_follow_the_die_really_rolled(crew):
    result = crew.perform(Check("Ann", "rigging", 30), [6, 6])
    assert (result.outcome, result.total) == ("brilliant", 6)


def test_v14_one_will_keeps_the_better_of_two_dice(crew):
    assert crew.perform(Check("Ann", "cutlass", 7, will=1), [2, 5]).total == 9
    assert crew["Ann"]["will"] == 4


def test_v15_only_the_kept_die_counts_and_one_die_confirms(crew):
    lucky = Check("Ann", "cutlass", 7, will=1)
    assert crew.perform(lucky, [1, 3]).outcome == "success"
    assert crew.perform(lucky, [1, 1, 1]).outcome == "critical_failure"
    assert crew.perform(lucky, [8, 8, 6]).outcome == "brilliant"


@pytest.mark.parametrize("will", [2, -1])
def test_v15_one_point_a_roll(crew, will):
    with pytest.raises(DplusError, match="V15"):
        crew.perform(Check("Ann", "cutlass", 7, will=will), [3, 3])


def test_will_that_is_not_there_cannot_be_spent(table):
    with pytest.raises(DplusError, match="needs 1 VOL, and has 0"):
        table().seat("Ann", spent=5).perform(Check("Ann", "physique", 7, will=1), [3, 3])


@pytest.mark.parametrize(
    ("dice", "modifier", "winner"),
    [
        pytest.param([4, 5], 0, "actor", id="v16 higher wins"),
        pytest.param([2, 5], 0, "reactor", id="v16 lower loses"),
        pytest.param([3, 5], 0, "tie", id="v16 a tie is a status quo"),
        pytest.param([1, 4, 2], 9, "reactor", id="v17 a natural 1 loses to anything"),
        pytest.param([1, 1, 1, 5], 0, "tie", id="v17 two natural 1s tie"),
        pytest.param([7, 8, 6], 9, "reactor", id="v17 brilliant beats any total"),
        pytest.param([8, 6, 8, 6], 0, "actor", id="v17 between two brilliants totals decide"),
        pytest.param([8, 6, 8, 6], -2, "tie", id="v17 equal brilliants tie"),
    ],
)
def test_opposed_rolls(crew, dice, modifier, winner):
    opposed = Oppose("Ann", "cutlass", "Bo", "cutlass", modifier=modifier)
    assert crew.perform(opposed, dice).winner == winner


def test_the_reactor_has_rulings_too(crew):
    opposed = Oppose("Ann", "cutlass", "Bo", "cutlass", their_will=1, their_modifier=1)
    result = crew.perform(opposed, [4, 2, 6])
    assert (result.winner, result.their_total, crew["Bo"]["will"]) == ("reactor", 9, 4)


def test_v18_a_spell_is_a_roll_of_its_school_and_costs_its_tier(crew):
    result = crew.perform(Cast("Ann", "drowning_word", "Bo"), [5, 3])
    assert (result.outcome, crew["Ann"]["will"], crew["Bo"]["life"]) == ("success", 3, 2)
    assert crew["Bo"]["conditions"] == {}


def test_a_spell_reads_its_margin(crew):
    crew.perform(Cast("Ann", "drowning_word", "Bo", modifier=3), [5, 1])
    assert crew["Bo"]["conditions"] == {"shaken": {"left": 2, "unit": "rounds"}}


def test_v19_the_cost_is_paid_on_a_failure_on_top_of_will_spent(crew):
    result = crew.perform(Cast("Ann", "drowning_word", "Bo", will=1), [2, 3])
    assert (result.outcome, crew["Ann"]["will"], crew["Bo"]["life"]) == ("failure", 2, 5)


def test_v19_no_casting_without_the_school_or_the_will(crew):
    with pytest.raises(DplusError, match="does not know Tidecalling"):
        crew.perform(Cast("Bo", "drowning_word"), [5])
    crew.seat("Cy", skills={"tidecalling": 2}, spent=3)
    with pytest.raises(DplusError, match="needs 1 VOL, and has 0"):
        crew.perform(Cast("Cy", "drowning_word", will=1), [5, 5])
    assert crew["Cy"]["will"] == 2


def test_v19_an_improvised_spell(crew):
    result = crew.perform(Cast("Ann", "tidecalling", tier=3, vs="medium"), [5])
    assert (result.outcome, crew["Ann"]["will"]) == ("success", 2)
    with pytest.raises(DplusError, match="give its tier and its difficulty"):
        crew.perform(Cast("Ann", "tidecalling", vs=7), [5])


def test_a_resisted_spell_needs_a_win_against_each_target(table):
    toml = '[spells.hex]\nschool = "tidecalling"\ntier = 1\nopposed_by = "helm"\n'
    toml += 'effect = "damage target margin"'
    crew = table(toml=toml).seat("Ann", skills={"tidecalling": 2})
    crew.seat("Bo", skills={"helm": 2}).seat("Cy", skills={"helm": 2})
    result = crew.perform(Cast("Ann", "hex", ("Bo", "Cy")), [5, 5, 2])
    assert [target.outcome for target in result.targets] == ["failure", "success"]
    assert (crew["Bo"]["life"], crew["Cy"]["life"], crew["Ann"]["will"]) == (5, 2, 4)


def test_a_caster_may_be_their_own_target(table):
    crew = table().seat("Ann", skills={"tidecalling": 2}, lost=3)
    crew.perform(Cast("Ann", "salt_mending", "ann"), [4, 2])
    assert crew["Ann"]["life"] == 4


def test_v20_a_power_takes_no_roll_and_no_will(crew):
    assert crew.perform(Use("Ann", "Eel's body"), []).used == "eel_body"
    assert crew["Ann"]["will"] == 5
    with pytest.raises(DplusError, match="Bo does not have"):
        crew.perform(Use("Bo", "eel_body"), [])


def test_v33_a_flat_bonus_counts_on_its_characteristic_only(table):
    crew = table().seat("Ann", bonuses={"physique": 1})
    assert crew.perform(Check("Ann", "physique", 7), [4]).total == 5
    assert crew.perform(Check("Ann", "mental", 7), [4]).total == 4


@pytest.mark.parametrize(
    ("dice", "told"),
    [([1, 4, 1, 4], "A tie, whatever the totals"), ([1, 4, 2], "Bo wins, whatever the totals")],
)
def test_a_verdict_that_the_totals_do_not_explain_says_so(crew, dice, told):
    result = crew.perform(Oppose("Ann", "cutlass", "Bo", "cutlass"), dice)
    assert str(result.steps[-1].text) == told
