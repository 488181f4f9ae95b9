"""The detector on which the tests of French screens and pages rely."""

import pytest

from tests.stray_words import shown_text, stray_words


@pytest.mark.parametrize(
    "text, found",
    [
        ("Une leçon vaut 2 skill points.", ["skill"]),
        ("Modifié : skills, choices", ["skills", "choices"]),
        ("erreur: characteristics: trop de dés", ["characteristics"]),
        ("Un PNJ qui porte l’étiquette mook", ["mook"]),
        ("Arme par défaut : fists", ["fists"]),
        ("Choose another language.", ["Choose", "another", "language"]),
        ("Anne : max_life vaut 12", ["max_life"]),
        ("son maximum de‿VIE", ["de‿VIE"]),
        ("Vos {life} reviennent", ["{life}"]),
        ("+2 (v2/rolls.py:36)", ["v2/rolls.py:36"]),
        ("Ouvrez /home/ada/parties/ puis recommencez", ["/home/ada/parties/"]),
        (r"Ouvrez C:\Users\Ada", [r"C:\Users\Ada"]),
        ("Ajoute leech(victime, buveur)", ["leech(victime, buveur)"]),
        ("Il a rendu CreationPlan(dice=6)", ["CreationPlan(dice=6)"]),
        ("Il a rendu <class 'int'>", ["<class 'int'>"]),
        ("Éditions : ['v2']", ["['v2'"]),
        ("Vie : None", ["None"]),
        ("Difficultés : [easy=5, medium=7]", ["easy=5", "medium=7"]),
        ('Écrivez genre = "pnj"', ['genre = "']),
        ("Ajoutez --force.", ["--force"]),
    ],
)
def test_each_kind_is_caught(text, found):
    assert stray_words(text) == found


def test_french_passes_with_its_figures_and_the_words_that_english_shares():
    text = (
        "Le bandit lance l’initiative : 2 × (1D6+1) = 9, soit 61,7 % (12/32 PV). Au round 2, "
        "son revolver inflige 4d6kh3 point(s) de dégâts et/ou du poison — notes de la page 3."
    )
    assert stray_words(text) == []


def test_what_the_user_wrote_is_allowed_but_no_more():
    assert stray_words("Hex gambler a des skills", allowed=["Hex gambler", "skill"]) == ["skills"]


def test_a_page_shows_neither_its_style_nor_what_is_folded():
    html = "<style>a{}</style><p>un</p><details><summary>deux</summary>a.py</details><b>trois</b>"
    assert shown_text(html) == "un deux trois"
