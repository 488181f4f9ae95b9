import pytest


@pytest.fixture(autouse=True)
def cast(cli, corsairs, tmp_path, monkeypatch):
    monkeypatch.setenv("DPLUS_CAMPAIGN", str(tmp_path / "names.dplus"))
    cli("campaign", "new", tmp_path / "names.dplus", "--universe", "corsairs")


def test_a_retired_name_does_not_fall_back_on_the_npc_of_that_name(cli):
    cli("campaign", "spawn", "marine")
    cli("campaign", "retire", "marine")
    assert "Marine is retired" in cli("hurt", "marine", 1).err


def test_a_member_is_not_spawned_again(cli, examples):
    cli("campaign", "add", examples / "characters" / "anne.toml")
    assert "Anne is already here" in cli("campaign", "spawn", "anne").err
