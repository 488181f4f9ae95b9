"""What a study of balance finds, as plain values."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from dplus.base.errors import Source
from dplus.base.i18n import Text

Section = Literal["powers", "spells", "items", "weapons"]
Kind = Literal["duel", "check", "healing"]
Band = Literal["easy", "fair", "hard", "deadly"]

# Each band holds the chances of falling from the bound before it up to its own.
BANDS: dict[Band, float] = {"easy": 0.2, "fair": 0.5, "hard": 0.8, "deadly": float("inf")}


class Figure(NamedTuple):
    """`margin` is half of the 95% confidence interval, or None if the value is exact."""

    value: float
    margin: float | None = None

    @property
    def is_nil(self) -> bool:
        return abs(self.value) <= (self.margin or 1e-7)

    def to_json(self) -> dict[str, Any]:
        method = "exact" if self.margin is None else "simulation"
        return {"value": self.value, "method": method, "margin": self.margin}


class Measure(NamedTuple):
    """`gain` is added to the chance of a duel or a check, or is the share of life that is healed.

    A `situational` one needs an opponent or a kind of damage that an ordinary duel lacks.
    One that `takes_a_turn` is used in the fight, in place of an attack.
    """

    kind: Kind
    reference: Text
    gain: Figure
    situational: bool = False
    takes_a_turn: bool = False

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "reference": str(self.reference),
            "gain": self.gain.to_json(),
            "situational": self.situational,
            "takes_a_turn": self.takes_a_turn,
        }


@dataclass(frozen=True, kw_only=True)
class Worth:
    """One entry. The first measure is the one by which it is ranked."""

    section: Section
    id: str
    name: Text
    tier: int | None
    source: Source
    measures: tuple[Measure, ...]
    # Why there is no measure: it has no effect, or no reference brings its effect into play.
    unmeasured: Literal["narrative", "out_of_reach"] | None = None

    def to_json(self) -> dict[str, Any]:
        return {
            "name": str(self.name),
            "tier": self.tier,
            "source": self.source.to_json(),
            "measures": [measure.to_json() for measure in self.measures],
            "unmeasured": self.unmeasured,
        }


class Outlier(NamedTuple):
    """`median` is that of the entry's own tier, or for "outdoes", of the tier above."""

    entry: Worth
    reason: Literal["outdoes", "strong", "weak"]
    median: float

    def to_json(self) -> dict[str, Any]:
        entry = self.entry
        return {
            "section": entry.section,
            "id": entry.id,
            "reason": self.reason,
            "median": self.median,
        }


class Danger(NamedTuple):
    """`falls` is the chance that the archetype goes down in a duel with the NPC."""

    npc: str
    archetype: str
    falls: Figure

    @property
    def band(self) -> Band:
        return next(band for band, bound in BANDS.items() if self.falls.value < bound)

    def to_json(self) -> dict[str, Any]:
        return {"falls": self.falls.to_json(), "band": self.band}


@dataclass(frozen=True, kw_only=True)
class Balance:
    entries: tuple[Worth, ...]
    outliers: tuple[Outlier, ...]
    dangers: tuple[Danger, ...]
    # The references and the rules of thumb, in the figures of this game.
    method: tuple[Text, ...]

    def to_json(self) -> dict[str, Any]:
        entries: dict[str, dict[str, Any]] = {}
        for entry in self.entries:
            entries.setdefault(entry.section, {})[entry.id] = entry.to_json()
        dangers: dict[str, dict[str, Any]] = {}
        for danger in self.dangers:
            dangers.setdefault(danger.npc, {})[danger.archetype] = danger.to_json()
        return {
            "entries": entries,
            "outliers": [outlier.to_json() for outlier in self.outliers],
            "dangers": dangers,
            "method": list(map(str, self.method)),
        }
