import pytest

from dplus import Cast, Heal, Hurt, Use
from tests.odds.writing import entry


def wounded(table, **powers):
    """Two allies, each 10 short of their 20 life."""
    for name in "ab":
        table.seat(name, 1, powers=("cure", *powers.get(name, ())))
        table.play(Hurt(name, 10))
    return table


@pytest.mark.parametrize("ruleset", ["v2", "classic"])
def test_a_healer_s_bonus_goes_to_what_they_give_alone(scene, ruleset):
    gift = "on ally healed if target is self: add 2"
    table = wounded(scene(cure="heal target 1d4", gift=gift, ruleset=ruleset), a=["gift"])
    table.play(Use("a", "cure", "b"), 3)
    table.play(Use("b", "cure", "b"), 1)
    table.play(Use("a", "cure", "a"), 4)
    assert table.lives() == [10 + 4, 10 + 3 + 2 + 1]


def test_healing_never_wounds_and_the_gm_s_is_left_alone(scene):
    table = wounded(scene(cure="heal target 3", rot="on healed: add -5"), b=["rot"])
    table.play(Use("a", "cure", "b"))
    assert table.lives() == [10, 10]
    table.play(Heal("b", 3))
    assert table.lives() == [10, 13]


def test_it_knows_the_spell_and_the_amount(scene):
    balm = entry("spells", "balm", school="fire", effect="heal target 3")
    faith = "on healed if spell is balm: add healing"
    table = wounded(scene(balm, cure="heal target 1", faith=faith), b=["faith"])
    table.play(Cast("a", "balm", "b"), 6)
    table.play(Use("a", "cure", "b"))
    assert table.lives() == [10, 10 + 6 + 1]


def test_two_who_share_their_healing_come_to_an_end(scene):
    table = scene(cure="heal target 4", bond="on healed: heal allies 1")
    wounded(table, a=["bond"], b=["bond"]).play(Use("a", "cure", "b"))
    assert table.lives() == [10 + 1, 10 + 4 + 1]
