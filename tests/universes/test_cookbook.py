"""tests/test_bundled_packs.py plays the recipes together. Here, each must stand alone."""

import re
import shutil

import pytest

from tools.cookbook import PACK, recipes

RECIPES = recipes()


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda it: it.id)
def test_a_recipe_can_be_copied_alone_into_another_pack(cli, write_pack, recipe):
    folder, file = write_pack("mine", ""), f"{recipe.id}.toml"
    (folder / "tests").mkdir()
    shutil.copy(PACK / file, folder)
    shutil.copy(PACK / "tests" / file, folder / "tests")
    for command in ("check", "test"):
        run = cli("pack", command, str(folder), "--strict")
        assert run.status == 0, run.out + run.err


def test_each_recipe_has_its_part_of_the_french():
    parts = re.findall(r"^# (\w+): .+", (PACK / "locale/fr.toml").read_text("utf-8"), re.MULTILINE)
    assert sorted(parts) == sorted(it.id for it in RECIPES)


def test_it_is_data_alone():
    assert list(PACK.rglob("*.py")) == []
