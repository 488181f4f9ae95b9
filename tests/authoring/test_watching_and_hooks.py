import shutil

import pytest

IMPURE = """import random
from dplus import hookimpl

@hookimpl(wrapper=True)
def roll_damage():
    return (yield) + random.randint(0, 1000)
"""


@pytest.fixture
def fickle(cli, write_pack):
    folder = write_pack("fickle", 'kind = "house_rule"', files={"plugin.py": IMPURE})
    cli("pack", "trust", folder)
    return folder


def test_watching_survives_bad_saves_and_ends_on_ctrl_c(cli, write_pack, monkeypatch):
    folder = write_pack("mine")
    saves = [
        lambda: (folder / "a.toml").write_text('[powers.a]\nname = "Half', encoding="utf-8"),
        lambda: shutil.rmtree(folder),
        lambda: write_pack("mine", version="2.0.0"),
    ]
    pauses = iter([step for save in saves for step in (save, None, None)])

    def pause(seconds):
        step = next(pauses, KeyboardInterrupt)
        if step is KeyboardInterrupt:
            raise step
        if step:
            step()

    monkeypatch.setattr("dplus.cli.authoring.watching.sleep", pause)
    run = cli("pack", "check", folder, "--watch")
    *reports, last = run.out.split("Ctrl-C stops.")
    wanted = ["1.0.0: no problem", "a.toml:2: error", "no such file", "2.0.0: no problem"]
    assert [words in report for words, report in zip(wanted, reports, strict=True)] == [True] * 4
    assert (run.status, run.err, last.strip()) == (130, "", "")


def test_hooks_are_listed_in_the_order_asked(cli, fickle):
    rules = ("--house-rule", "fickle", "--house-rule", "exploding_damage", "--pack", fickle)
    listed = cli("plugin", "hooks", *rules, "--json").json["hooks"]["roll_damage"]
    wrapper, *others = listed["implementations"]
    assert wrapper == {"pack": "fickle", "file": "plugin.py", "line": 4, "wrapper": True}
    assert [it["pack"] for it in others] == ["exploding_damage", "core"]
    assert "1. fickle/plugin.py:4  (wraps" in cli("plugin", "hooks", *rules).out


def test_an_impure_hook_fails_the_check_and_the_tests(cli, fickle):
    checked = cli("plugin", "hooks", "--check", "--house-rule", "fickle", "--pack", fickle)
    for run in (checked, cli("pack", "test", fickle)):
        assert run.status == 1
        assert "plugin.py:4: error: The hook roll_damage of fickle" in run.out
    assert cli("plugin", "hooks", "--check", "--house-rule", "criticals").status == 0


def test_hooks_says_why_an_offered_house_rule_is_not_listed(cli, write_pack):
    rule = write_pack("slow", 'kind = "house_rule"')
    assert "Add --house-rule slow." in cli("plugin", "hooks", "--pack", rule).err
