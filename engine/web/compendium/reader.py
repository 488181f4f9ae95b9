"""What a page says of an entry: its figures, its effect as sentences, and where it is."""

from collections.abc import Iterator
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.packs import entries
from dplus.packs.entries import CHARACTERISTICS, Effect, Entry, Profile
from dplus.packs.option_words import shown_option
from dplus.packs.pack_names import pack_name
from dplus.packs.sections import namespace
from dplus.publish.paper import wording
from dplus.publish.paper.summary import RULES_TAG
from dplus.publish.paper.typography import paragraphs
from dplus.rules.character import Character, from_profile
from dplus.rules.character_file.layout import die_text
from dplus.web.opened import Opened

_RESETS = {
    "round": _("resets each round"),
    "fight": _("resets each fight"),
    "scene": _("resets each scene"),
    "day": _("resets each day"),
}
_PREVENTS = {"action": _("prevents acting"), "defence": _("prevents defending")}


class Link(NamedTuple):
    """An id that the game lacks has no `url`."""

    name: Text
    url: str = ""


class Reader:
    row_results = staticmethod(entries.row_results)
    paragraphs = staticmethod(paragraphs)

    def __init__(self, opened: Opened) -> None:
        self.game = opened.view.readable_game
        self.content = self.game.content
        self.url = f"{opened.url}/compendium"

    def link(self, section: str, id: str) -> Link:
        for name in namespace(section):
            if entry := getattr(self.content, name).get(id):
                chapter = self.chapter_of(name, entry)
                return Link(entry.name, f"{self.url}/{chapter}#{chapter}-{id}")
        return Link(id)

    def chapter_of(self, section: str, entry: Entry) -> str:
        return "rules" if section == "lore" and RULES_TAG in entry.tags else section

    def sentences(self, effect: Effect | None) -> list[Text]:
        return wording.effect_words(self.content, effect)

    def conditions(self, entry: Entry | entries.Row) -> list[tuple[Link, Text]]:
        """Each condition that it names, and what that does."""
        if not isinstance(entry, entries.EffectEntry | entries.Row):
            return []
        named = wording.conditions_named(self.content, entry)
        return [(self.link("conditions", it.id), wording.gist(self.content, it)) for it in named]

    def tags(self, entry: Entry) -> str:
        """Those of a weapon or of a damage class are among its figures, as types of damage."""
        is_damage = isinstance(entry, entries.Weapon | entries.DamageClass)
        return "" if is_damage else wording.tag_names(self.content, entry.tags)

    def pack_name(self, id: str) -> Text:
        return pack_name(id, self.content)

    def difficulties(self) -> dict[str, int]:
        return wording.named_numbers(self.content, "difficulties")

    def figures(self, entry: Entry, owner: Character | None = None) -> list[Text]:
        """A spell may cost its `owner` more or less than it costs others."""
        costs = entry.cost.items() if isinstance(entry, entries.Usable) else ()
        counters = self.content.counters
        return [
            *filter(None, self._figures(entry, owner)),
            *(
                _("costs {amount} {counter}", amount=n, counter=counters[id].name)
                for id, n in costs
            ),
        ]

    def _figures(self, entry: Entry, owner: Character | None) -> Iterator[Text]:
        game = self.game
        match entry:
            case entries.Skill():
                yield game.term(entry.characteristic)
            case entries.Weapon():
                yield game.skills[entry.skill].name
                yield from wording.weapon_facts(self.content, entry)
            case entries.Spell():
                cost = wording.spell_cost(game, entry, owner)
                yield from wording.spell_facts(self.content, entry, cost)
            case entries.Power():
                yield _("tier {tier}", tier=entry.tier)
            case entries.Item(used_up=True):
                yield _("single use")
            case entries.DamageClass():
                yield wording.dice_text(entry.dice)
                yield wording.tag_names(self.content, entry.tags)
            case entries.Table():
                yield wording.dice_text(entry.roll)
            case entries.Condition():
                yield from map(_PREVENTS.__getitem__, entry.prevents)
            case entries.Counter():
                yield _("starts at {number}", number=entry.start)
                if entry.maximum is not None:
                    yield _("at most {number}", number=entry.maximum)
                if entry.reset in _RESETS:
                    yield _RESETS[entry.reset]
            case entries.Option():
                yield shown_option(self.content, entry, game.rules[entry.id])
            case Profile():
                yield from self._profile(entry)

    def _profile(self, profile: Profile) -> Iterator[Text]:
        game = self.game
        is_npc = self.content.npcs.get(profile.id) is profile
        character = from_profile(profile, "npc" if is_npc else "pc", game.blank_character())
        yield from (f"{game.term(id)} {die_text(character, id)}" for id in CHARACTERISTICS)
        try:
            pools = game.pools(character)
        except DplusError:
            # Only the game's code knows them, and it may not run.
            return
        yield from (f"{game.term(id)} {amount}" for id, amount in pools._asdict().items())
        yield from (f"{label} {value}" for label, value in wording.sheet_facts(game, character))
