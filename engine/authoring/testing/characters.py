"""Characters as a test describes them, before an action and after it."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from dplus.base.i18n import _
from dplus.effects.host import UNITS, DurationUnit
from dplus.packs.schema.models import Many, Positive
from dplus.packs.schema.validation import Model
from dplus.packs.schema.values import (
    Bonus,
    Characteristic,
    Count,
    DieValue,
    InvalidValue,
    Name,
    Number,
    Parsed,
    Reference,
    Switch,
    Tag,
    shown,
)

_LASTING = re.compile(r"([0-9]{1,9}) *(round|scene|day)s?")


class Lasting(NamedTuple):
    left: int
    unit: DurationUnit


def _lasting(value: object) -> Lasting | None:
    if value is True:
        return None
    if not (found := _LASTING.fullmatch(str(value).strip().lower())):
        raise InvalidValue(
            _(
                'Expected true or a duration such as "2 rounds", "1 scene" or "3 days", '
                "not {value}.",
                value=shown(value),
            )
        )
    return Lasting(int(found[1]), UNITS[found[2]])


def _by_condition(value: object) -> object:
    ids = [value] if isinstance(value, str) else value
    return {str(id): True for id in ids} if isinstance(ids, list) else value


_Duration = Annotated[Lasting | None, Parsed(_lasting, {"type": ["string", "boolean"]})]
Conditions = Annotated[
    dict[Reference, _Duration],
    BeforeValidator(_by_condition, json_schema_input_type=str | list[str] | dict[str, str | bool]),
]


class BuildModel(Model):
    """A character's sheet. Lists add to the model's own, and tables change only their keys."""

    like: Reference | None = Field(
        None, description="The NPC or archetype to start from. Else three D8 and nothing more."
    )
    characteristics: dict[Characteristic, DieValue] = Field(
        {}, description='The die of some characteristics: 8, "D8" or "D6+1".'
    )
    skills: dict[Reference, Bonus] = Field(
        {}, description="Skills and schools, each with a bonus or a named level. 0 removes one."
    )
    powers: Many[Reference] = Field([], description="Further powers.")
    traits: Many[Reference] = Field([], description="Further traits.")
    weapons: Many[Reference] = Field([], description="Further weapons. The first is in hand.")
    items: Many[Reference] = Field([], description="Further items.")
    tags: Many[Tag] = Field([], description="Further tags.")
    trades: dict[Literal["life", "will"], Count] = Field(
        {}, description="The life or will gained by trading skill slots."
    )
    choices: dict[Name, Name] = Field(
        {}, description="The answer that they picked for each question of creation."
    )
    rolls: dict[Name, Number] = Field(
        {}, description="The total that they rolled for each question that has a table."
    )


class GaugesModel(Model):
    """What play changes in a character."""

    life: Number | None = Field(None, description="The life left.")
    will: Count | None = Field(None, description="The will left.")
    life_lost: Number | None = Field(None, description="Maximum life, less the life left.")
    will_spent: Count | None = Field(None, description="Maximum will, less the will left.")
    max_life: Positive | None = Field(None, description="Maximum life.")
    max_will: Count | None = Field(None, description="Maximum will.")
    xp: Count | None = Field(None, description="Unspent experience.")
    conditions: Conditions = Field(
        {}, description='All their conditions: a list, or a table such as { dazed = "2 rounds" }.'
    )
    counters: dict[Reference, Count] = Field({}, description="The value of some counters.")


class CharacterModel(BuildModel, GaugesModel):
    """Somebody for a test. Under the id of an NPC or an archetype, it starts from them."""

    kind: Literal["pc", "npc"] | None = Field(
        None, description="A player character or an NPC. By default, as the model, else pc."
    )


class AfterModel(GaugesModel):
    """What must be true of a character once the action is over."""

    status: Literal["ok", "out", "dying", "dead"] | None = Field(
        None, description="Whether they still stand."
    )
    side: Count | None = Field(None, description="The side that they now fight for, or 0.")
    stay: Count | None = Field(None, description="The turns left to one who was summoned.")
    gone: Switch | None = Field(None, description="Whether one who was summoned has vanished.")
    items: Many[Reference] = Field([], description="All the items that they have left.")
    traits: Many[Reference] = Field([], description="All their traits.")
    powers: Many[Reference] = Field([], description="All their powers, granted ones included.")
    weapons: Many[Reference] = Field([], description="All their weapons, granted ones included.")
    skills: dict[Reference, Number] = Field(
        {}, description="The bonus of some skills, with what is granted."
    )
    characteristics: dict[Characteristic, DieValue] = Field(
        {}, description="The die of some characteristics."
    )
