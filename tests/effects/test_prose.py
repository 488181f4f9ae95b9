import pytest

from dplus.base.i18n import Localized, use_language
from dplus.effects.prose.lexicon import Lexicon
from dplus.effects.prose.lines import describe
from tests.effects.stage import program

FRENCH = {
    "dodge": "Esquive",
    "brawl": "Bagarre",
    "life": "Vie",
    "will": "PM",
    "stunned": "Sonné",
    "bullets": "Balles",
    "fire": "feu",
    "disease": "maladie",
    "melee": "mêlée",
    "plunder": "Butin",
}


class Words(Lexicon):
    def name(self, section, id):
        return Localized(id.capitalize(), (("fr", FRENCH.get(id, id)),))

    def verb_sentence(self, id):
        return Localized("{1} is pushed {2} paces back.", (("fr", "{1} recule de {2} pas."),))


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
            "Damage taken is reduced to 2, if the amount of damage is more than 2.",
            "Les dégâts subis sont ramenés à 2, si le montant des dégâts dépasse 2.",
        ),
        (
            "on hurt: spend bullets; add -damage",
            "When you take damage, your Bullets count goes down by 1 and the damage is ignored.",
            "Quand vous subissez des dégâts, votre compteur Balles baisse de 1 et les dégâts sont "
            "annulés.",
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
            "+1D4 to damage dealt. Each time, your Bullets count goes down by 1.",
            "+1D4 aux dégâts infligés. À chaque fois, votre compteur Balles baisse de 1.",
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
            "Si la marge de réussite vaut au moins 3, la cible reçoit l’état Sonné pendant "
            "2 rounds. Dans tous les cas, vous faites un tirage sur la table Butin.",
        ),
        (
            "if not (self has stunned and margin < 2) { push(target, 1d4) }",
            "If you do not have the Stunned condition or the margin of success is at least 2, "
            "the target is pushed 1D4 paces back.",
            "Si vous n’avez pas l’état Sonné ou si la marge de réussite vaut au moins 2, "
            "la cible recule de 1D4 pas.",
        ),
    ],
)
def test_an_effect_reads_as_a_sentence(text, english, french):
    [words] = describe(program(text), Words())
    assert str(words) == english
    with use_language("fr"):
        assert str(words) == french
