"""The pack of effects that do nothing: its warnings, and its play once they are followed."""

from pathlib import Path

import pytest

TEXT = (Path(__file__).parent / "silent" / "pack.toml").read_text("utf-8")
# By entry: what it has, what its warning says, and what following that gives.
MENDS = {
    "cover": ("defence and weapon has", "incoming has ranged", "defence and incoming has"),
    "riposte": ("on roll if roll is defence and margin", "on defended", "on defended if margin"),
    "last_gasp": ("on hurt if self.life", "on wounded", "on wounded if self.life"),
    "bane": (
        '[powers.vampirism]\ntags = ["undead"]',
        'grants = { tags = ["undead"] }',
        '[powers.vampirism]\ngrants = { tags = ["undead"] }',
    ),
    "hunter": ("[npcs.ghoul]", 'tags = ["ghoul"]', '[npcs.ghoul]\ntags = ["ghoul"]'),
    "fireball": ("damage target 1d6", "as fire", "damage target 1d6 as fire"),
    "gaze": ("draw madness", "draw madness for target", "draw madness for target"),
    "blood_bolt": ("damage self 1;", "once { }", "once { damage self 1 };"),
    "bribe": ("spend 10 gold", "require self.gold >= 10", "require self.gold >= 10; spend 10 gold"),
    "lamprey": ("on hit: heal", "on dealt", "on dealt: heal"),
    "thorns": ("on hurt: damage target 1", "on wounded", "on wounded: damage target 1"),
    "typo": (
        "[powers.typo]",
        "[terms.radiant]",
        '[terms.radiant]\nname = "Radiant"\n[powers.typo]',
    ),
}


@pytest.fixture
def pack(tmp_path):
    def write(*, mended):
        text = TEXT
        for old, _remedy, new in MENDS.values() if mended else ():
            assert text.count(old) == 1
            text = text.replace(old, new)
        (tmp_path / "pack.toml").write_text(text, encoding="utf-8")
        return tmp_path

    return write


def test_each_fault_is_a_warning_at_its_line_and_nothing_else_is(cli, pack):
    run = cli("pack", "check", pack(mended=False), "--json")
    problems = {it["message"].split(".")[1]: it for it in run.json["problems"]}
    assert (run.status, len(run.json["problems"]), set(problems)) == (0, 12, set(MENDS))
    lines = TEXT.splitlines()
    for id, problem in problems.items():
        heading = next(at for at, line in enumerate(lines) if line.endswith(f".{id}]"))
        effect = next(at for at in range(heading, len(lines)) if lines[at].startswith("effect"))
        assert (problem["severity"], problem["line"]) == ("warning", effect + 1)
        assert MENDS[id][1] in problem["message"]


def test_following_the_warnings_passes_strict(cli, pack):
    assert cli("pack", "check", pack(mended=False), "--strict").status == 1
    assert cli("pack", "check", pack(mended=True), "--strict").status == 0


# In a shot, the dummy's 5 + 2 beats a dodge of 2, and 3 is the damage.
@pytest.mark.parametrize(
    ("command", "before", "after"),
    [
        ("attack dummy covered --dice 5,2,3", "Dodge: 4", "Dodge: 6"),
        ("attack dummy covered --dice 2,6", "misses", "Dummy takes 2"),
        ("attack dummy bomb --dice 5,2,3", "hits", "Dummy takes 3"),
        ("attack dummy ghoul --weapon bane --dice 5,2,3", "for 3 damage", "for 6 damage"),
        ("attack rings ghoul --dice 5,2,3", "for 3 damage", "for 6 damage"),
        ("cast dummy fireball --target salamander --dice 5,3", "takes 3", "takes 0"),
        ("use rings gaze --target dummy --dice 1", "Rings: Frozen", "Dummy: Frozen"),
        ("use rings bribe --target dummy", "Gold 3 → 13", "is possible only if"),
        ("attack cactus cactus --dice 5,2,3", "past the limit", "for 3 damage"),
    ],
)
def test_the_rewrite_does_what_was_meant(cli, pack, command, before, after):
    old, new = (cli(*command.split(), "--pack", pack(mended=it)) for it in (False, True))
    assert before in old.out + old.err
    assert after not in old.out + old.err
    assert after in new.out + new.err


def test_a_price_is_paid_once_and_a_drain_is_what_armour_leaves(cli, pack):
    bolt = "cast dummy blood_bolt --target ghoul --target salamander --dice 5,2,2"
    bite = "attack dummy ab --weapon lamprey --dice 5,2,6"
    for mended, paid, healed in ((False, 2, 6), (True, 1, 6 - 3 - 2)):
        folder = pack(mended=mended)
        assert cli(*bolt.split(), "--pack", folder).out.count("Dummy takes 1") == paid
        steps = cli(*bite.split(), "--pack", folder, "--json").json["steps"]
        parts = [part for it in steps for part in it["parts"] if part["label"] == "Lamprey"]
        assert [it["value"] for it in parts] == [healed]
