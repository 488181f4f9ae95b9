"""The shapes that /openapi.json describes. An answer may gain keys, and never loses one."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from dplus.campaign.registry import action_schema
from dplus.rules.explanation import PartKind, StepKind
from dplus.rules.state import Status


class _Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewCampaign(_Asked):
    name: str
    universe: str = Field(description="The id of a pack that is installed or bundled.")
    ruleset: str | None = None
    house_rules: list[str] = []
    ready_made: bool = Field(False, description="Seat the universe's archetypes.")


class Duellists(_Asked):
    who: str
    other: str


class Choices(_Asked):
    choices: dict[str, str] = Field({}, description="Old entries, to those that replace them.")


class Destination(Choices):
    universe: str | None = None
    ruleset: str | None = None


class Problem(BaseModel):
    file: str | None
    line: int | None
    severity: Literal["error", "warning"]
    message: str


class Refusal(BaseModel):
    """Nothing has changed."""

    ok: Literal[False]
    error: str
    problems: list[Problem]


class Campaigns(BaseModel):
    campaigns: list[str]


class Revision(BaseModel):
    revision: int = Field(description="It rises with each action, undo and redo.")


class Clock(BaseModel):
    seconds: int
    scene: int


class Character(BaseModel):
    name: str
    kind: Literal["pc", "npc"]
    life: int
    max_life: int
    will: int
    max_will: int
    xp: int
    status: Status
    characteristics: dict[str, int]
    skills: dict[str, int]
    powers: list[str]
    weapons: list[str]
    items: list[str]
    conditions: dict[str, dict[str, Any]]
    counters: dict[str, int]


class Encounter(BaseModel):
    round: int
    order: list[list[str]] = Field(description="Those who share a step act simultaneously.")
    initiative: dict[str, int]
    turn: list[str]
    acted: list[str]
    dodges: dict[str, int]
    held: list[str] = Field(description="Those whose results land when the step ends.")


class State(Revision):
    """What `dplus campaign show --json` prints, with the campaign's name."""

    name: str
    universe: str
    ruleset: str
    house_rules: list[str]
    options: dict[str, Any]
    packs: dict[str, str]
    untrusted: list[str]
    clock: Clock
    characters: dict[str, Character]
    retired: list[str]
    encounter: Encounter | None


class Die(BaseModel):
    sides: int
    face: int
    kept: bool


class Part(BaseModel):
    kind: PartKind
    value: int
    label: str
    rule: str
    source: dict[str, Any] | None
    dice: list[Die]


class Step(BaseModel):
    kind: StepKind
    text: str
    parts: list[Part]


class Event(BaseModel):
    id: int
    action: str
    arguments: dict[str, Any]
    time: str
    clock: Clock
    undone: bool
    facts: dict[str, Any] = Field(description="Such as outcome, total, hit or damage.")
    summary: str
    steps: list[Step]


class Log(BaseModel):
    events: list[Event] = Field(description="Oldest first.")


class Played(BaseModel):
    event: Event
    repeated: bool = Field(description="The request id was seen before, so nothing was played.")
    campaign: State


class Preview(BaseModel):
    """What `dplus campaign switch --json` prints without --yes."""

    model_config = ConfigDict(extra="allow")


class Odds(BaseModel):
    """What `dplus odds --json` prints."""

    method: Literal["exact", "simulation"]
    odds: dict[str, float]


def body_of(action: str) -> dict[str, Any]:
    """An action's fields, as the request body of an operation."""
    schema = action_schema(action)
    definitions = schema.pop("$defs", {})

    # A schema's own references would point nowhere, once inside the whole description.
    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return list(map(inlined, node))
        if not isinstance(node, dict):
            return node
        target = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        return {key: inlined(it) for key, it in (target | node).items() if key != "$ref"}

    content = {"application/json": {"schema": inlined(schema)}}
    return {"requestBody": {"required": bool(schema.get("required")), "content": content}}
