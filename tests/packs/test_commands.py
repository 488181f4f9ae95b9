import shutil

from dplus.cli import terminal


def test_check_reports_as_the_interface_says(cli, write_pack):
    folder = write_pack("mine", "[powers.fly]\nteir = 1")
    run = cli("pack", "check", folder, "--json")
    [problem] = run.json["problems"]
    assert (run.status, run.json["ok"]) == (1, False)
    assert (problem["file"], problem["line"], problem["severity"]) == (
        f"{folder}/pack.toml",
        7,
        "error",
    )
    assert problem["message"] == "powers.fly.teir: Unknown key “teir”. Did you mean tier?"


def test_strict_fails_on_warnings_only(cli, write_pack, examples):
    folder = write_pack("mine", files={"skills.toml.txt": ""})
    assert cli("pack", "check", folder).status == 0
    assert cli("pack", "check", folder, "--strict").status == 1
    assert cli("pack", "check", examples / "corsairs", "--strict").status == 0


def test_a_folder_without_a_manifest_points_to_the_pack_inside(cli, write_pack):
    run = cli("pack", "check", write_pack("mine").parent)
    assert run.status == 1
    assert "packs/mine?" in run.out


def test_install_needs_the_dependency_and_keeps_a_copy(cli, examples, tmp_path):
    refused = cli("pack", "install", examples / "corsairs_grim", "--trust")
    assert refused.status == 1
    assert "corsairs >=1,<2" in refused.err
    folder = shutil.copytree(examples / "corsairs", tmp_path / "mes univers été")
    assert cli("pack", "install", folder).status == 0
    shutil.rmtree(folder)
    shown = cli("pack", "show", "corsairs", "--ruleset", "classic", "--lang", "fr", "--json").json
    assert shown["skills"]["cutlass"]["name"] == "Sabre d'abordage"
    assert shown["damage"]["grapeshot"]["dice"] == "5d4"


def trusted(cli):
    return {pack["id"]: pack["trusted"] for pack in cli("pack", "list", "--json").json["packs"]}


def test_code_waits_for_trust(cli, write_pack, tmp_path):
    mark = tmp_path / "ran"
    folder = write_pack("mine", files={"plugin.py": f"open({str(mark)!r}, 'w').close()"})
    assert "dplus pack trust mine" in cli("pack", "install", folder).out
    assert [cli("pack", verb, "mine").status for verb in ("check", "show")] == [0, 0]
    assert (trusted(cli)["mine"], mark.exists()) == (False, False)
    cli("pack", "trust", "mine")
    assert trusted(cli)["mine"]
    cli("pack", "trust", "mine", "--revoke")
    assert not trusted(cli)["mine"]


def test_a_terminal_is_asked_for_trust(cli, write_pack, monkeypatch):
    monkeypatch.setattr(terminal, "can_ask", lambda: True)
    monkeypatch.setattr(terminal, "ask", lambda question: "y")
    cli("pack", "install", write_pack("mine", files={"plugin.py": "x = 1"}))
    assert trusted(cli)["mine"]


def test_a_refused_install_leaves_neither_pack_nor_trust(cli, write_pack, home):
    folder = write_pack("mine", files={"plugin.py": "def broken(:"})
    assert cli("pack", "install", folder, "--trust").status == 1
    assert "mine" not in trusted(cli)
    assert list(home.glob("trust/*")) == []


def test_why_gives_the_source_of_each_field(cli, corsairs):
    [entry] = cli("pack", "why", "corsairs_grim", "weapons.belaying_pin", "--json").json["entries"]
    sources = {name: field["source"] for name, field in entry["fields"].items()}
    assert (sources["damage"]["pack"], sources["damage"]["line"]) == ("corsairs_grim", 12)
    assert (sources["skill"]["pack"], sources["magnitude"]) == ("corsairs", None)
    assert "corsairs_grim/pack.toml:12" in cli("pack", "why", "corsairs_grim", "Belaying pin").out


def test_why_explains_an_option(cli, write_pack):
    folder = write_pack("mine", "[rules]\ndifficulties.easy = 4")
    [entry] = cli("pack", "why", folder, "rules.difficulties", "--json").json["entries"]
    assert entry["fields"]["value.easy"]["source"]["line"] == 7
    assert entry["fields"]["value.hard"]["source"]["pack"] == "core"


def test_pack_text_is_not_markup(cli, write_pack):
    folder = write_pack("mine", '[powers.p]\nname = "[red]x[/blue]"')
    assert "[red]x[/blue]" in cli("pack", "show", folder).out
    assert "[red]x[/blue]" in cli("pack", "why", folder, "p").out


def test_a_faulty_id_is_named_wherever_the_folder_is_given(cli, write_pack):
    folder = write_pack("Mine")
    assert "write mine" in cli("pack", "show", folder).err
    assert "write mine" in cli("pack", "list", "--pack", folder).err
