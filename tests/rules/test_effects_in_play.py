import pytest

from dplus import Attack, Cast, Check, DplusError, Draw, Fight, Use

SABRE = {"skills": {"cutlass": 2, "dodge": 2}, "weapons": ("cutlass",)}
MISS = [2, 5]


def power(effect, id="gift"):
    return f'[powers.{id}]\ntier = 1\neffect = """\n{effect}\n"""\n'


def gifted(table, effect, more=""):
    crew = table(toml=power(effect) + more)
    return crew.seat("Ann", powers=("gift",), **SABRE).seat("Bo", **SABRE)


def test_each_modifier_names_its_file_and_line(table, examples):
    result = table().perform(Attack("deckhand", "marine"), [7, 2, 5])
    coat = next(step for step in result.steps if step.kind == "damage").parts[-1]
    lines = (examples / "corsairs" / coat.source.file).read_text("utf-8").splitlines()
    assert (result.damage, coat.value, str(coat.label)) == (4, -1, "Buff coat")
    assert "on hurt" in lines[coat.source.line - 1]


@pytest.mark.parametrize(
    "effect", ["on roll: add 1d4", "on roll: add 1d4; step 0", "on roll if 1d4 == 3: add 3"]
)
def test_an_effects_dice_come_after_the_roll_that_they_change(table, effect):
    # Ann's 8 and its confirmation, the effect's 3, then Bo's dodge and the damage.
    result = gifted(table, effect).perform(Attack("Ann", "Bo", their_modifier=3), [8, 5, 3, 7, 1])
    assert result.hit


def test_every_die_rolled_is_shown(table):
    crew = gifted(table, "on roll if 1d20 == 20: add 1\non hit: let a = 1d12; heal self a")
    result = crew.perform(Attack("Ann", "Bo"), [8, 5, 19, 3, 4, 11])
    shown = [die.face for step in result.steps for part in step.parts for die in part.dice]
    assert sorted(shown) == [3, 4, 5, 8, 11, 19]


def test_an_effect_reads_the_life_left(table):
    crew = table().seat("Ann", lost=2, powers=("last_stand",), **SABRE)
    crew.seat("Bo", lost=3, powers=("last_stand",), **SABRE)
    assert [crew.perform(Check(who, "cutlass", 7), [4]).total for who in ("Ann", "Bo")] == [6, 8]


def test_damage_is_dice_then_hit_then_hurt_and_never_below_zero(table):
    crew = gifted(table, "on hit: add 3", power("on hurt: add -(damage / 2) - 3", "tough"))
    crew.seat("Cy", powers=("tough",), life=50)
    assert crew.perform(Attack("Ann", "Cy", undefended=True), [7, 6]).damage == 9 - 4 - 3
    assert crew.perform(Attack("Ann", "Cy", undefended=True), [7, 1]).damage == 0
    assert crew["Cy"]["life"] == 48


def test_weapon_spell_and_table_damage_take_one_path(table):
    toml = '[tables.trap]\nroll = "1d2"\nrows."1-2" = { text = "Snap.", effect = "damage self 3" }'
    crew = table(toml=toml).seat(
        "Ann", skills={"cutlass": 2, "tidecalling": 2}, weapons=("cutlass",)
    )
    crew.seat("Bo", items=("buff_coat",), life=20)
    crew.perform(Attack("Ann", "Bo", undefended=True), [7, 3])
    crew.perform(Cast("Ann", "drowning_word", "Bo"), [5, 3])
    crew.perform(Draw("trap", "Bo"), [1])
    assert crew["Bo"]["life"] == 20 - 3 * 2


def test_a_weapons_tags_tag_its_damage(table):
    blast = Attack("deckhand", "marine", weapon="powder_keg", undefended=True, modifier=5)
    assert table().perform(blast, [5, 1, 1]).damage == 2


def test_a_weapons_effect_holds_only_while_it_is_used(table):
    toml = '[weapons.rapier]\nskill = "cutlass"\ndamage = "lethal"\neffect = "on roll: add 2"'
    crew = (
        table(toml=toml)
        .seat("Ann", skills={"cutlass": 2}, weapons=("rapier", "cutlass"))
        .seat("Bo")
    )
    assert crew.perform(Attack("Ann", "Bo", undefended=True), [3, 1]).hit
    assert not crew.perform(Attack("Ann", "Bo", undefended=True, weapon="cutlass"), [3]).hit
    assert crew.perform(Check("Ann", "physique", 5), [3]).total == 3


def test_ammunition_runs_out(table):
    toml = """
    [counters.shot]
    start = 1
    [weapons.pistol]
    skill = "cutlass"
    damage = "lethal"
    cost = { shot = 1 }
    """
    crew = (
        table(toml=toml).seat("Ann", skills={"cutlass": 2}, weapons=("pistol",)).seat("Bo", **SABRE)
    )
    crew.perform(Attack("Ann", "Bo"), MISS)
    with pytest.raises(DplusError, match="Ann has 0"):
        crew.perform(Attack("Ann", "Bo"), MISS)
    result = crew.perform(Fight("Ann", "Bo", rounds=1), [5, 5, 2, 2, *MISS, *MISS])
    assert "Ann attacks Bo (Fists)." in [str(step.text) for step in result.steps]


def test_an_item_is_used_up_one_at_a_time(table):
    toml = '[items.rum]\nused_up = true\neffect = "heal self 1"'
    crew = table(toml=toml).seat("Ann", lost=3, items=("rum", "rum"))
    crew.perform(Use("Ann", "rum"), [])
    assert (crew["Ann"]["life"], crew["Ann"]["items"]) == (3, ["rum"])


def test_a_row_runs_its_effect_and_a_modifier_stops_at_the_last_row(table):
    crew = table().seat("Ann", lost=3)
    result = crew.perform(Draw("plunder", "Ann", modifier=9), [1, 2])
    assert (result.row, crew["Ann"]["life"]) == ("6", 4)


BLEEDING = '[conditions.bleeding]\neffect = "on turn end: damage self 1"\n'


@pytest.mark.parametrize(
    ("initiative", "rounds", "wounds"),
    [
        pytest.param([5, 5, 2, 2], 2, 2, id="before the bearer's turn"),
        pytest.param([2, 2, 5, 5], 3, 2, id="after the bearer's turn"),
        pytest.param([3, 3, 3, 3], 3, 3, id="in a shared step, whose end it also sees"),
    ],
)
def test_two_rounds_are_two_turns_of_the_bearer(table, initiative, rounds, wounds):
    effect = "on roll if roll is attack and self.once > 0: "
    effect += "spend once; apply bleeding to target for 2 rounds"
    crew = gifted(table, effect, BLEEDING + "[counters.once]\nstart = 1")
    result = crew.perform(Fight("Ann", "Bo", rounds=5), initiative + MISS * 10)
    assert crew["Bo"]["life"] == 5 - wounds
    texts = [str(step.text) for step in result.steps]
    end = texts.index("Bo: Bleeding ends")
    assert texts.index(f"Round {rounds}") < end < texts.index(f"Round {rounds + 1}")


def test_applying_again_keeps_the_longer_duration(table):
    crew = gifted(table, "apply shaken to self for 3 rounds; apply shaken to self for 1 round")
    crew.perform(Use("Ann", "gift"), [])
    assert crew["Ann"]["conditions"] == {"shaken": {"left": 3, "unit": "rounds"}}


def test_a_condition_can_prevent_action_and_defence(table):
    crew = table(toml='[conditions.bound]\nprevents = ["action", "defence"]')
    crew.seat("Ann", **SABRE).seat("Bo", conditions=("bound",), **SABRE)
    with pytest.raises(DplusError, match="Bo cannot act: Bound"):
        crew.perform(Attack("Bo", "Ann"), MISS)
    assert crew.perform(Fight("Ann", "Bo"), [2, 2, 5, 5, 5, 5]).ending == "first"


def test_effects_that_set_each_other_off_hit_the_budget_and_change_nothing(table):
    crew = gifted(table, "on hurt: drain self 1; damage target 1")
    crew.seat("Cy", powers=("gift",), **SABRE)
    before = dict(crew.characters)
    with pytest.raises(DplusError, match=r"Gift \(extra/pack.toml:\d+\).*limit of 64"):
        crew.perform(Attack("Ann", "Cy"), [7, 2, 3])
    assert crew.characters == before


def test_a_wide_chain_hits_the_step_budget(table):
    rows = "".join(
        f'[tables.t{n}]\nroll = "1d2"\nrows."1-2" = {{ text = "x", effect = "{effect}" }}\n'
        for n, effect in enumerate([*(f"draw t{n + 1}; " * 12 for n in range(4)), "heal self 1"])
    )
    with pytest.raises(DplusError, match="limit of 10000 steps"):
        table(toml=rows).seat("Ann").perform(Draw("t0", "Ann"))


@pytest.mark.parametrize(
    ("faces", "complaint"),
    [([7, 2], "Too few"), ([7, 2, 5, 1], "Too many"), ([9, 2, 5], "cannot show 9")],
)
def test_wrong_faces_change_nothing(table, faces, complaint):
    crew = table().seat("Ann", **SABRE).seat("Bo", **SABRE)
    with pytest.raises(DplusError, match=complaint):
        crew.perform(Attack("Ann", "Bo"), faces)
    assert crew["Bo"]["life"] == 5


@pytest.mark.parametrize(
    "typed", ["rigging", "RIGGING", "manoeuvre du greement", "Manœuvre du gréement"]
)
def test_an_id_may_be_typed_as_its_name(table, typed):
    assert table().perform(Check("Deckhand", typed, 7), [3]).total == 7


def test_npcs_come_in_numbers_and_twice_named_is_two(table):
    crew = table()
    crew.perform(Fight("2 marines", ("deckhand", "deckhand"), rounds=1))
    assert list(crew.characters) == ["Marine 1", "Marine 2", "Deckhand", "Deckhand 2"]


def test_a_spells_lines_see_the_characteristic_that_the_gm_chose(table):
    spell = """[schools.song]\ncharacteristic = "mental"\n[spells.lull]\nschool = "song"
effect = "if characteristic is social { damage target 2 } else { damage target 1 }"\n"""
    crew = table(toml=spell).seat("Ann", skills={"song": 4}).seat("Bo", life=9)
    for chosen, damage in ((None, 1), ("social", 2)):
        result = crew.perform(Cast("Ann", "lull", "Bo", characteristic=chosen), [4])
        assert [it.parts[0].value for it in result.steps if it.kind == "damage"] == [damage]
