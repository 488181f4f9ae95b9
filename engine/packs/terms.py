"""The engine's words that a pack may rename under [terms], though no pack has to declare them."""

from collections.abc import Iterator

from dplus.base.i18n import Localized, Text, _
from dplus.base.text import uncapitalised
from dplus.packs.content import Content
from dplus.packs.undeclared_words import tags_in_use
from dplus.packs.wording import term_name

# From the worst to the best.
OUTCOMES = {
    "critical_failure": _("critical failure"),
    "failure": _("failure"),
    "success": _("success"),
    "brilliant": _("brilliant success"),
}
_STATUSES = {"ok": _("fit"), "out": _("out of action"), "dying": _("dying"), "dead": _("dead")}
# They are not in core's data, since campaigns have pinned it without them.
ENGINE_WORDS = {**OUTCOMES, **_STATUSES, "xp": _("XP")}


def game_word(content: Content, id: str) -> Text:
    """What this game calls any of its own words."""
    if id in ENGINE_WORDS:
        return content.reworded.get(id) or ENGINE_WORDS[id]
    return term_name(content.terms, id)


def grades_success(content: Content) -> bool:
    """Whether it names a degree of success, so that a reader wants the chance of each."""
    return "success" in content.reworded or "brilliant" in content.reworded


def rewordings(content: Content) -> Iterator[tuple[str, Localized]]:
    """Each of the engine's words that has a term, as it is written inside a sentence."""
    editions = {pack.id for pack in content.packs if pack.kind == "ruleset"}
    for id in (id for id in ENGINE_WORDS if id in content.terms):
        term = content.terms[id]
        # A universe that tags its ghosts `dead` is naming that tag.
        if term.source.pack not in editions and id in tags_in_use(content):
            continue
        is_only_translated = term.name.original == id.replace("_", " ")
        original = ENGINE_WORDS[id].template if is_only_translated else term.name.original
        spelt = str if id == "xp" else uncapitalised
        translations = tuple((language, spelt(it)) for language, it in term.name.translations)
        yield id, Localized(spelt(original), translations)
