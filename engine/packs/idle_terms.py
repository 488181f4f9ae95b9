"""Terms that name nothing, and so would never be shown."""

import re
from collections.abc import Collection, Iterator, Mapping

from dplus.base.errors import Problem
from dplus.base.i18n import Text, _, joined
from dplus.base.names import did_you_mean, make_id, nearest
from dplus.packs.content import Content
from dplus.packs.library.catalog import Catalog, Head
from dplus.packs.schema.entries import CHARACTERISTICS
from dplus.packs.sources.header import CORE
from dplus.packs.terms import ENGINE_WORDS
from dplus.packs.toml.places import Place
from dplus.packs.undeclared_words import tags_in_use, words_shown

_RENAMED = (*CHARACTERISTICS, "life", "will", *ENGINE_WORDS)
# Sentences inflect these, in gender and number, which a term cannot give.
_FIXED = (
    *("initiative", "round", "turn", "scene", "day", "tier", "damage", "difficulty", "margin"),
    *("check", "attack", "defence", "cast", "hit", "miss", "skill", "spell", "power", "weapon"),
)
_OTHER_NAMES = {
    "experience": "xp",
    "brilliant_success": "brilliant",
    "critical_success": "brilliant",
    "full_success": "brilliant",
    "partial_success": "success",
    "fumble": "critical_failure",
    "out_of_action": "out",
}
_QUOTED = re.compile(r"""["'](\w+)["']""")
_ASKED = re.compile(r"""term\(\s*["'](\w+)""")
_IN_LORE = re.compile(r"\{(\w+)\}")


def idle_terms(head: Head, contents: Collection[Content], catalog: Catalog) -> Iterator[Problem]:
    """Of those that the pack makes. `contents` is its game in each of its editions."""
    # A locale file makes a term of a word that it translates, if no pack declares it.
    translated = {
        key[1]: given.place
        for locale in head.body.locales.values()
        for key, given in locale.items()
        if key[0] == "terms" and any(_is_own(head, it, key[1]) for it in contents)
    }
    places = translated | _declared(head)
    if head.id == CORE or not (places and contents):
        return
    others = {it.id for content in contents for it in content.packs} - {head.id}
    inherited = {id for pack in others for id in _declared(catalog.candidates(pack)[0])}
    known = {*_RENAMED, *inherited.difference(_FIXED)}
    known.update(word for content in contents for word in _words(content))
    for id in sorted(places.keys() - known):
        remedy = _remedy(id, known)
        message = _("The term {id} names nothing in this game. {remedy}", id=id, remedy=remedy)
        yield places[id].problem(message, "warning")


def _is_own(head: Head, content: Content, id: str) -> bool:
    return id in content.terms and content.terms[id].source.pack == head.id


def _declared(head: Head) -> dict[str, Place]:
    declarations = (it for it in head.body.changes.values() if it.action == "declare")
    return {it.key[1]: it.place for it in declarations if it.key[0] == "terms"}


def _words(content: Content) -> Iterator[str]:
    """All for which a term may be looked up. Code may ask for any word that it quotes."""
    yield from tags_in_use(content)
    for pack in content.packs:
        yield from words_shown(content, pack.id)
        for code in pack.source.code.values():
            text = code.decode(errors="ignore")
            # Hooks quote "attack" and its like to test a roll, and not to show a word.
            quoted = set(_QUOTED.findall(text)).difference(_FIXED)
            yield from (*quoted, *_ASKED.findall(text))
    for id, value in content.rules.items():
        yield from content.options[id].choices
        parts = value if isinstance(value, Mapping | tuple) else (value,)
        yield from (make_id(it) for it in parts if isinstance(it, str))
    for lore in content.lore.values():
        yield from _IN_LORE.findall(" ".join(lore.text.spellings()))


def _remedy(id: str, known: Collection[str]) -> Text:
    if id in _FIXED:
        words = joined(_RENAMED)
        return _("That word of the engine’s cannot be renamed. These can: {words}.", words=words)
    if near := _OTHER_NAMES.get(id) or nearest(id, known):
        return did_you_mean(near)
    return _("Use it as a tag, or as a key or a choice of an option, or remove it.")
