import pytest

from dplus.base.i18n import use_language
from dplus.effects import tree
from dplus.effects.prose.counters import is_plural, one_of
from dplus.effects.prose.lines import describe_needs, describe_test
from tests.effects.stage import program
from tests.effects.wording import VOCABULARY, Words, in_each_language, worded


@pytest.mark.parametrize(
    ("text", "english", "french"),
    [
        ("on roll if skill is dodge: add 1", "+1 to Dodge rolls.", "+1 aux jets d’Esquive."),
        (
            "heal target 1d3; clear stunned from target",
            "The target regains 1D3 points of life and loses the Stunned condition.",
            "La cible regagne 1D3 points de vie et perd l’état Sonné.",
        ),
        (
            "drain target 2; heal self 1",
            "The target loses 2 points of will and you regain 1 point of life.",
            "La cible perd 2 PM et vous regagnez 1 point de vie.",
        ),
        (
            "on roll if skill is dodge and roll is defence: add 1",
            "+1 to defence rolls with Dodge.",
            "+1 aux jets de défense avec Esquive.",
        ),
        (
            "on roll if roll is attack or roll is defence or roll is cast: add 1",
            "+1 to attack, defence and casting rolls.",
            "+1 aux jets d’attaque, de défense et de sort.",
        ),
        (
            "on hit if skill has melee or skill is brawl: add 1",
            "+1 to damage dealt with Brawl or any melee skill.",
            "+1 aux dégâts infligés avec Bagarre ou toute compétence de type mêlée.",
        ),
        (
            "on hurt if damage > 2: add -(damage - 2)",
            "Damage taken never exceeds 2.",
            "Les dégâts subis ne dépassent jamais 2.",
        ),
        (
            "on hurt: spend bullets; add -damage",
            "When you take damage, you spend 1 Bullet and the damage is ignored.",
            "Quand vous subissez des dégâts, vous dépensez 1 Balle et les dégâts sont annulés.",
        ),
        ("on roll: step -1", "−1 die size to all rolls.", "−1 taille de dé à tous les jets."),
        (
            "on roll if skill has melee and self.life * 2 <= self.max_life: add 2",
            "+2 to melee rolls while at half life or less.",
            "+2 aux jets de mêlée tant que vous êtes à la moitié du maximum de vie ou moins.",
        ),
        (
            "on hurt if not (damage has fire or damage has disease): add -1",
            "Damage taken is reduced by 1, unless it is fire or disease.",
            "Les dégâts subis sont réduits de 1, sauf s’ils sont de type feu ou maladie.",
        ),
        (
            "on hit: add 1d4; spend bullets",
            "+1D4 to damage dealt. Each time, you spend 1 Bullet.",
            "+1D4 aux dégâts infligés. À chaque fois, vous dépensez 1 Balle.",
        ),
        (
            "on turn start: heal self 1; drain self 2",
            "At the start of your turn, you regain 1 point of life and lose 2 points of will.",
            "Au début de votre tour, vous regagnez 1 point de vie et perdez 2 PM.",
        ),
        (
            "if margin >= 3 { apply stunned to target for 2 rounds }; draw plunder",
            "If the margin of success is at least 3, the target gains the Stunned condition for "
            "2 rounds. In any case, you roll on the Plunder table.",
            "Si la marge de réussite est d’au moins 3, la cible reçoit l’état Sonné pendant "
            "2 rounds. Dans tous les cas, vous faites un tirage sur la table Butin.",
        ),
        (
            "if not (self has stunned and margin < 2) { push(target, 1d4) }",
            "If you do not have the Stunned condition or the margin of success is at least 2, "
            "the target is pushed 1D4 paces back.",
            "Si vous n’avez pas l’état Sonné ou si la marge de réussite est d’au moins 2, "
            "la cible recule de 1D4 pas.",
        ),
    ],
)
def test_an_effect_reads_as_a_sentence(text, english, french):
    assert worded(text) == (english, french)


@pytest.mark.parametrize(
    ("text", "english", "french"),
    [
        (
            "on ally roll: add 1",
            "Your allies get +1 to all rolls.",
            "Vos alliés ont +1 à tous leurs jets.",
        ),
        (
            "on enemy turn start if enemy has stunned: damage enemy 1",
            "When an enemy starts a turn, if that enemy has the Stunned condition, it takes 1 "
            "point of damage.",
            "Au début du tour d’un ennemi, si cet ennemi a l’état Sonné, il subit 1 point de "
            "dégâts.",
        ),
        (
            "may on defended: attack target",
            "When an attack misses you, you may attack the attacker.",
            "Quand une attaque contre vous échoue, vous pouvez attaquer l’assaillant.",
        ),
        (
            "may on ally hurt: redirect to self",
            "When an ally takes damage, you may take the damage instead.",
            "Quand un allié subit des dégâts, vous pouvez subir les dégâts à sa place.",
        ),
        (
            "may on rolled if outcome is failure: spend bullets; reroll",
            "When one of your rolls fails, you may spend 1 Bullet and reroll the die.",
            "Quand un de vos jets échoue, vous pouvez dépenser 1 Balle et relancer le dé.",
        ),
        (
            "may on enemy cast if self passes dodge vs hard: cancel",
            "When an enemy casts a spell, you may attempt a Dodge roll against 9: on a success, "
            "the spell is cancelled.",
            "Quand un ennemi lance un sort, vous pouvez tenter un jet d’Esquive contre 9 : en cas"
            " de réussite, le sort est annulé.",
        ),
        (
            "damage enemies 2",
            "Each enemy takes 2 points of damage.",
            "Chaque ennemi subit 2 points de dégâts.",
        ),
        (
            "each enemies as foe { if not foe passes dodge vs 7 { damage foe 2 } }",
            "Each enemy who fails a Dodge roll against 7 takes 2 points of damage.",
            "Chaque ennemi qui rate un jet d’Esquive contre 7 subit 2 points de dégâts.",
        ),
        (
            "if target passes dodge vs 7 { drain target 1 } else { damage target 3 }",
            "The target makes a Dodge roll against 7: on a success, it loses 1 point of will; "
            "otherwise, it takes 3 points of damage.",
            "La cible fait un jet d’Esquive contre 7 : en cas de réussite, elle perd 1 PM ; "
            "sinon, elle subit 3 points de dégâts.",
        ),
        (
            "on roll if count(allies has stunned) > 0: add 1",
            "+1 to all rolls if there is at least 1 ally with the Stunned condition.",
            "+1 à tous les jets s’il y a au moins 1 allié ayant l’état Sonné.",
        ),
        (
            "on roll if incoming has ranged: add 2",
            "+2 to all rolls against ranged weapons.",
            "+2 à tous les jets contre les armes de type tir.",
        ),
        (
            "attack target; attack target",
            "You attack the target twice.",
            "Vous attaquez la cible deux fois.",
        ),
        (
            "summon wolf for 3 rounds; give rope to target",
            "You summon an ally (Wolf) for 3 rounds and the target receives the Rope item.",
            "Vous invoquez un allié (Loup) pendant 3 rounds et la cible reçoit l’objet Corde.",
        ),
        (
            "on roll if rules.grim: add -1\non hit if not rules.grim: add rules.might + 1",
            "+5 to damage dealt.",
            "+5 aux dégâts infligés.",
        ),
        ("on roll if rules.grim: add -1", "No effect.", "Sans effet."),
    ],
)
def test_other_people_and_reactions(text, english, french):
    assert worded(text) == (english, french)


@pytest.mark.parametrize(
    ("text", "english", "french"),
    [
        (
            "once { let x = 2d6 }\n"
            "if target passes dodge vs 7 { damage target x / 2 }\n"
            "else { damage target x }",
            "The target takes 2D6 points of damage, or half as much (rounded down) if it succeeds"
            " at a Dodge roll against 7. Roll 2D6 only once, for all targets.",
            "La cible subit 2D6 points de dégâts, ou la moitié (arrondie à l’inférieur) si elle "
            "réussit un jet d’Esquive contre 7. Un seul jet de 2D6 vaut pour toutes les cibles.",
        ),
        (
            "on hurt if damage has fire: add -damage",
            "Immunity to fire damage.",
            "Immunité aux dégâts de type feu.",
        ),
        (
            "on hurt if damage has fire: add -(damage / 2)",
            "Resistance to fire damage (halved, rounded up).",
            "Résistance aux dégâts de type feu (divisés par deux, arrondi au supérieur).",
        ),
        (
            "on hurt if damage has fire: add damage",
            "Vulnerability to fire damage (doubled).",
            "Vulnérabilité aux dégâts de type feu (doublés).",
        ),
        (
            "on down if self.luck > 0: spend luck; heal self 3",
            "Once a day (Luck), when you fall, you regain 3 points of life.",
            "Une fois par jour (Chance), quand vous tombez hors de combat, vous regagnez 3 points"
            " de vie.",
        ),
        (
            "on hurt { let x = min(damage, self.ward); add -x; spend x ward }",
            "When you take damage, it comes off your Ward first, point for point.",
            "Quand vous subissez des dégâts, ils sont d’abord déduits de vos points d’Égide.",
        ),
        (
            "on dealt: heal self damage",
            "After you deal damage, you regain as many points of life.",
            "Quand vous venez d’infliger des dégâts, vous regagnez autant de points de vie.",
        ),
        (
            "let x = 2d4 + 5; let y = min(x, target.will); drain target y\n"
            "if x > y { damage target x - y }",
            "The target loses 2D4 + 5 points of will; if it has too few, it takes the rest as "
            "damage.",
            "La cible perd 2D4 + 5 PM ; si elle n’en a pas assez, elle subit la différence en "
            "dégâts.",
        ),
        (
            "on turn start if 1d6 > 4: gain luck",
            "At the start of your turn, if you roll 5 or more on 1D6 (one chance in 3), you gain "
            "1 Luck.",
            "Au début de votre tour, si vous obtenez 5 ou plus sur 1D6 (une chance sur 3), vous "
            "gagnez 1 point de Chance.",
        ),
        (
            "on hit if outcome is brilliant: add 1d6",
            "+1D6 to damage dealt on a brilliant hit.",
            "+1D6 aux dégâts infligés sur un coup éclatant.",
        ),
        (
            "let x = 1d6; damage self 1; damage target x",
            "You take 1 point of damage and the target takes 1D6 points of damage.",
            "Vous subissez 1 point de dégâts et la cible subit 1D6 points de dégâts.",
        ),
    ],
)
def test_common_shapes_have_their_own_words(text, english, french):
    assert worded(text) == (english, french)


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (
            "let x = self.life; damage self 2; heal target x",
            "the target regains X points of life",
            "equal to",
        ),
        ("on hurt { let x = damage; add -1; damage target x }", "takes X points", "equal to"),
        (
            "let x = 1d6; damage target x; apply stunned to target for x rounds",
            "equal to the result",
            "1D6 rounds",
        ),
        ("once { let x = margin }\ndamage target x", "once for all targets", "equal to"),
        ("let x = 1d6; damage enemies x; heal self 1d6", "call the result X", "only once"),
        (
            "let ok = target passes dodge vs 7; if margin > 2 and ok { heal self 1 }",
            "as X",
            "and the target succeeds",
        ),
        (
            "if target passes dodge vs 7 { damage target 1d6 / 2 } else { damage target 2d6 }",
            "on a success",
            "half as much",
        ),
        (
            "if self passes dodge vs 7 { damage target 1d6 / 2 } else { damage target 1d6 }",
            "on a success",
            "half as much",
        ),
        ("on down if self.luck > 0: heal self 3", "any Luck left", "Once a day"),
        ("on down if self.luck > 0: spend luck; gain luck", "any Luck left", "Once a day"),
        ("on down if self.ward > 0: spend ward; heal self 3", "any Ward left", "Once"),
        (
            "on hurt { let x = min(damage, self.ward); add -x; spend x luck }",
            "as X",
            "point for point",
        ),
        ("on hurt if damage > 3: add -(damage - 2)", "becomes 2", "never exceeds"),
        ("on turn start if 1d6 > 2: heal self 1", "3 or more on 1D6", "one chance"),
    ],
)
def test_a_near_miss_is_not_given_the_words_of_a_shape(text, true, false):
    english, _french = worded(text)
    assert true in english and false not in english


@pytest.mark.parametrize(
    ("test", "english", "french"),
    [
        (
            "before > 5 and self.sanity <= 5",
            "When you drop to 5 Sanity or less",
            "Quand vous tombez à 5 points de Raison ou moins",
        ),
        (
            "self.sanity < 5 and before >= 5",
            "When you drop to 4 Sanity or less",
            "Quand vous tombez à 4 points de Raison ou moins",
        ),
        (
            "before < 8 and self.sanity >= 8",
            "When you reach 8 Sanity or more",
            "Quand vous atteignez 8 points de Raison ou plus",
        ),
        (
            "self.sanity == 0",
            "When you run out of Sanity",
            "Quand vous tombez à court de points de Raison",
        ),
        (
            "before > 6 and self.sanity <= 5",
            "When this counter changes, if its former value is more than 6",
            "Quand ce compteur change, si sa valeur précédente est de plus de 6",
        ),
    ],
)
def test_a_counter_crosses_a_threshold(test, english, french):
    said = worded(
        f"on change if {test}: heal self 1", "counter", tree.Reference("counters", "sanity")
    )
    assert said[0].startswith(english) and said[1].startswith(french)


def test_a_condition_speaks_of_itself():
    text, own = "on start if self has rope: clear stunned from self", ("conditions", "stunned")
    assert worded(text, "condition", tree.Reference(*own)) == (
        "You are immune to this condition if you have the Rope item.",
        "Cet état est sans effet sur vous si vous avez l’objet Corde.",
    )
    assert "immune" not in worded(text, "condition", tree.Reference("conditions", "poisoned"))[0]


def requirement(text):
    return program(text, "test", VOCABULARY).tree[0].actions[0].amount


def test_a_requirement_lists_what_one_must_have():
    needs = describe_needs(requirement("self.dodge >= 4 and self has rope"), Words())
    assert list(in_each_language([needs])) == [
        "at least +4 in Dodge and the Rope item",
        "au moins +4 en Esquive et l’objet Corde",
    ]
    assert describe_needs(requirement("self.dodge >= 4 and not self has rope"), Words()) is None


def test_a_refusal_gives_the_value_of_a_let():
    _let, gate = (
        program("let x = 1d6; require self.bullets >= x", "power", VOCABULARY).tree[0].actions
    )
    assert str(describe_test(gate.amount, Words(), {0: 4})) == "you have at least 4 Bullets"


@pytest.mark.parametrize(
    ("language", "name", "one"),
    [
        ("en", "Halo charges", "Halo charge"),
        ("en", "Days of air", "Day of air"),
        ("en", "Throwing knives", "× Throwing knives"),
        ("en", "Madness", None),
        ("fr", "Cartouches chargées", "Cartouche chargée"),
        ("fr", "Jours d’air", "Jour d’air"),
        ("fr", "Sursis", None),
    ],
)
def test_one_of_a_counter(language, name, one):
    with use_language(language):
        assert (one_of(name) if is_plural(name) else None) == one


@pytest.mark.parametrize(
    ("text", "english", "french"),
    [
        ("on cast if spell has fire: heal self 1", "cast a fire spell", "un sort de type feu"),
        ("on hit if weapon has melee: add 2", "with a melee weapon", "une arme de type mêlée"),
        ("on hurt if roll is cast: add -1", "it comes from a spell", "causés par un sort"),
        ("on miss: spend self.ward ward", "lose all your Ward", "la totalité de vos points d’É"),
        ("heal self self.max_life - self.life", "your missing life", "votre déficit de vie"),
        ("on hurt: add self.life - 1 - damage", "leaves you with 1 point", "laissent à 1 point"),
        ("on hurt: add -(damage - self.life + 2)", "leaves you with 2", "laissent à 2 points"),
        ("on hit: add self.life - 1 - damage", "is increased by", "sont augmentés de"),
        ("on rolled if natural <= 2: reroll", "die shows at most 2", "le dé donne au plus 2"),
        (
            "on miss: each enemies as foe { once { attack foe } }",
            "you attack the first enemy standing",
            "vous attaquez le premier ennemi debout",
        ),
        (
            "on hurt if roll is attack { let x = min(damage, self.ward); add -x; spend x ward }",
            "hits you, the damage comes off",
            "touche, les dégâts sont",
        ),
        (
            "each allies as it { heal it count(allies.life < it.life) }",
            "if its current life is less than",
            "si son total actuel",
        ),
    ],
)
def test_common_mechanics_read_plainly(text, english, french):
    said = worded(text)
    assert english in said[0] and french in said[1], said
