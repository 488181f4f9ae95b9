"""dplus search"""

from textwrap import shorten
from typing import Annotated

from rich.console import Console
from rich.padding import Padding

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, plural
from dplus.base.json_data import json_object
from dplus.base.names import fold
from dplus.cli.framework.command import Reply, UsageError, command
from dplus.cli.framework.parameters import Argument, Option
from dplus.cli.table import TableOptions, open_table
from dplus.cli.terminal import plain, say
from dplus.packs.content import Content
from dplus.packs.loading import load_content
from dplus.present.cards import Card
from dplus.present.presenter import Presenter
from dplus.present.words import strung
from dplus.publish import search as searching
from dplus.rules.game import Game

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
    content = _content(where)
    hits = searching.search(content, typed, section)

    def show(console: Console) -> None:
        presenter = _presenter(content)
        for hit in hits:
            heading = plain(hit.entry.name, "bold")
            noun = content.schema[hit.section].noun
            console.print(heading + plain(f"  {noun} · {hit.entry.id}", "dim"))
            for line in _lines(presenter.card(hit.section, hit.entry.id), hit):
                console.print(Padding(plain(line), (0, 0, 0, 2), expand=False))
        say(console, plural("{count} result", "{count} results", len(hits)), "dim")

    cards = ((it, Presenter(content).card(it.section, it.entry.id)) for it in hits)
    results = [json_object(it) | {"text": _text(card, it)} for it, card in cards]
    return Reply({"results": results}, show)


def _content(where: TableOptions) -> Content:
    if where.campaign_path():
        return open_table(where, ()).game.content
    # No plugin is needed, so an untrusted pack can be searched too.
    return load_content(where.choice().setting(), where.library())


def _presenter(content: Content) -> Presenter:
    try:
        return Presenter(Game(content))
    except DplusError:
        return Presenter(content)


def _lines(card: Card, hit: searching.Hit) -> list[str]:
    excerpt = "" if hit.excerpt in " ".join(card.figures().split()) else hit.excerpt
    texts = _short(card.description, *(it.text for it in card.sentences), excerpt)
    named = (strung([_("{label}:", label=it.name), it.gist], " ") for it in card.mentions)
    return list(dict.fromkeys(filter(None, (card.figures(), *texts, *named))))


def _text(card: Card, hit: searching.Hit) -> list[str]:
    """What scripts are given, which leaves out figures and costs."""
    effect = (it.text for it in card.sentences if it.key == "effect")
    return _short(card.description, *effect, hit.excerpt)


def _short(*texts: Text) -> list[str]:
    lines = filter(None, map(str, texts))
    return list(dict.fromkeys(shorten(line, _EXCERPT, placeholder="…") for line in lines))
