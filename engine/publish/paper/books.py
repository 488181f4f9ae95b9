"""A pack's booklet: its chapters, in order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from dplus.base.i18n import Text, _
from dplus.packs.content import Content, Pack
from dplus.packs.header import CORE
from dplus.packs.sections import KINDS
from dplus.packs.trust import is_trusted
from dplus.publish.paper import catalogs, people, probes, reference, summary, tracks, wording
from dplus.publish.paper.catalogs import section
from dplus.publish.paper.model import APART, Block, Document, Heading, Paper, Paragraph
from dplus.publish.paper.typography import capitalised, paragraphs, strung
from dplus.rules.game import Game


def without_code(content: Content) -> Text:
    """Why derived values are missing from this game's booklet. Empty if they are not."""
    if not (untrusted := [it.name for it in content.packs if not is_trusted(it.source)]):
        return ""
    return _(
        "The code of {packs} is not trusted, and was not run. So life, will, wound penalties, the "
        "cost of spells and any questions asked at creation are left out.",
        packs=strung(untrusted),
    )


def book(
    content: Content, pack: Pack | None = None, paper: Paper = "a4", *, for_players: bool = False
) -> Document:
    """The whole game, under the cover of one of its packs: by default, the universe."""
    pack, caveat = pack or content.universe, without_code(content)
    game = None if caveat else Game(content)
    changes = (_("Special rules"), _special_rules(content))
    is_about_rules = pack.kind == "house_rule"
    open_to_all = [
        *([changes] if is_about_rules else []),
        (_("The setting"), _setting(content)),
        (_("Making a character"), _creation(content, game)),
        (_("Playing"), _playing(content, game)),
        *([] if is_about_rules else [changes]),
        (_("Skills"), catalogs.skills(content)),
        (_("Schools and spells"), catalogs.magic(content, game)),
        (_("Powers"), catalogs.powers(content)),
        (_("Equipment"), catalogs.equipment(content)),
        (_("Conditions"), catalogs.conditions(content)),
        (_("Counters"), catalogs.counters(content)),
        (_("Random tables"), catalogs.tables(content)),
        (_("Archetypes"), people.stat_blocks(content, game, "pc")),
    ]
    secret = [
        (_("Bestiary"), people.stat_blocks(content, game, "npc")),
        (_("Scenarios"), people.scenarios(content)),
    ]
    blocks: list[Block] = [Paragraph(caveat, style="note")] if caveat else []
    blocks += _chapters(open_to_all)
    if not for_players and (hidden := _chapters(secret)):
        # On a page of its own, so that the players' part can be handed out alone.
        first, *rest = hidden
        assert isinstance(first, Heading)
        blocks += [replace(first, new_page=True, aside=_("for the GM only")), *rest]
    blocks += _chapters([(_("Credits"), _credits(content))])
    audience = _("Players’ booklet") if for_players else ""
    kind = "" if pack.kind == "universe" else capitalised(KINDS[pack.kind])
    played = (it.name for it in (content.ruleset, *content.house_rules) if it is not pack)
    return Document(
        layout="book",
        title=pack.name,
        subtitle=strung([audience, kind, *played], APART),
        blurb=pack.description,
        footer=strung([strung(pack.authors), _version(pack)], APART),
        accent=pack.accent or content.universe.accent,
        paper=paper,
        blocks=blocks,
    )


def _chapters(chapters: Iterable[tuple[Text, Iterable[Block]]]) -> list[Block]:
    return [block for title, body in chapters for block in section(Heading(title, 1), body)]


def _setting(content: Content) -> Iterator[Block]:
    for entry in summary.setting_lore(content):
        yield Heading(entry.name)
        yield from (Paragraph(it, style="flavour") for it in paragraphs(entry.description))
        yield from map(Paragraph, paragraphs(entry.text))


def _rules(content: Content, *, creation: bool) -> Iterator[Block]:
    entries = [
        it for it in summary.rules_lore(content) if (summary.CREATION_TAG in it.tags) == creation
    ]
    texts = [summary.rules_text(content, it) for it in entries]
    if entries and any(_special_rules(content)):
        yield Paragraph(_("Where the special rules differ, they prevail."), style="flavour")
    for entry, text in zip(entries, texts, strict=True):
        yield from section(Heading(entry.name), map(Paragraph, text))
    if any(summary.RULING_MARK in part for text in texts for part in text):
        yield Paragraph(summary.RULINGS, style="note")


def _creation(content: Content, game: Game | None) -> Iterator[Block]:
    yield from _rules(content, creation=True)
    for choice in probes.creation_plan(game).choices if game else ():
        yield Heading(choice.label)
        yield Paragraph(_("Choose from: {choices}.", choices=strung(choice.options.values())))


def _playing(content: Content, game: Game | None) -> Iterator[Block]:
    yield from _rules(content, creation=False)
    yield from (Heading(_("Difficulties")), reference.difficulties(content))
    yield from tracks.wound_table(game) if game else ()


def _special_rules(content: Content) -> Iterator[Block]:
    for group in reference.changed_rules(content, explained=True):
        yield from group


def _version(pack: Pack) -> Text:
    return _("version {version}", version=pack.version)


def _credits(content: Content) -> Iterator[Block]:
    for pack in reversed(content.packs):
        if pack.id != CORE:
            authors = _("by {authors}", authors=strung(pack.authors)) if pack.authors else ""
            licence = _("licence {licence}", licence=pack.license) if pack.license else ""
            facts = f"({strung([_version(pack), authors, licence], APART)})."
            # An edition's description is where it credits the game's authors.
            about = pack.description if pack.kind == "ruleset" else ""
            yield Paragraph(strung([facts, about], " "), pack.name)
    yield Paragraph(wording.UNOFFICIAL)
