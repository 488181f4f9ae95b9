"""The GM's choices: `old = new`, where `old` is [NAME:][SECTION.]ID, and `new` may be "dormant"."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import _, joined
from dplus.base.names import fold, suggestion
from dplus.campaign.moving.belongings import Belonging
from dplus.campaign.moving.sheet_capacity import DECLARED, Places
from dplus.packs.lookup import find
from dplus.packs.schema.sections import namespace
from dplus.rules.character.character import Dormant, Part

DORMANT = "dormant"
_PARTS = {name: part for part in DECLARED for name in namespace(part)}


def choice_key(who: str, entry: Dormant) -> str:
    """Names one entry of one character."""
    return f"{who}:{entry.section}.{entry.id}"


class _Key(NamedTuple):
    typed: str
    who: str
    section: Part | None
    word: str

    @classmethod
    def read(cls, typed: str) -> "_Key":
        who, _colon, rest = typed.rpartition(":")
        section, _dot, word = rest.strip().partition(".")
        if word and section in _PARTS:
            return cls(typed, fold(who), _PARTS[section], fold(word))
        return cls(typed, fold(who), None, fold(rest))

    def names(self, who: str, entry: Dormant) -> bool:
        return (
            self.who in ("", fold(who))
            and entry.section in ((self.section,) if self.section else DECLARED)
            and self.word in map(fold, (entry.id, *entry.label.spellings()))
        )


class Choices:
    """One move's choices, shared by all its characters. The most precise one wins."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self._given = given
        self._keys = sorted(map(_Key.read, given), key=lambda it: (bool(it.who), bool(it.section)))
        self._used: set[str] = set()
        self._seen: set[str] = set()

    def of(self, who: str, belongings: Sequence[Belonging], target: Places) -> dict[Belonging, str]:
        self._seen |= {it.entry.id for it in belongings if it.entry.section in DECLARED}
        chosen = {}
        for key in self._keys:
            named = [it for it in belongings if key.names(who, it.entry)]
            for it in self._meant(key, named, target):
                chosen[it] = _new_id(self._given[key.typed], it.entry, target)
                is_itself = it.entry.invented and chosen[it] == it.entry.home_id
                has_no_bonus = it.entry.section == "skills" and it.entry.amount is None
                if chosen[it] and has_no_bonus and not is_itself:
                    raise DplusError(
                        _(
                            "{who} has no bonus in {id} to move. Drop that choice.",
                            who=who,
                            id=it.entry.label,
                        )
                    )
                self._used.add(key.typed)
        return chosen

    def require_all_used(self) -> None:
        for key in self._keys:
            if key.typed not in self._used:
                raise DplusError(
                    _(
                        "The choice for “{typed}” fits nobody’s sheet. {remedy}",
                        typed=key.typed,
                        remedy=suggestion(key.word, self._seen),
                    )
                )

    def _meant(self, key: _Key, named: list[Belonging], target: Places) -> Iterable[Belonging]:
        """A skill and a weapon often share an id: the new entry then tells which is meant."""
        if len({it.entry.section for it in named}) > 1:
            new = self._given[key.typed]
            fitting = [it for it in named if _fits(new, it.entry, target)]
            if len({it.entry.section for it in fitting}) != 1:
                spelt = (f"{it.entry.section}.{it.entry.id}" for it in named)
                raise DplusError(
                    _(
                        "“{typed}” names several entries. Write one of: {choices}.",
                        typed=key.typed,
                        choices=joined(spelt),
                    )
                )
            named = fitting
        # Of two with one id, the dormant one is the one that waits for a choice.
        return sorted(named, key=lambda it: it.awake)[:1]


def _new_id(typed: str, old: Dormant, target: Places) -> str:
    section, own = old.section, old.home_id or old.id
    if old.invented and fold(typed) in (fold(own), fold(old.invented.name)):
        return own
    if not typed.strip() or (fold(typed) == DORMANT and DORMANT not in target.of(section)):
        return ""
    sections = map(target.content.section, namespace(section))
    entries = {id: entry for entries in sections for id, entry in entries.items()}
    noun = target.content.schema[section].noun
    return target.follow(section, typed) or find(entries, typed, noun).id


def _fits(typed: str, old: Dormant, target: Places) -> bool:
    try:
        _new_id(typed, old, target)
    except DplusError:
        return False
    return True
