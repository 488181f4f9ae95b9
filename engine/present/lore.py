"""The rules in words. The text is the packs' own: lore tagged `rules`, with the options filled in.

`{option}` and `{option.key}` give a value, and `{term}` a name. A `D` or a `+` before a list goes
before each of its numbers. A line that opens with `{if option}` or `{unless option}` may drop out.
`{unless lore.ID}` makes way for that entry, if some pack has it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from dplus.base.i18n import Text, _
from dplus.packs.content import Content
from dplus.packs.schema.entries import Lore, Option
from dplus.packs.sources.header import CORE
from dplus.packs.terms import ENGINE_WORDS, game_word
from dplus.packs.wording import shown_option
from dplus.present.words import paragraphs

RULES_TAG = "rules"
# With the first: what is needed between sessions, and so has no place on a GM screen.
CREATION_TAG = "creation"

_FIELD = re.compile(r"([D+]?)\{(\w+)(?:\.(\w+))?\}")
_PROVISO = re.compile(r"\{(if|unless) (lore\.)?(\w+)\} *")


def setting_lore(content: Content) -> list[Lore]:
    return _in_order(it for it in content.lore.values() if RULES_TAG not in it.tags)


def rules_lore(content: Content, *, creation: bool | None = None) -> list[Lore]:
    """All of it, or else only what is about `creation`, or is not."""
    rules = (it for it in content.lore.values() if RULES_TAG in it.tags)
    return _in_order(it for it in rules if creation in (None, CREATION_TAG in it.tags))


def footnote(texts: Iterable[str]) -> Text:
    """What the dagger means, if one of these has it."""
    meaning = _("† A ruling of this engine, where the published rules are silent or unclear.")
    return meaning if any("†" in it for it in texts) else ""


def _in_order(entries: Iterable[Lore]) -> list[Lore]:
    return sorted(entries, key=lambda it: it.order)


def rules_text(content: Content, entry: Lore) -> list[str]:
    """Its paragraphs, as they hold in this game."""
    kept = (" ".join(_lines_in_force(content, part)) for part in paragraphs(entry.text))
    return [_FIELD.sub(lambda field: _filled(content, field), part) for part in kept if part]


def _lines_in_force(content: Content, paragraph: str) -> Iterator[str]:
    for line in paragraph.splitlines():
        start = 0
        while (proviso := _PROVISO.match(line, start)) and (
            proviso[2] or proviso[3] in content.rules
        ):
            word, is_lore, id = proviso.groups()
            if bool(id in content.lore if is_lore else content.rules[id]) != (word == "if"):
                break
            start = proviso.end()
        else:
            yield line[start:]


def _filled(content: Content, field: re.Match[str]) -> str:
    """A field that names nothing stays as written, for its author to see."""
    prefix, id, key = field.groups()
    value = content.rules.get(id)
    if key:
        return f"{prefix}{value[key]}" if isinstance(value, Mapping) and key in value else field[0]
    if value is not None:
        return str(shown_option(content, content.options[id], value, prefix))
    is_term = id in content.terms or id in ENGINE_WORDS
    return f"{prefix}{game_word(content, id)}" if is_term else field[0]


def other_options(content: Content) -> list[Option]:
    """The universes' own options, and those of the edition that are not at their default."""
    house_rules = {it.id for it in content.house_rules}
    published = {it.id for it in content.packs if it.kind == "ruleset" or it.id == CORE}
    return [
        it
        for it in content.options.values()
        if it.source.pack not in house_rules
        and (it.source.pack not in published or content.rules[it.id] != it.default)
    ]
