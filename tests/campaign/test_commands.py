import shlex
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt


@pytest.fixture
def run(cli):
    def done(line):
        result = cli(*shlex.split(line))
        assert result.status == 0, result.err
        return result

    return done


def test_the_fixed_interface(corsairs, run, examples, tmp_path):
    on = f"--json --campaign '{tmp_path / 'c.dplus'}'"
    run(f"campaign new '{tmp_path / 'c.dplus'}' --universe corsairs")
    run(f"campaign add '{examples}/characters/anne.toml' {on}")
    for line in ("hurt anne 3", "heal anne 1", "xp award anne 2", "undo", "redo"):
        run(f"{line} {on}")
    assert run(f"check anne cutlass --vs hard --dice 4 {on}").json["outcome"] == "success"
    shown = run(f"campaign show {on}").json
    assert (shown["universe"], shown["ruleset"]) == ("corsairs", "v2")
    assert shown["characters"] == {"Anne": run(f"character show anne {on}").json}
    assert (shown["characters"]["Anne"]["life"], shown["characters"]["Anne"]["xp"]) == (5, 2)
    run(f"undo {on}")
    assert [len(run(f"log {all} {on}").json["events"]) for all in ("", "--all")] == [4, 5]


SESSION = {
    "campaign spawn 2 marines": "Marine 1, Marine 2 join the cast.",
    "campaign add deckhand --name Bosun": "Bosun joins the cast.",
    "campaign edit bosun --name Bo --notes Tall": "Bosun is now called Bo.",
    "campaign retire bo": "Bo leaves the cast.",
    "campaign recall bo": "Back in the cast: Bo.",
    "campaign rules --option round_seconds=6": "Length of a round 10 → 6",
    "campaign rules": "changed",
    "drain anne 2": "VOL 4 → 2",
    "restore anne 1d2 --dice 1": "VOL 2 → 3",
    "give anne tonic --count 2": "Tonic × 2",
    "take anne tonic": "Anne gives up Tonic.",
    "counter gain anne coins 20": "Coins 3 → 10",
    "counter spend anne coins": "Coins 10 → 9",
    "combat start anne jean --initiative jean=3 --dice 5,5": "Round 1: Anne acts.",
    "condition apply jean shaken --rounds 2": "Shaken (2 rounds)",
    "combat next": "Shaken (1 round)",
    "combat join bo --dice 1,1": "Bo joins the fight.",
    "combat initiative bo 3": "& Bo",
    "combat leave bo": "Bo leaves the fight.",
    "combat show": "→   Jean",
    "condition clear jean shaken": "Shaken ends",
    "combat end": "after 1 round",
    "kill bo": "Bo dies",
    "overrule bo life 2": "Bo is now fit.",
    "scene end": "VOL 3 → 4",
    "wait --minutes 90": "1 hour 30 minutes",
    "rest bo --days 1": "Bo: VIE 2 → 3",
    "xp party 2": "2 XP for Anne, Jean.",
    "invent anne Fiddle --characteristic social": "Fiddle",
    "xp spend anne fiddle": "+0 → +2",
    "note [red]All well": "[red]All well",
    "log": "For what came before",
    "campaign show": "Scene 2, day 2, 01:30:06",
}


def test_each_command_says_what_it_did(named, run):
    for line, told in SESSION.items():
        assert told in run(line).out, line


def test_a_session_in_english_is_read_in_french(named, run):
    run("hurt anne 2")
    assert "Anne perd 2 VIE." in run("log --lang fr").out


@pytest.mark.parametrize(
    ("flag", "remedy"),
    [
        ("--ruleset classic", "campaign switch"),
        ("--universe western", "campaign switch"),
        ("--house-rule criticals", "campaign rules"),
        ("--option round_seconds=6", "campaign rules"),
    ],
)
@pytest.mark.parametrize("line", ["check anne dodge --vs 5", "hurt anne 1", "combat start"])
def test_a_flag_that_contradicts_the_campaign_is_refused(named, cli, line, flag, remedy):
    refused = cli(*line.split(), *flag.split())
    assert (refused.status, remedy in refused.err, named.campaign.revision) == (1, True, 2)


def test_a_flag_that_agrees_is_allowed(named, run):
    run("hurt anne 1 --ruleset v2 --universe Harbour --option round_seconds=10")
    assert named.life("Anne") == 6


def test_the_cast_can_be_read_under_another_edition(named, run):
    run("hurt jean 1")
    run("campaign rules --option will_per_scene=2")
    jean = run("character show jean --ruleset classic --json").json
    # Physique D8 gives 32, of which a fifth is lost. Good is +3 there, and initiate +1.
    assert (jean["life"], jean["skills"]["brawl"], jean["skills"]["dodge"]) == (26, 3, 1)
    assert named.campaign.revision == 4


def test_odds_see_the_campaigns_state_and_save_nothing(named, run):
    run("condition apply jean shaken")
    # Brawl +4 on a die stepped down to D6 reaches 9 with a 5 or a 6.
    odds = run("odds check jean brawl --vs 9 --json").json["odds"]
    assert odds["success"] + odds["brilliant"] == pytest.approx(2 / 6)
    assert named.campaign.revision == 3


def test_a_character_file_plays_as_a_guest(named, run, cli, examples):
    anne, pedro = (examples / f"characters/{name}.toml" for name in ("anne", "pedro"))
    assert "not saved" in run(f"attack '{anne}' jean --dice 9,2,2 --will 0").out
    run(f"hurt '{anne}' 1")
    assert (named.life("Jean"), named.life("Anne")) == (3, 7)
    assert "character convert" in cli("attack", pedro, "jean").err


def test_outside_a_campaign_nothing_is_saved(cli):
    hurt = cli("hurt", "bandit", 1, "--universe", "western")
    assert (hurt.status, "nothing is saved" in hurt.err) == (0, True)
    assert all("No campaign is named" in cli(*it.split()).err for it in ("undo", "scene end"))


def test_an_illegal_file_is_refused_at_its_line(named, cli, examples, tmp_path):
    text = (examples / "characters/anne.toml").read_text().replace('"good"', '"expert"')
    (tmp_path / "bad.toml").write_text(text)
    refused = cli("campaign", "add", "bad.toml", "--name", "Bad", "--json")
    assert {(it["file"], it["line"]) for it in refused.json["problems"]} == {("bad.toml", 6)}


def test_an_exported_character_comes_back_whole(named, run):
    for line in ("xp award anne 14", "xp spend anne mental", "hurt anne 2", "give anne tonic"):
        run(line)
    run("condition apply anne shaken --days 2")
    run("campaign export anne --output anne.toml")
    run("campaign add anne.toml --name Twin")
    assert named.sheet("Twin") == named.sheet("Anne") | {"name": "Twin"}


def test_an_export_overwrites_only_when_told_and_never_a_campaign(named, run, cli):
    run("campaign export --output all.toml")
    assert "--overwrite" in cli("campaign", "export", "--output", "all.toml").err
    run("campaign export --output all.toml --overwrite")
    assert cli("log", "--output", "saga.dplus", "--overwrite").status == 1
    assert named.life("Anne") == 7


def test_the_recap_keeps_users_text_as_text(named, run, tmp_path):
    name, note = "1. <b>A|n_n_e</b>", "# [a](http://x) `b` *c* ~~d~~ &amp;\n- e \\"
    named.do("edit_character", who="Anne", name=name)
    named.do("hurt", who=name, amount=1)
    named.do("note", text=note)
    run("log --output recap.md")
    tokens = (
        MarkdownIt()
        .enable(["table", "strikethrough"])
        .parse((tmp_path / "recap.md").read_text(encoding="utf-8"))
    )
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "em_open", "em_close"}
    texts = {child.content for child in inline}
    assert {name, f"{name} loses 1 VIE.", note.replace("\n", " ")} <= texts


def test_without_a_campaign_sqlite_is_never_imported():
    script = (
        "import sys; from dplus.cli.main import run; run(['--help']); run(['roll', 'd6']);"
        "sys.exit('sqlite3' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
