from dplus import load_game, use_language
from dplus.present.presenter import Presenter
from dplus.present.sentences import effect_sentences


def test_a_tag_is_read_by_the_name_of_its_term(examples):
    content = load_game("corsairs", packs=[examples / "corsairs"]).content
    (sentence,) = effect_sentences(content, content.items["buff_coat"].effect)
    with use_language("fr"):
        assert "feu" in str(sentence)
        assert "maladie" in str(sentence)


SORTS = '''format = 1
[pack]
id = "sorts"
name = "Sorts"
version = "1.0.0"
[powers.plain]
effect = "on initiative: add 1"
[powers.mixed]
effect = """
may on defended: attack target
clear numb from target
on initiative: add 1
on roll if skill is dodge: add 2
"""
[items.charm]
grants.skills.dodge = 1
effect = "clear numb from self"
[conditions.numb]
effect = "on day: clear numb from self"
'''


def test_an_entry_with_several_sorts_of_line_sets_them_apart(tmp_path):
    (tmp_path / "sorts").mkdir()
    (tmp_path / "sorts" / "pack.toml").write_text(SORTS, encoding="utf-8")
    presenter = Presenter(load_game("sorts", packs=[tmp_path / "sorts"]))
    assert presenter.card("powers", "plain").rules == "+1 to initiative rolls."
    assert presenter.card("conditions", "numb").rules == "Every day, this condition ends."
    assert presenter.card("powers", "mixed").rules == (
        "Always: +1 to initiative rolls. +2 to Dodge rolls. "
        "When used: the target loses the Numb condition. "
        "Reaction: when an attack misses you, you may attack the attacker."
    )
    lines = presenter.card("powers", "mixed").rules_apart.splitlines()
    assert [it.partition(":")[0] for it in lines] == ["Always", "When used", "Reaction"]
    assert presenter.card("items", "charm").rules == (
        "Always: Dodge\N{NO-BREAK SPACE}+1. When used: you lose the Numb condition."
    )


def test_uses_are_told_once_and_bans_and_healing_in_plain_words(write_pack):
    body = """
[traits.sly]
recharge = "round"
effect = "on hit if self.sly > 0: add 1d6; spend 1 sly"
[traits.mute]
effect = "on cast: require false"
[traits.rot]
effect = "on healed: add -(healing / 2)"
"""
    presenter = Presenter(load_game("plain", packs=[write_pack("plain", body)]))
    assert [presenter.card("traits", id).rules for id in ("sly", "mute", "rot")] == [
        "Once per round, when you hit, the damage is increased by 1D6.",
        "You cannot cast spells.",
        "When you are healed, the healing is halved (rounded up).",
    ]
