"""What an entry grants, as sentences."""

from collections.abc import Iterator
from functools import partial

from dplus.base.i18n import Text, _, joined, plural
from dplus.effects.prose.words import all_of
from dplus.packs.content import Content
from dplus.packs.schema.entries import Grants
from dplus.packs.schema.fields import reference
from dplus.packs.wording import shown_value, term_name
from dplus.present.words import NO_BREAK, signed, strung, tag_names
from dplus.rules.character.past import Endowment
from dplus.rules.creation.reply_problems import lack


def _name(content: Content, section: str, id: str) -> str:
    return str(shown_value(content, reference(section), id))


def endowed(content: Content, endowment: Endowment) -> Iterator[Text]:
    """What an answer or a row gives a new character."""
    name = partial(_name, content)
    yield from granted(content, endowment.grants)
    if ids := endowment.traits:
        names = all_of([name("traits", id) for id in ids])
        yield plural(
            "You have the trait {names}.", "You have the traits {names}.", len(ids), names=names
        )
    handed = [
        strung([name(section, id), signed(count)], NO_BREAK)
        if section == "counters"
        else strung([name(section, id), f"×{count}" if count > 1 else ""], NO_BREAK)
        for section, id, count in endowment.handed
    ]
    if handed:
        yield _("You start with: {things}.", things=strung(handed))
    yield from (lack(content, id) for id in endowment.lacking)


def granted(content: Content, grants: Grants) -> Iterator[Text]:
    name = partial(_name, content)
    bonuses = [
        (term_name(content.terms, "life"), grants.life),
        (term_name(content.terms, "will"), grants.will),
        *((name("skills", id), bonus) for id, bonus in grants.skills.items()),
    ]
    if figures := [joined([label, signed(it)], NO_BREAK) for label, it in bonuses if it]:
        yield joined([joined(figures), "."], "")
    for id, sides in grants.characteristics.items():
        characteristic = term_name(content.terms, id)
        yield _("Your {name} die becomes a D{sides}.", name=characteristic, sides=sides)
    if ids := grants.weapons:
        names = all_of([name("weapons", id) for id in ids])
        yield plural(
            "You have the weapon {names}.", "You have the weapons {names}.", len(ids), names=names
        )
    if ids := grants.powers:
        names = all_of([name("powers", id) for id in ids])
        yield plural(
            "You have the power {names}.", "You have the powers {names}.", len(ids), names=names
        )
    if tags := tag_names(content, grants.tags):
        yield _("You count as: {tags}.", tags=tags)
