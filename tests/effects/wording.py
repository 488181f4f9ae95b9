"""A game with names in both languages, for effects to be worded in."""

from dataclasses import replace

from dplus.base.i18n import LANGUAGES, Localized, use_language
from dplus.effects.prose.lexicon import Lexicon
from dplus.effects.prose.lines import describe
from dplus.effects.prose.people import NO_ENTRY
from tests.effects import stage

FRENCH = {
    "dodge": "Esquive",
    "brawl": "Bagarre",
    "life": "Vie",
    "will": "PM",
    "stunned": "Sonné",
    "poisoned": "Empoisonné",
    "bullets": "Balles",
    "luck": "Chance",
    "ward": "Égide",
    "sanity": "Raison",
    "fire": "feu",
    "disease": "maladie",
    "melee": "mêlée",
    "ranged": "tir",
    "plunder": "Butin",
    "sword": "Épée",
    "rope": "Corde",
    "wolf": "Loup",
    "weight": "Poids",
    "reach": "Allonge",
}
VOCABULARY = replace(
    stage.VOCABULARY,
    ids={
        **stage.VOCABULARY.ids,
        "counters": ["bullets", "luck", "ward", "sanity"],
        "npcs": ["wolf"],
    },
    fields={"weapons": {"reach": 0, "heavy": False}, "held": {"weight": 0}, "people": {"size": 0}},
    options={"might": "number", "grim": "boolean", "difficulties": frozenset({"hard"})},
)


class Words(Lexicon):
    def name(self, section, id):
        return Localized(id.replace("_", " ").capitalize(), (("fr", FRENCH.get(id, "Nom")),))

    def verb_sentence(self, id):
        if id != "push":
            return ""
        return Localized("{1} is pushed {2} paces back.", (("fr", "{1} recule de {2} pas."),))

    def option(self, id, key):
        return {"might": 4, "grim": False, "difficulties": 9}[id]

    def allowance(self, counter):
        return (1, "day") if counter == "luck" else None


def in_each_language(texts):
    """With plain spaces, which are easier to write in a test."""
    for language in LANGUAGES:
        with use_language(language):
            words = " ".join(map(str, texts))
        yield words.replace("\N{NO-BREAK SPACE}", " ")


def worded(text, place="power", owner=NO_ENTRY):
    lines = describe(stage.program(text, place, VOCABULARY), Words(), owner)
    return tuple(in_each_language([words for _sort, words in lines]))
