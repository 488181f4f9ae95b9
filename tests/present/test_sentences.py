from dplus import load_game, use_language
from dplus.present.sentences import effect_sentences


def test_a_tag_is_read_by_the_name_of_its_term(examples):
    content = load_game("corsairs", packs=[examples / "corsairs"]).content
    (sentence,) = effect_sentences(content, content.items["buff_coat"].effect)
    with use_language("fr"):
        assert "feu" in str(sentence)
        assert "maladie" in str(sentence)
