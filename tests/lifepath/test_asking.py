"""The steps in the terminal and on paper."""

import io
import re
import tomllib

import pytest


@pytest.fixture
def new(cli, isles, tmp_path, monkeypatch):
    def run(*flags, answers=None, pack=None):
        stdin = io.StringIO("".join(f"{answer}\n" for answer in answers or ()))
        stdin.isatty = lambda: answers is not None
        monkeypatch.setattr("sys.stdin", stdin)
        file = tmp_path / "ada.toml"
        done = cli(
            "character", "new", file, "--force", "--name", "Ada", "--pack", pack or isles(), *flags
        )
        return done, tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else None

    return run


def test_the_questions_take_a_player_s_own_total_and_ask_its_follow_up(new):
    run, file = new(answers=["9", "5", "blade", "10", "8", "", ""])
    assert (file["rolls"], file["choices"]) == ({"birth": 5}, {"legacy": "blade"})
    assert "9 is not on the table" in run.err
    assert "Born in a manor. You start with: Crowns +20." in " ".join(run.err.split())
    # The gifts follow from the replies, so a file that is edited by hand stays right.
    assert "weapons" not in file


def test_a_seed_repeats_a_roll(new):
    def rolled(seed):
        return new("--roll", "birth", "--random", "--seed", seed)[1]["rolls"]["birth"]

    totals = [rolled(seed) for seed in range(6)]
    assert totals == [rolled(seed) for seed in range(6)]
    assert len(set(totals)) > 1


def test_flags_come_in_any_order(new):
    _run, file = new("--choice", "legacy=blood", "--roll", "birth=6", "--random")
    assert (file["rolls"], file["choices"]) == ({"birth": 6}, {"legacy": "blood"})
    assert "tough" not in file.get("traits", ())
    run, _file = new("--choice", "legacy=blood", "--roll", "birth=1", "--random")
    assert run.status == 1
    assert "None of their other answers leads to “Legacy”" in run.err


def test_another_roll_drops_an_archetype_s_follow_up(new, isles):
    pack = isles(
        "[archetypes.lord]\ncharacteristics = { physique = 6, social = 8, mental = 10 }\n"
        'rolls.birth = 4\nchoices.legacy = "blade"'
    )
    _run, file = new("--archetype", "lord", "--roll", "birth=2", pack=pack)
    assert (file["rolls"], file.get("choices")) == ({"birth": 2}, None)


@pytest.fixture
def printed(cli, careers, tmp_path):
    def words(*command):
        run = cli(*command, "--output", tmp_path / "out.html")
        assert run.status == 0, run.err
        html = (tmp_path / "out.html").read_text(encoding="utf-8")
        return " ".join(re.sub(r"<[^>]+>", " ", html).split())

    return words


def test_the_book_has_every_follow_up_with_its_cause_and_its_grants(printed, careers):
    book = printed("pack", "book", careers)
    for words in (
        "First term 1D6 Only after Trade (Soldier).",
        "Second term 1D6 Only after First term (4–6).",
        "Legacy Only after Birth (4–6).",
        "Ink Only after Trade (Clerk) with Birth (1).",
        "Born at sea. Athletics +1. You start with: Rope.",
        "You have the trait Tough.",
    ):
        assert words in book
    assert book.count("You dug trenches.") == 1


def test_a_blank_sheet_has_room_for_each_reply(printed, careers):
    sheet = printed("character", "sheet", "--blank", "--pack", careers)
    for words in ("Birth (1D6) ...", "Second term (1D6) ...", "Legacy ☐ Blade ☐ Blood"):
        assert words in sheet
