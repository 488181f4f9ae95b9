import pytest


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_new_edition_is_sound_and_plays_a_bundled_universe(cli, tmp_path, language):
    folder, book = tmp_path / "mine", tmp_path / "book.html"
    assert cli("pack", "new", folder, "--edition", "--lang", language).status == 0
    assert cli("pack", "check", folder, "--strict").status == 0
    assert "2 tests passed" in cli("pack", "test", folder).out
    game = ("--pack", folder, "--ruleset", "mine")
    fight = cli("fight", "gunslinger", "--against", "bandit", "--universe", "western", *game)
    assert fight.status == 0
    assert cli("pack", "book", "western", "--output", book, *game).status == 0
    assert "D6, D8, D10" in book.read_text(encoding="utf-8")


def test_it_extends_no_universe(cli, tmp_path):
    assert cli("pack", "new", tmp_path / "mine", "--edition", "--extends", "western").status == 2
    assert not (tmp_path / "mine").exists()
