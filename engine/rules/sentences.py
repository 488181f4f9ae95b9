"""An effect as sentences, in the words of one game."""

from dplus.base.i18n import Text
from dplus.effects.prose.lines import describe
from dplus.packs.content import Content
from dplus.packs.entries import Effect
from dplus.packs.sections import namespace


def effect_sentences(content: Content, effect: Effect | None) -> list[Text]:
    def name(section: str, id: str) -> Text:
        section = "terms" if section == "tags" else section
        sections = map(content.section, namespace(section))
        return next((it[id].name for it in sections if id in it), id.replace("_", " "))

    return describe(effect.program, name, lambda id: content.verbs[id].sentence) if effect else []
