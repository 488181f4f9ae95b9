"""Whatever checks has a sentence in both languages, with no code in it."""

import random
import re

from dplus.effects import tree
from dplus.effects.check.effect import check_effect
from dplus.effects.prose.lines import describe
from dplus.effects.triggers import TRIGGERS
from dplus.effects.verbs import VERBS
from tests.effects.wording import VOCABULARY, Words, in_each_language

# Each <kind> in a form is filled with one of that kind.
FORMS = {
    "who": "self|self|self|target|target|target|target|ally|enemy|source|mate",
    "some": "<who>|<who>|<who>|allies|enemies|everyone",
    "group": "allies|enemies|everyone",
    "counter": "bullets|luck|sanity",
    "sign": "<|<=|==|!=|>=|>",
    "n": "0|1|1|2|5|1d6|2d4|3d4kh2|x|x|margin|damage|before|rules.might|<who>.life|<who>.max_life"
    "|<who>.<counter>|<who>.dodge|<who>.mental|<who>.size|weapon.reach|total(<who>.weight)"
    "|count(<group>)|count(allies has stunned)|count(enemies.life > 2)|distance(<who>)"
    "|<n> + <n>|<n> / 2|2 * <n>|-(<n>)|min(<n>, <n>)|max(<n>, 1)",
    "test": "<n> <sign> <n>|<n> <sign> 0|<n> <sign> 3|<who> has stunned|<who> has undead"
    "|<who> has stunned from <who>|<who> is <who>|<who> passes dodge vs <n>|rules.grim|true"
    "|<who> beats <who> at brawl against physique|<who>.life * 2 <= <who>.max_life|weapon.heavy"
    "|skill is dodge|roll is attack|roll is check|outcome is brilliant|outcome is failure"
    "|damage has fire|incoming has ranged|weapon is sword|spell has fire|is_night()|self.luck > 0"
    "|not (<test>)|<test> and <test>|(<test> or <test>)",
    "action": "add <n>|step <n>|damage <some> <n>|damage <who> lethal * 2 as fire|heal <some> <n>"
    "|restore <who> <n>|drain <who> <n>|apply stunned to <some> for <n> rounds|spend luck"
    "|clear stunned from <who>|spend (<n>) <counter> from <who>|gain (<n>) <counter> to <who>"
    "|draw plunder for <some>|refill weapon|refill <counter>|give rope to <who>"
    "|release stunned|apply stunned to <who> from <who>"
    "|take weapon from <who>|take sword from <who>|attack <some>|attack <who> with sword"
    "|summon wolf|summon wolf for <n> rounds|require <test>|cancel|reroll|redirect to <who>"
    "|push(<who>, <n>)|let x = <n>; <action>; <action>|<action>; <action>|once { <action> }"
    "|once { let x = <n> }; <action>|each <group> as mate { <action> }|if <test> { <action> }"
    "|if <test> { } else { <action> }|if <test> { <action> } else { <action> }",
    "trigger": "|".join(TRIGGERS),
    "on": "on|on|on|on ally|on enemy|may on|may on ally|may on enemy",
    "line": "<action>|<on> <trigger> { <action> }|<on> <trigger> if <test> { <action> }",
}
OWNERS = {"power": ("powers", "rage"), "condition": ("conditions", "stunned")}
OWNERS["counter"] = ("counters", "sanity")
CODE = re.compile(r"[{}_<>=*/‿\[\]]|None|True|False|\bself\b|\bmate\b|  |\(\)| [,.]|,,|\.\.")
UNELIDED = re.compile(r"\b(?:de les?|à les?|si ils?|de un|que un|que il|de [aeiouéÉ]\w+)\b")


def written(kind, chance):
    form = chance.choice(FORMS[kind].split("|"))
    return re.sub(r"<([a-z]+)>", lambda it: written(it[1], chance), form)


def test_whatever_checks_reads_as_words_in_both_languages():
    chance, seen = random.Random(13), set()
    for _ in range(4000):
        text, place = written("line", chance), chance.choice(list(OWNERS))
        checked, _problems = check_effect(text, VOCABULARY, place)
        if checked is None:
            continue
        seen |= {type(it) for it in tree.walk(checked.tree)} | {checked.tree[0].trigger}
        lines = describe(checked, Words(), tree.Reference(*OWNERS[place]))
        english, french = in_each_language([words for _sort, words in lines])
        for words in (english, french):
            assert words.endswith(".") and not words[0].islower(), (text, words)
            assert not CODE.search(words), (text, words)
            assert words.count("(") == words.count(")"), (text, words)
        assert not re.search(r"\b(?:the|you|your|if|and|is)\b", french), (text, french)
        assert not UNELIDED.search(french), (text, french)
    assert seen >= {*VERBS.values(), *TRIGGERS}
