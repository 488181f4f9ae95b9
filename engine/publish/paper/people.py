"""Archetypes and NPCs as stat blocks, and the scenarios that use them."""

from collections.abc import Iterator

from dplus.base.i18n import Text, _
from dplus.packs.content import Content
from dplus.packs.entries import CHARACTERISTICS, Profile
from dplus.packs.option_words import term_name
from dplus.publish.paper import wording
from dplus.publish.paper.catalogs import tags_of
from dplus.publish.paper.model import Block, Card, Cards, Fact, Heading, Paragraph
from dplus.publish.paper.typography import NO_BREAK, paragraphs, signed, strung
from dplus.publish.paper.wording import by_name
from dplus.rules.character import Character, CharacterKind, from_profile
from dplus.rules.character_file.layout import die_text
from dplus.rules.game import Game
from dplus.rules.sheet import Sheet


def stat_blocks(content: Content, game: Game | None, kind: CharacterKind) -> Iterator[Block]:
    profiles = content.npcs if kind == "npc" else content.archetypes
    blank = Character(
        name="", universe=content.universe.id, ruleset=content.ruleset.id, characteristics={}
    )
    yield Cards(
        [
            _stat_block(content, game, it, from_profile(it, kind, blank))
            for it in by_name(profiles.values())
        ]
    )


def _stat_block(content: Content, game: Game | None, profile: Profile, who: Character) -> Card:
    life, will = profile.life, profile.will
    derived: list[Fact] = []
    if game:
        sheet = Sheet(game, who)
        life, will = sheet.max_life, sheet.max_will
        derived = [*wording.sheet_facts(game, who), *wording.answers(game, who)]
    tiles = [Fact(term_name(content.terms, id), die_text(who, id)) for id in CHARACTERISTICS]
    for pool, most in (("life", life), ("will", will)):
        tiles.append(Fact(term_name(content.terms, pool), "—" if most is None else str(most)))
    facts = [*derived, *(it for it in _belongings(content, profile) if it.value)]
    labelled = [Fact(_("{label}:", label=label), value) for label, value in facts]
    return Card(profile.name, tags_of(content, profile), profile.description, "", tiles, labelled)


def _belongings(content: Content, profile: Profile) -> Iterator[Fact]:
    skills = sorted(profile.skills.items(), key=lambda pair: -pair[1])
    rated = (f"{wording.skill_name(content, id)}{NO_BREAK}{signed(it)}" for id, it in skills)
    yield Fact(_("Skills"), strung(rated))
    armed = (
        f"{name} ({strung(wording.weapon_facts(content, content.weapons[id]))})"
        for id, name in wording.counted(profile.weapons, content.weapons)
    )
    yield Fact(_("Weapons"), strung(armed))
    yield Fact(_("Items"), strung(it for _id, it in wording.counted(profile.items, content.items)))
    for id in profile.powers:
        yield Fact(content.powers[id].name, wording.gist(content, content.powers[id]))


def scenarios(content: Content) -> Iterator[Block]:
    for scenario in content.scenarios.values():
        yield Heading(scenario.name)
        yield from (Paragraph(it, style="flavour") for it in paragraphs(scenario.description))
        yield from map(Paragraph, paragraphs(scenario.text))
        cast: list[Text] = [content.npcs[id].name for id in scenario.npcs]
        if cast:
            yield Paragraph(strung(cast), _("{label}:", label=_("NPCs")))
