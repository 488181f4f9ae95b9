"""One table, in memory or over a campaign: the odds start from the state that play starts from."""

import pickle
import subprocess
import sys
from fractions import Fraction

import pytest

from dplus import Attack, Cast, Check, DplusError, Fight
from dplus.rules.runtime.play import Play
from dplus.table.campaign_table import campaign_table
from dplus.table.choice import GameChoice
from dplus.table.comparing import with_option
from dplus.table.table import loose_table

# Anne's 9 beats Jean's 2, and her cutlass rolls 2.
WOUNDING = [9, 2, 2]
INITIATIVES = {"fight": {"Anne": 9, "Jean": 1}, "shared step": {"Anne": 1, "Jean": 1}}


@pytest.fixture
def files(examples):
    return [str(examples / f"characters/{name}.toml") for name in ("anne", "jean")]


@pytest.fixture
def loose(examples):
    return lambda *people: loose_table(GameChoice(folders=[examples / "corsairs"]), people)


@pytest.fixture
def seated(loose, files, request):
    """A table at which Anne has just wounded Jean, and what to type for each of them."""

    def make(where):
        if where == "memory":
            table, (anne, jean) = loose(*files), files
        else:
            saga, anne, jean = request.getfixturevalue("saga"), "anne", "jea"
            if where in INITIATIVES:
                saga.do("start_combat", initiative=INITIATIVES[where])
            table = campaign_table(saga.campaign, GameChoice())
        table.perform(Attack(anne, jean), WOUNDING)
        return table, anne, jean

    return make


def start_of_play(table, action, monkeypatch):
    """The characters with whom the rules begin, when that action is really performed."""
    started, begin = [], Play.__init__

    def watched(play, game, characters, *arguments, **keywords):
        started.append(list(characters))
        begin(play, game, started[-1], *arguments, **keywords)

    with monkeypatch.context() as patch:
        patch.setattr(Play, "__init__", watched)
        table.perform(action)
    return started[0]


@pytest.mark.parametrize(
    ("where", "actor", "life_lost", "dodges"),
    [
        ("memory", "anne", 2, 0),
        ("memory", "jean", 2, 0),
        ("campaign", "anne", 2, 0),
        ("campaign", "jean", 2, 0),
        ("fight", "anne", 2, 1),
        ("fight", "jean", 2, 1),
        # V23: she meets what she did in this step. He does not, until it lands.
        ("shared step", "anne", 2, 1),
        ("shared step", "jean", 0, 0),
    ],
)
def test_odds_and_play_start_alike(seated, monkeypatch, where, actor, life_lost, dodges):
    table, anne, jean = seated(where)
    action = Attack(anne, jean) if actor == "anne" else Attack(jean, anne)
    asked = table.question(action).characters
    state = next(it.state for it in asked if it.name == "Jean")
    assert (state.life_lost, state.dodges) == (life_lost, dodges)
    assert start_of_play(table, action, monkeypatch) == asked


@pytest.mark.parametrize("where", ["memory", "campaign"])
def test_a_question_brings_nobody_in(seated, where):
    table, anne, _jean = seated(where)
    for _time in range(2):
        assert table.question(Fight(anne, "2 marines")).action.against == ("Marine 1", "Marine 2")
    assert list(table.roster().characters) == ["Anne", "Jean"]


def test_a_refusal_seats_nobody(loose, files):
    table, (anne, jean) = loose(*files), files
    with pytest.raises(DplusError):
        table.perform(Attack(anne, jean, weapon="harpoon gun"))
    assert table.roster().characters == {}
    assert table.perform(Attack(anne, jean), WOUNDING).damage == 2


def test_a_file_does_not_stand_in_for_the_npc_of_its_name(loose, examples, tmp_path):
    file = tmp_path / "marine.toml"
    text = (examples / "characters/anne.toml").read_text("utf-8")
    file.write_text(text.replace("Anne", "Marine"), "utf-8")
    question = loose(str(file)).question(Cast(str(file), "drowning_word", "marine"))
    assert [(it.name, it.kind) for it in question.characters] == [
        ("Marine", "pc"),
        ("Marine 2", "npc"),
    ]


def test_a_question_crosses_to_another_process(loose, files):
    """A D10 and +6 reach 14 on three faces."""
    question = loose(*files).question(Check(files[0], "cutlass", 14))
    assert pickle.loads(pickle.dumps(question)).odds().found.success == Fraction(3, 10)


def test_under_other_rules_a_campaign_is_read_but_not_played(seated):
    table, anne, jean = seated("campaign")
    other = with_option(table, "round_seconds", "9").other
    assert other.character(jean).state.life_lost == 2
    with pytest.raises(DplusError, match="its own house rules and options"):
        other.perform(Attack(anne, jean))


def test_a_loose_command_imports_nothing_of_campaigns_or_odds(corsairs, files):
    script = (
        "import sys; from dplus.cli.main import run; run(['check', sys.argv[1], 'cutlass']);"
        "heavy = ('sqlite3', 'dplus.campaign', 'dplus.odds', 'dplus.publish');"
        "print('imported:', [it for it in heavy if it in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", script, files[0]], capture_output=True)
    assert b"Anne" in done.stdout
    assert b"imported: []" in done.stdout
