"""Further characteristics in creation."""

import io
import tomllib

import pytest

import dplus
from dplus import check_character, load_game
from dplus.rules.character_file.plain_data import character_from_data, character_to_data

LUCK = "\n[characteristics.luck]\ndefault = 6\n[characteristics.fate]\ndefault = 4\nfixed = true\n"


@pytest.fixture
def lucky(arena):
    def load(*house_rules, more=LUCK, **options):
        return load_game(
            "arena", house_rules=house_rules, packs=[arena(more=more)], options=options
        )

    return load


def errors(game, dice, **further):
    dice = dict(zip(("physique", "social", "mental"), dice, strict=True)) | further
    problems = check_character(game, game.blank_character("Ada")._replace(characteristics=dice))
    return [it.field for it in problems if it.severity == "error"]


def test_the_default_die_joins_those_that_are_shared(lucky):
    game = lucky()
    assert errors(game, (10, 8, 6)) == errors(game, (6, 6, 8), luck=10) == []
    assert errors(game, (6, 6, 8)) == errors(game, (10, 8, 6), luck=8) == ["characteristics"]
    assert errors(game, (10, 8, 6), fate=6) == ["characteristics.fate"]


def test_the_option_has_a_die_for_each_that_is_not_fixed(lucky):
    assert errors(lucky(creation_dice="4,6,8,12"), (4, 6, 8), luck=12) == []
    with pytest.raises(dplus.DplusError, match="from three to 4 dice"):
        lucky(creation_dice="4,6,8,10,12")


def test_points_buy_the_difference_from_the_default(lucky):
    game = lucky("point_buy", creation_points=24)
    assert errors(game, (10, 8, 6)) == errors(game, (12, 8, 6), luck=4) == []
    assert errors(game, (10, 8, 6), luck=8) == ["skills"]
    assert errors(lucky("point_buy", dice_for_sale="8,10"), (8, 8, 10)) == []


@pytest.mark.parametrize("house_rules", [(), ("point_buy",)])
def test_random_characters_share_out_many_dice(lucky, house_rules):
    sizes = (4, 6, 8, 10, 12, 6, 8)
    more = "".join(f"\n[characteristics.c{at}]\ndefault = {it}" for at, it in enumerate(sizes))
    game = lucky(*house_rules, more=more)
    people = [dplus.random_character(game, seed) for seed in range(3)]
    assert not [it for one in people for it in check_character(game, one) if it.severity == "error"]
    assert len({it.characteristics["c0"] for it in people}) > 1


def test_the_questions_and_the_flag_place_it(cli, arena, tmp_path, monkeypatch):
    file, pack = tmp_path / "ada.toml", arena(more=LUCK)
    stdin = io.StringIO("6\n6\n8\n*\n")
    stdin.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", stdin)
    for flags in ((), ("--die", "Luck=10", "--random")):
        run = cli("character", "new", file, "--force", "--name", "Ada", "--pack", pack, *flags)
        assert run.status == 0, run.err
        assert tomllib.loads(file.read_text(encoding="utf-8"))["characteristics"]["luck"] == 10


def test_a_file_gives_a_bonus_with_or_without_its_die(lucky, tmp_path):
    game, file = lucky(), tmp_path / "ada.toml"
    head = 'format = 1\nname = "Ada"\nuniverse = "arena"\ninvented.dicing = "luck"\n'
    head += "[characteristics]\nphysique = 10\nsocial = 8\nmental = 6\n"
    for written in ("D6+1", "+1"):
        file.write_text(f'{head}luck = "{written}"', encoding="utf-8")
        ada = dplus.load_character(file, game)
        assert (ada.characteristics["luck"], ada.bonuses) == (6, {"luck": 1})
    assert ada.invented["dicing"].characteristic == "luck"
    bare = ada._replace(characteristics={"physique": 10, "social": 8, "mental": 6})
    assert character_from_data(character_to_data(bare)) == bare
    file.write_text(f"{head}lucck = 8", encoding="utf-8")
    with pytest.warns(match=r"ada.toml:9: .*Did you mean luck\?"):
        dplus.load_character(file, game)
