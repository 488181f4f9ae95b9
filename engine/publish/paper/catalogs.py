"""A booklet's chapters on skills, magic, powers, gear, conditions and tables."""

from collections.abc import Iterable, Iterator

from dplus.base.i18n import Text, _
from dplus.base.names import fold
from dplus.packs.content import Content
from dplus.packs.entries import (
    CHARACTERISTICS,
    Counter,
    EffectEntry,
    Entry,
    Spell,
    Weapon,
)
from dplus.packs.option_words import term_name
from dplus.publish.paper import reference, wording
from dplus.publish.paper.model import (
    APART,
    Block,
    Card,
    Cards,
    Column,
    Heading,
    Paragraph,
    Row,
    Table,
)
from dplus.publish.paper.typography import capitalised, strung
from dplus.publish.paper.wording import by_name
from dplus.rules.game import Game


def section(heading: Heading, blocks: Iterable[Block]) -> list[Block]:
    """Nothing at all, if there is nothing to put under the heading."""
    body = [it for it in blocks if not isinstance(it, Cards) or it.cards]
    return [heading, *body] if body else []


def tags_of(content: Content, entry: Entry) -> str:
    return capitalised(wording.tag_names(content, entry.tags))


def _card(content: Content, entry: EffectEntry, *figures: Text) -> Card:
    # A weapon's tags are among its figures, as types of damage.
    line = strung([*figures, "" if isinstance(entry, Weapon) else tags_of(content, entry)], APART)
    named = wording.explained(content, wording.conditions_named(content, entry))
    return Card(entry.name, line, entry.description, wording.rules_of(content, entry), facts=named)


def skills(content: Content) -> Iterator[Block]:
    for id in CHARACTERISTICS:
        rows = [
            Row([it.name, it.description, tags_of(content, it)])
            for it in by_name(content.skills.values())
            if it.characteristic == id
        ]
        if rows:
            yield Heading(term_name(content.terms, id))
            yield Table([Column("", 2.6), Column("", 7), Column("", 1.9)], rows)


def magic(content: Content, game: Game | None) -> Iterator[Block]:
    for school in by_name(content.schools.values()):
        rolled = term_name(content.terms, school.characteristic)
        yield Heading(school.name, aside=strung([rolled, tags_of(content, school)], APART))
        if school.description:
            yield Paragraph(school.description, style="flavour")
        spells = by_name(it for it in content.spells.values() if it.school == school.id)
        spells.sort(key=lambda it: it.tier)
        yield Cards([_spell_card(content, game, it) for it in spells])


def _spell_card(content: Content, game: Game | None, spell: Spell) -> Card:
    cost = wording.spell_cost(game, spell) if game else ""
    return _card(content, spell, *wording.spell_facts(content, spell, cost))


def powers(content: Content) -> Iterator[Block]:
    for tier in sorted({it.tier for it in content.powers.values()}):
        yield Heading(_("Tier {tier}", tier=tier))
        yield Cards(
            [_card(content, it) for it in by_name(content.powers.values()) if it.tier == tier]
        )


def equipment(content: Content) -> Iterator[Block]:
    if content.damage:
        yield from (Heading(_("Damage")), reference.damage(content))
    weapons = by_name(content.weapons.values())
    weapons.sort(key=lambda it: fold(str(wording.skill_name(content, it.skill))))
    cards = [_card(content, it, *_weapon_figures(content, it)) for it in weapons]
    yield from section(Heading(_("Weapons")), [Cards(cards)])
    cards = [_card(content, it) for it in by_name(content.items.values())]
    yield from section(Heading(_("Items")), [Cards(cards)])


def _weapon_figures(content: Content, weapon: Weapon) -> Iterator[Text]:
    yield wording.skill_name(content, weapon.skill)
    yield from wording.weapon_facts(content, weapon)


def conditions(content: Content) -> Iterator[Block]:
    yield Cards([_card(content, it) for it in by_name(content.conditions.values())])


def counters(content: Content) -> Iterator[Block]:
    if content.counters:
        titles = (_("At first"), _("Maximum"), _("Resets"))
        columns = [Column(_("Name"), 3), *(Column(title, 1, "center") for title in titles)]
        yield Table(columns, list(map(_counter_row, by_name(content.counters.values()))))


def _counter_row(counter: Counter) -> Row:
    most = "—" if counter.maximum is None else str(counter.maximum)
    cells: list[Text] = [counter.name, str(counter.start), most, wording.reset_of(counter)]
    return Row(cells, counter.description)


def tables(content: Content) -> Iterator[Block]:
    for table in by_name(content.tables.values()):
        yield Heading(table.name)
        if table.description:
            yield Paragraph(table.description, style="flavour")
        yield reference.random_table(content, table, narrow=False)
