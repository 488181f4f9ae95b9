"""What becomes of one character, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from dplus.base.i18n import Text, _
from dplus.campaign.moving.matching import Reason
from dplus.rules.character import Character, Part

_WHY: dict[Reason, Text] = {
    "same_id": _("same id"),
    "renamed": _("renamed"),
    "returned": _("as it was in this universe"),
    "concept": _("same concept"),
    "chosen": _("the GM’s choice"),
    "twin": _("the game has this skill itself"),
    "invented": _("invented"),
    "no_match": _("nothing like it here"),
    "removed": _("not in the packs"),
    "left": _("the GM’s choice"),
}


class Form(NamedTuple):
    """An entry in one game. `detail` is its bonus, number of copies, value or answer."""

    id: str
    name: Text
    detail: Text = ""

    @property
    def text(self) -> Text:
        return (
            _("{entry} {detail}", entry=self.name, detail=self.detail) if self.detail else self.name
        )

    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, "name": str(self.name), "detail": str(self.detail)}


@dataclass(frozen=True, kw_only=True)
class Fate:
    """`key` names the entry in a move's `choices`, and `candidates` are the free entries for it."""

    who: str
    section: Part
    key: str
    before: Form
    # None if it will lie dormant.
    after: Form | None
    was_dormant: bool
    reason: Reason
    # The entry of the sheet that holds what this one would have become.
    rival: Text = ""
    # "school" or "skill", when it was the other.
    becomes: Literal["school", "skill"] | None = None
    candidates: tuple[Form, ...] = ()

    @property
    def outcome(self) -> Literal["kept", "changed", "woken", "dormant"]:
        if self.after is None:
            return "dormant"
        if self.was_dormant:
            return "woken"
        same = (self.after.id, self.after.detail) == (self.before.id, self.before.detail)
        return "kept" if same and not self.becomes else "changed"

    @property
    def stays(self) -> bool:
        """As it was, awake or dormant."""
        return self.outcome == "kept" or (self.was_dormant and self.after is None)

    @property
    def is_open(self) -> bool:
        """Whether to ask the GM: this move would put it to sleep, and it has somewhere to go."""
        falls_asleep = self.after is None and not self.was_dormant and self.reason != "left"
        passing = self.section in ("conditions", "counters")
        return falls_asleep and bool(self.candidates) and not passing

    @property
    def why(self) -> Text:
        if self.reason == "taken":
            return _("its match went to {rival}", rival=self.rival)
        if self.reason == "next_free":
            return _("same concept; the best match went to {rival}", rival=self.rival)
        if self.becomes == "school":
            return _("{why}; a school here", why=_WHY[self.reason])
        if self.becomes == "skill":
            return _("{why}; a plain skill here", why=_WHY[self.reason])
        return _WHY[self.reason]

    def to_json(self) -> dict[str, Any]:
        return {
            "section": self.section,
            "key": self.key,
            "before": self.before.to_json(),
            "after": self.after.to_json() if self.after else None,
            "outcome": self.outcome,
            "reason": self.reason,
            "why": str(self.why),
            "open": self.is_open,
            "candidates": [{"id": it.id, "name": str(it.name)} for it in self.candidates],
        }


@dataclass(frozen=True, kw_only=True)
class Conversion:
    """The overviews are what `character show --json` gives, before and after."""

    before: Character
    after: Character
    overview_before: Mapping[str, Any]
    overview_after: Mapping[str, Any]
    fates: tuple[Fate, ...]
    warnings: tuple[Text, ...] = ()
    retired: bool = False

    @property
    def name(self) -> str:
        return self.before.name

    @property
    def moves_an_entry(self) -> bool:
        return not all(fate.stays for fate in self.fates)

    @property
    def open_choices(self) -> list[Fate]:
        return [fate for fate in self.fates if fate.is_open]

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "retired": self.retired,
            "before": dict(self.overview_before),
            "after": dict(self.overview_after),
            "fates": [fate.to_json() for fate in self.fates],
            "warnings": list(map(str, self.warnings)),
        }
