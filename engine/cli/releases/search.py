"""dplus search"""

from collections.abc import Iterator
from textwrap import shorten
from typing import Annotated

from rich.console import Console
from rich.padding import Padding

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, plural
from dplus.base.names import fold
from dplus.cli.command import Reply, UsageError, command
from dplus.cli.parameters import Argument, Option
from dplus.cli.table import TableOptions, open_table
from dplus.cli.terminal import plain, say
from dplus.packs.content import Content
from dplus.packs.entries import EffectEntry, Spell, Weapon
from dplus.packs.loading import load_content
from dplus.packs.sections import NOUNS, unknown_section
from dplus.publish import search as searching
from dplus.publish.paper import wording
from dplus.publish.paper.model import APART
from dplus.publish.paper.typography import strung
from dplus.rules.game import Game
from dplus.rules.sentences import effect_sentences

_EXCERPT = 240


@command(
    _("Search a game’s content, blind to case and accents."),
    example="dplus search revolver --universe western",
)
def search(
    words: Annotated[list[str], Argument("WORDS", _("An entry must hold them all."))],
    where: TableOptions,
    section: Annotated[
        str | None, Option("--section", _("Only this section, such as spells."), "NAME")
    ] = None,
) -> Reply:
    if not fold(typed := " ".join(words)):
        raise UsageError(_("Give a word to search for."))
    if section not in (None, *searching.SEARCHED):
        raise DplusError(unknown_section(section or "", searching.SEARCHED))
    content = _content(where)
    hits = searching.search(content, typed, (section,) if section else searching.SEARCHED)

    def show(console: Console) -> None:
        for hit in hits:
            heading = plain(hit.entry.name, "bold")
            console.print(heading + plain(f"  {NOUNS[hit.section]} · {hit.entry.id}", "dim"))
            for line in _card(content, hit):
                console.print(Padding(plain(line), (0, 0, 0, 2), expand=False))
        say(console, plural("{count} result", "{count} results", len(hits)), "dim")

    results = [
        {
            "section": it.section,
            "id": it.entry.id,
            "name": str(it.entry.name),
            "text": _lines(content, it),
        }
        for it in hits
    ]
    return Reply({"results": results}, show)


def _content(where: TableOptions) -> Content:
    if where.campaign_path():
        return open_table(where, ()).game.content
    # No plugin is needed, so an untrusted pack can be searched too.
    return load_content(where.choice().setting(), where.library())


def _card(content: Content, hit: searching.Hit) -> Iterator[str]:
    entry = hit.entry
    if isinstance(entry, Spell):
        yield strung(wording.spell_facts(content, entry, _cost(content, entry)), APART)
    if isinstance(entry, Weapon):
        yield strung(wording.weapon_facts(content, entry), APART)
    yield from _lines(content, hit)
    if isinstance(entry, EffectEntry):
        named = wording.conditions_named(content, entry)
        yield from (strung(fact, " ") for fact in wording.explained(content, named))


def _cost(content: Content, spell: Spell) -> Text:
    try:
        return wording.spell_cost(Game(content), spell)
    except DplusError:
        return ""


def _lines(content: Content, hit: searching.Hit) -> list[str]:
    effect = effect_sentences(content, getattr(hit.entry, "effect", None))
    lines = (str(hit.entry.description), *map(str, effect), hit.excerpt)
    return list(dict.fromkeys(shorten(line, _EXCERPT, placeholder="…") for line in lines if line))
