"""What tactics make of traits, actions, groups, summons, reloading, refusals and reactions."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from dplus.base.errors import DplusError
from dplus.dice.sources import RandomDice
from dplus.odds.duels import duel
from dplus.odds.reach import narrowed
from dplus.odds.sampled.batches import Arena, Job
from dplus.odds.simulation import simulate
from dplus.packs.sources.folders import bundled_roots
from dplus.rules.actions.combat import Fight
from dplus.rules.actions.magic import Use
from dplus.rules.mechanics import fights
from dplus.rules.mechanics.purposes import aims_of, purpose_of
from dplus.rules.mechanics.tactics import Tactics
from dplus.rules.runtime.play import Play
from tests.odds.test_generated_packs import assert_close
from tests.odds.test_language import ALL_OUT, WORLD
from tests.odds.writing import TWO, entry, npc

WOLF = npc("wolf", life=1, weapons=["stick"])
DUMMY = npc("b", life=999, weapons=["feather"]) + entry("damage", "none", dice="0")
DUMMY += entry("weapons", "feather", skill="brawl", damage="none")


def power(arena, effect):
    content = arena(WORLD + WOLF + entry("powers", "it", uses=1, effect=effect)).game.content
    return content, content.powers["it"]


@pytest.mark.parametrize(
    ("effect", "kind", "aims"),
    [
        ("attack target", "harm", "target"),
        ("damage enemies 2", "harm", "others"),
        ("heal allies 2", "heal", "others"),
        ("heal enemies 2", None, "others"),
        ("summon wolf", "boost", "others"),
        ("draw fate", None, "self"),
        ("draw fate for target", "harm", "target"),
        ("draw fate for enemies", "harm", "others"),
        ("apply charmed to target", "harm", "target"),
        ("apply frail to target", "harm", "target"),
        ("apply beast to self", "boost", "self"),
        ("require self.luck > 0; damage target 1", "harm", "target"),
        ("if target passes dodge vs 7 { heal self 1 }", "heal", "target"),
        ("if not (target has beast) { heal self 1 }", "heal", "others"),
        ("let left = target.life; heal self left", "heal", "target"),
        ("heal self count(enemies)", "heal", "others"),
    ],
)
def test_purposes_and_aims(arena, effect, kind, aims):
    content, it = power(arena, effect)
    purpose = purpose_of(content, it)
    assert (purpose and purpose.kind, aims_of(content, it)) == (kind, {aims})


def test_an_effect_on_a_group_warns_neither_with_a_target_nor_without(arena):
    table = arena(TWO + entry("actions", "shout", effect="drain everyone 1"))
    for action in (Use("a", "shout"), Use("a", "shout", "b")):
        assert "warning" not in {step.kind for step in table.perform(action).steps}


def turns(table, rounds, tactics=Tactics(), side="a"):
    """What `a` does on each turn, against one who can do no harm."""
    result = table.perform(Fight(side, "b", tactics=tactics, rounds=rounds), RandomDice(1))
    deeds = (re.match(r"a (?:attacks b \(|uses |casts )(\w+)", str(it.text)) for it in result.steps)
    return [it[1] for it in deeds if it]


@pytest.mark.parametrize(
    ("holds", "more", "tactics", "expected"),
    [
        (
            {"weapons": ["sling"]},
            entry("actions", "reload", effect="refill weapon"),
            Tactics(),
            "sling reload sling reload",
        ),
        (
            {"weapons": ["sling", "stick"]},
            entry("actions", "reload", effect="refill weapon"),
            Tactics(),
            "sling stick stick",
        ),
        (
            {"weapons": ["sling"]},
            entry("actions", "reload", effect="gain self.luck shot; spend 1 luck"),
            Tactics(),
            "sling reload sling Fists Fists",
        ),
        (
            {"weapons": ["sling"], "powers": ["scrounge"]},
            entry("powers", "scrounge", effect="gain 1 shot"),
            ALL_OUT,
            "sling Fists",
        ),
        (
            {"weapons": ["lance", "stick"]},
            entry(
                "weapons",
                "lance",
                skill="brawl",
                damage="light",
                effect="on roll: require self has beast",
            ),
            Tactics(),
            "stick stick",
        ),
        (
            {"traits": ["were"], "weapons": ["stick"]},
            entry("traits", "were", uses=1, effect="apply beast to self for 2 rounds"),
            ALL_OUT,
            "were claw claw stick",
        ),
        (
            {"traits": ["adept"]},
            entry("traits", "adept", grants={"skills": {"hexes": 1}})
            + entry("spells", "hex", school="hexes", uses=1, effect="damage target 1"),
            ALL_OUT,
            "hex Fists",
        ),
        (
            {"traits": ["hoarder"]},
            entry("traits", "hoarder", effect="on fight start: give bomb to self")
            + entry("items", "bomb", used_up=True, effect="damage enemies 1"),
            ALL_OUT,
            "bomb Fists",
        ),
        (
            {"powers": ["call"]},
            WOLF + entry("powers", "call", effect="summon wolf for 2 rounds"),
            ALL_OUT,
            "call Fists call Fists",
        ),
        ({}, entry("actions", "hide", effect="apply beast to self"), ALL_OUT, "Fists"),
        (
            {},
            entry("actions", "hide", effect="apply beast to self"),
            replace(ALL_OUT, only="hide"),
            "hide claw",
        ),
    ],
)
def test_what_they_do_turn_by_turn(arena, holds, more, tactics, expected):
    table = arena(WORLD + DUMMY + more + npc("a", will=9, **holds))
    assert turns(table, len(expected.split()), tactics) == expected.split()


def test_what_helps_allies_waits_for_one_who_lacks_it(arena):
    rally = entry("powers", "rally", effect="apply beast to allies")
    body = WORLD + DUMMY + rally + npc("a", powers=["rally"]) + npc("c")
    assert turns(arena(body), 2, ALL_OUT) == ["Fists", "Fists"]
    assert turns(arena(body), 2, ALL_OUT, ("a", "c")) == ["rally", "Fists"]


@pytest.mark.parametrize(
    ("effect", "tactics", "left"),
    [
        ("may on turn start: drain self 1", Tactics(), 0),
        ("may on turn start: drain self 1", Tactics(react="never"), 1),
        ("may on turn start: heal self 1", Tactics(), 1),
        ("may on hurt: add -3", Tactics(), 1),
    ],
)
def test_a_reaction_is_not_paid_for_nothing(arena, effect, tactics, left):
    gift = entry("powers", "gift", cost={"luck": 1}, effect=effect)
    table = arena(WORLD + DUMMY + gift + npc("a", powers=["gift"]))
    result = table.perform(Fight("a", "b", tactics=tactics, rounds=9), RandomDice(1))
    assert dict(result.characters["a"].state.counters).get("luck", 1) == left


def summoner(arena, effect, ruleset="classic", life=3):
    people = npc("a", life=life, weapons=["stick"], powers=["call"])
    people += npc("b", life=life, weapons=["stick"])
    return arena(WORLD + WOLF + people + entry("powers", "call", effect=effect), ruleset)


def test_a_duel_is_simulated_only_if_someone_is_really_summoned(arena):
    table = summoner(arena, "summon wolf")
    idle = duel(table, "a", "b")
    assert (idle.method, idle.first) == ("exact", pytest.approx(idle.second))
    found = duel(table, "a", "b", ALL_OUT, runs=50, workers=1)
    assert found.method == "simulation"
    assert str(found.notes[0]) == "Someone is summoned, so these odds are estimated from 50 runs."


@pytest.mark.parametrize(
    ("effect", "ruleset"),
    [
        ("summon wolf for 2 rounds", "v2"),
        ("on down: summon wolf", "classic"),
        ("on fight start: summon wolf", "v2"),
        ("on wounded: summon wolf; summon wolf", "classic"),
    ],
)
def test_simulated_summons_agree_with_plain_fights(arena, effect, ruleset):
    table = summoner(arena, effect, ruleset)
    fight, people = table.prepare(Fight("a", "b", tactics=ALL_OUT))
    sample, dice = simulate(table, fight, 1500, seed=1, workers=1), RandomDice(2)
    played = [fight.run(Play(table.game, people, dice, explain=False)) for _ in range(150)]
    chances = {ending: max(it.value, 0.001) for ending, it in sample.endings.items()}
    assert_close(Counter(it.ending for it in played), chances)
    assert sample.summons and list(sample.fighters) == ["a", "b"]
    assert sample.casualties["first"].value == pytest.approx(sample.fighters["a"].falls.value)


def test_summons_repeat_by_seed_whatever_was_played_before(arena):
    table = summoner(arena, "on wounded: summon wolf")
    fight, people = table.prepare(Fight("a", "b"))
    job = Job(table.game, people, fight, 400, 7)
    warm = Arena(job)
    warm.play(0)
    assert warm.play(1) == Arena(job).play(1)


def test_the_fallen_do_not_pile_up(arena):
    call = entry("powers", "call", effect="on turn start: summon wolf for 1 round")
    table = arena(WORLD + WOLF + DUMMY + call + npc("a", powers=["call"]))
    fight, people = table.prepare(Fight("a", "b"))
    play = Play(table.game, people, RandomDice(0), explain=True)
    assert fights.fight(play, *fight.sides(play), 60) == ("unfinished", 60)
    attackers = (re.match(r"(wolf.*) attacks", str(it.text)) for it in play.story.steps)
    assert [it[1] for it in attackers if it] == ["wolf", *(f"wolf {n}" for n in range(2, 61))]
    assert len(play.seats) <= 2 + 11


def test_a_round_that_summoning_would_never_end_is_refused(arena):
    call = entry("powers", "call", effect="on turn start: summon echo for 1 round")
    table = arena(WORLD + DUMMY + call + npc("echo", powers=["call"], weapons=["feather"]))
    with pytest.raises(DplusError, match="without end"):
        table.perform(Fight("echo", "b"))


def test_what_nobody_can_bring_into_play_is_left_out(arena):
    table = summoner(arena, "on wounded: apply beast to self")
    whole = table.game.content.features
    assert whole.follows_changes and whole.changing_side

    def features(*names):
        fight, people = table.prepare(Fight(*names))
        return narrowed(table.game, people, fight).content.features

    assert not features("b", "wolf").triggers
    # The shape grants a claw, whose effect is on `hit`.
    assert features("a", "b").triggers == {"wounded", "hit"}
    assert features("a", "b").reshapes and not features("a", "b").follows_changes


@pytest.mark.parametrize(
    ("waking", "moments"),
    [
        ("on hit: add 0", {"hit"}),
        ("on hit: apply dazed to target", {"hit", "down", "miss"}),
        ("on hit: gain 1 fate", {"hit", "rolled", "hurt"}),
    ],
)
def test_lines_that_everyone_has_count_once_something_can_wake_them(arena, waking, moments):
    body = WORLD + entry("powers", "waking", effect=waking) + npc("a", powers=["waking"]) + npc("b")
    body += entry("counters", "fate", start=0, maximum=1, effect="on hurt if self.fate > 0: add -1")
    body += entry("actions", "tempt", cost={"fate": 1}, effect="may on rolled: reroll")
    body += entry("effects", "grip", effect="on down: release dazed")
    body += entry("effects", "slip", effect="on miss if self has dazed: damage self 1")
    table = arena(body)
    fight, people = table.prepare(Fight("a", "b"))
    assert narrowed(table.game, people, fight).content.features.moments == moments


def test_bundled_code_brings_entries_into_play_only_in_the_ways_that_reach_knows():
    """For another, see that `_named_by_plugins` finds what it names."""
    files = (it for root in bundled_roots() for it in root.glob("*/**/*.py"))
    calling = re.compile(r"referee\.(apply|draw)\(")
    packs = {it.parent.name for it in files if calling.search(it.read_text("utf-8"))}
    assert packs <= {"western", "criticals", "hit_locations"}
