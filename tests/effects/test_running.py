import pickle

import pytest

from dplus.base.errors import DplusError
from tests.effects.stage import Entry, Person, play, program, vocabulary_of


@pytest.mark.parametrize(
    ("text", "done"),
    [
        ("damage target 3 as fire, blast", ("damage", "bob", 3, ("fire", "blast"))),
        ("damage self lethal", ("damage_by_class", "anne", "lethal", 1, ())),
        ("damage target lethal * 2 as fire", ("damage_by_class", "bob", "lethal", 2, ("fire",))),
        ("damage target (margin / 2) * lethal", ("damage_by_class", "bob", "lethal", 2, ())),
        ("heal self 1 + margin / 2", ("heal", "anne", 3)),
        ("heal self 1 - margin", ("heal", "anne", 0)),
        ("restore target max(1, min(margin, 4))", ("restore", "bob", 4)),
        ("drain target self.physique - self.dodge", ("drain", "bob", 6)),
        ("heal self self.counter.shield * self.skill.shield", ("heal", "anne", 14)),
        ("apply stunned to target", ("apply", "bob", "stunned", 0, None)),
        ("apply stunned to self for 1 day", ("apply", "anne", "stunned", 1, "days")),
        ("apply stunned to self for margin - 3 rounds", ("apply", "anne", "stunned", 2, "rounds")),
        ("clear poisoned from target", ("clear", "bob", "poisoned")),
        ("spend bullets", ("spend", "anne", "bullets", 1)),
        ("spend self.bullets bullets from target", ("spend", "bob", "bullets", 5)),
        ("gain 2 bullets to target", ("gain", "bob", "bullets", 2)),
        ("draw plunder # a comment", ("draw", "plunder")),
        ("push(target, distance(self) + 1)", ("push", "bob", 10)),
        ("curse(stunned, fire, margin > 9)", ("curse", "stunned", "fire", False)),
    ],
)
def test_each_action_reaches_the_host(text, done):
    assert play(program(text), margin=5).done == [done]


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("skill is dodge", True),
        ("skill is not dodge", False),
        ("skill has agile and characteristic is physique and roll is attack", True),
        ("weapon is sword or weapon has blade", False),
        ("weapon is not sword", True),
        ("damage is lethal and damage has fire and damage = 4", True),
        ("self.life * 2 <= self.max_life and self.will ≠ target.max_will", True),
        ("self has rage and not target has rage", True),
        ("true or false and false", True),
        ("not true or true", True),
        ("-7 / 2 == -4", True),
        ("is_night()", True),
    ],
)
def test_conditions(test, holds):
    host = play(
        program(f"on hit if {test}: add 1"),
        "hit",
        owner=Person("anne", holds=["rage"]),
        skill=Entry("dodge", ("agile",)),
        characteristic="physique",
        roll="attack",
        damage=Entry("lethal", ("fire",)),
        amount=4,
    )
    assert bool(host.done) == holds


@pytest.mark.parametrize(
    ("face", "line", "action"), [(4, 2, "apply"), (2, 4, "heal"), (1, 5, "drain")]
)
def test_branches_and_their_lines(face, line, action):
    text = (
        "let pain = 1D4\r\n"
        "if target.life\u00a0<= pain { apply stunned to target }\r\n"
        "else if (pain == 2\r\n"
        "   and true) { heal self 1 }\r\n"
        "else { drain target pain }\r\n"
    )
    host = play(program(text), faces=[face])
    assert ([done[0] for done in host.done], host.lines, host.ticks) == ([action], [line], 3)


def test_without_a_target_actions_do_nothing_and_tests_are_false():
    text = """
    damage target 1d6; push(target, 1); heal self target.life
    let theirs = target.life
    if theirs != 99 or target has rage or target.life >= 0 { heal self 1 }
    if not target has rage { heal self 2 }
    """
    assert play(program(text), target=None).done == [("heal", "anne", 2)]


def test_conditions_read_only_what_they_need():
    checked = program("on roll if skill is dodge and self.life > 1d6: add 1")
    assert play(checked, "roll", owner=None, skill=Entry("brawl")).done == []


def test_an_add_is_rolled_late_with_its_own_values():
    checked = program(
        "on roll { if true { let n = 1; add n + 1d4 }; if true { let n = 5; add n } }"
    )
    host = play(checked, "roll", faces=[3])
    with pytest.raises(DplusError, match="left over"):
        host.dice.finish()
    assert [amount() for _action, amount in host.done] == [4, 5]


def test_a_program_knows_its_parts_and_pickles_after_running():
    checked = program(
        "on roll: add 1\non roll: if self has rope { step 1 }\non day: spend bullets\n"
        "damage target lethal as fire; curse(stunned, x, self.dodge > self.life); draw plunder"
    )
    play(checked, "roll")
    copy = pickle.loads(pickle.dumps(checked))
    assert (copy.triggers, copy.has_body) == ({"roll", "day"}, True)
    assert [passive.comes_first for passive in copy.passives("roll")] == [False, True]
    assert copy.passives("hit") == ()
    assert copy.references() == {
        ("items", "rope"),
        ("counters", "bullets"),
        ("damage", "lethal"),
        ("verbs", "curse"),
        ("conditions", "stunned"),
        ("skills", "dodge"),
        ("tables", "plunder"),
    }


@pytest.mark.parametrize(
    "id",
    [
        "day",
        "fire",
        "step",
        "heal",
        "d6_bonus",
        "round",
        "or",
        "not",
        "from",
        "to",
        "for",
        "as",
        "if",
        "else",
        "on",
        "is",
    ],
)
def test_a_keyword_stays_usable_as_an_id(id):
    words = vocabulary_of(conditions=[id], counters=[id], damage=[id], tables=[id])
    text = (
        f"draw {id}; spend {id}; spend 2 {id}; gain 3 {id} to target; clear {id} from self\n"
        f"apply {id} to self for 1 round; damage target {id} as {id}, x\n"
        f"if self has {id} {{ heal self self.{id} }}"
    )
    host = play(program(text, vocabulary=words), owner=Person("anne", holds=[id]))
    assert host.done == [
        ("draw", id),
        ("spend", "anne", id, 1),
        ("spend", "anne", id, 2),
        ("gain", "bob", id, 3),
        ("clear", "anne", id),
        ("apply", "anne", id, 1, "rounds"),
        ("damage_by_class", "bob", id, 1, (id, "x")),
        ("heal", "anne", 0),
    ]


def test_not_equal_wins_over_an_explosion():
    assert play(program("if 1d6!=6 { heal self 1 }"), faces=[6]).done == []
    assert play(program("if 1d6! == 7 { heal self 1 }"), faces=[6, 1]).done != []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("heal self 1 / margin", "zero"),
        ("let a = self.life * 100000; heal self a * a", "1000000000"),
        ("damage target lethal * (self.life * 1000)", "1000 dice"),
    ],
)
def test_faults_found_only_in_play(text, cause):
    with pytest.raises(DplusError, match=cause):
        play(program(text))
