"""Entries as authors write them. Each description here is part of the format's reference."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field
from pydantic import Tag as Branch

from dplus.base import limits
from dplus.packs.entries import Reset
from dplus.packs.validation import Model
from dplus.packs.values import (
    Bonus,
    Characteristic,
    Count,
    DieValue,
    Name,
    Number,
    Parsed,
    Prose,
    Reference,
    Switch,
    Tag,
    bounded,
    parse_name,
)

T = TypeVar("T")


class ByEdition(dict[str, Any]):
    """Edition id to value, as opposed to a value that is itself a table."""


def _shape(value: object) -> str:
    return "<table>" if isinstance(value, dict) else "<one>"


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _dice_text(value: object) -> str:
    return str(value) if type(value) is int else parse_name(value)


def _row(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


# One value, or a table of one for each edition.
PerEdition = Annotated[
    Annotated[T, Branch("<one>")]
    | Annotated[dict[str, T], AfterValidator(lambda table: ByEdition(table)), Branch("<table>")],
    Discriminator(_shape),
]
# A list, whose brackets may be left out around a single text.
Many = Annotated[list[T], BeforeValidator(_listed)]
Dice = Annotated[str, Parsed(_dice_text, {"type": ["string", "integer"], "examples": ["2d6+1"]})]
Tier = Annotated[int, bounded(1, 3)]
Positive = Annotated[int, bounded(1)]
Magnitude = Annotated[int, bounded(1, limits.DICE)]
IdSection = Literal[
    "skills", "schools", "spells", "powers", "damage", "weapons", "items", "conditions",
    "counters", "tables", "npcs", "archetypes",
]  # fmt: skip
Parameter = Literal[
    "character", "number", "boolean", "tag", "skills", "spells", "powers", "damage", "weapons",
    "items", "conditions", "counters", "tables",
]  # fmt: skip


class EntryModel(Model):
    """What every entry may have."""

    name: Name = Field("", description="What people see. By default, made from the id.")
    description: Prose = Field("", description="A few words for players.")
    tags: Many[Tag] = Field([], description="Free words that effects test with `has`.")
    concept: Tag | None = Field(
        None, description="What it is for in any setting. It carries a character across universes."
    )
    replace: Switch = Field(
        False, description="Take the place of the entry that an extended pack has under this id."
    )


class SkillModel(EntryModel):
    """Something that a character can be good at."""

    characteristic: Characteristic = Field(
        description="The die that it suggests: physique, social or mental."
    )


class SchoolModel(SkillModel):
    """A school of magic: a skill that casts spells."""


class EffectModel(EntryModel):
    effect: PerEdition[Prose] = Field("", description="What it does, in the effect language.")


class UsableModel(EffectModel):
    cost: dict[Reference, PerEdition[Count]] = Field(
        {}, description="The amount that each use takes from each counter: `{ bullets = 1 }`."
    )


class SpellModel(UsableModel):
    """A roll of a school, which runs an effect when it succeeds."""

    school: Reference = Field(description="The school that casts it.")
    tier: PerEdition[Tier] = Field(1, description="Its strength, 1 to 3, which sets its cost.")
    difficulty: PerEdition[Bonus] | None = Field(
        None, description="A number or a named difficulty. Medium by default."
    )
    opposed_by: Reference | None = Field(
        None, description="The skill with which the target resists, in place of a difficulty."
    )


class PowerModel(UsableModel):
    """A gift that takes no roll."""

    tier: PerEdition[Tier] = Field(1, description="Its strength, 1 (minor) to 3 (mighty).")


class DamageModel(EntryModel):
    """A class of damage, which weapons and effects name."""

    dice: PerEdition[Dice] = Field(description="What it rolls.")


class WeaponModel(UsableModel):
    """What a character attacks with. Its tags tag the damage."""

    skill: Reference = Field(description="The skill that attacks with it.")
    damage: Reference = Field(description="Its damage class.")
    magnitude: PerEdition[Magnitude] = Field(1, description="How many times the class is rolled.")


class ItemModel(UsableModel):
    """Something worn, carried or used."""

    used_up: Switch = Field(False, description="It is gone once used.")


class ConditionModel(EffectModel):
    """A state that effects apply and clear."""

    prevents: Many[Literal["action", "defence"]] = Field(
        [], description="What its bearer cannot do: action, defence, or both."
    )


class CounterModel(EntryModel):
    """A number that each character keeps: ammunition, charges, money."""

    start: PerEdition[Count] | None = Field(
        None, description="Its value at first and after a reset. By default the maximum, else 0."
    )
    maximum: PerEdition[Count] | None = Field(None, description="Its ceiling. None by default.")
    reset: Reset = Field("never", description="When it goes back to its start.")


class RowModel(Model):
    """One result of a table. A text alone may stand for it."""

    text: Prose = Field("", description="What happens.")
    effect: PerEdition[Prose] = Field("", description="What runs when the row is drawn.")


class TableModel(EntryModel):
    """A random table."""

    roll: PerEdition[Dice] | None = Field(
        None, description="What is rolled. By default, one die as large as the last row."
    )
    rows: dict[
        str, Annotated[RowModel, BeforeValidator(_row, json_schema_input_type=str | RowModel)]
    ] = Field(description='Results ("6", "1-3" or "7+") to rows, with no gap and no overlap.')


class ArchetypeModel(EntryModel):
    """A ready player character. A table named after an edition overrides any field for it."""

    characteristics: dict[Characteristic, PerEdition[DieValue]] = Field(
        description='The die of physique, social and mental: 8, "D8" or "D6+1".'
    )
    skills: dict[Reference, PerEdition[Bonus]] = Field(
        {}, description="Skills and schools, each with a bonus or a named level."
    )
    powers: Many[Reference] = Field([], description="Their powers.")
    weapons: Many[Reference] = Field([], description="Their weapons. The first is the default.")
    items: Many[Reference] = Field([], description="Their items.")
    trades: dict[Name, PerEdition[Count]] = Field(
        {}, description="The life or will gained by trading skill slots: `{ life = 2 }`."
    )
    choices: dict[Name, Name] = Field(
        {}, description="Answers to the questions that a plugin asks at creation."
    )


class NpcModel(ArchetypeModel):
    """A character free of the creation rules. An edition's table overrides any field for it."""

    life: PerEdition[Positive] | None = Field(
        None, description="Maximum life, in place of what the edition derives."
    )
    will: PerEdition[Count] | None = Field(
        None, description="Maximum will, in place of what the edition derives."
    )


class OptionModel(EntryModel):
    """A number or a switch of the rules, which packs and campaigns can set."""

    default: Any = Field(
        description="Its value, which fixes its type: a switch, a whole number, a text, a list, "
        "or a table of whole numbers. There may be one for each edition."
    )
    choices: Many[Name] = Field([], description="The texts that are allowed.")
    minimum: PerEdition[Number] | None = Field(None, description="The lowest number allowed.")
    maximum: PerEdition[Number] | None = Field(None, description="The highest number allowed.")
    refers_to: IdSection | None = Field(
        None, description="The section that holds the id which the value names."
    )


class VerbModel(EntryModel):
    """A word that the pack's plugin adds to the effect language."""

    parameters: Many[Parameter] = Field(
        [], description="The type of each argument. A section stands for one of its ids."
    )
    returns: Literal["number", "boolean"] | None = Field(
        None, description="What it gives, if it is a function rather than an action."
    )
    sentence: Prose = Field(
        "", description="How it reads in a booklet, with {1}, {2}… for the arguments."
    )


class LoreModel(EntryModel):
    """A part of the setting's presentation."""

    text: Prose = Field("", description="Its paragraphs, with an empty line between them.")
    order: Number = Field(0, description="Parts are shown by rising order.")


class ScenarioModel(EntryModel):
    """A synopsis, whose description is the pitch."""

    text: Prose = Field("", description="What only the GM reads.")
    npcs: Many[Reference] = Field([], description="The NPCs who appear in it.")


SECTION_MODELS: dict[str, type[EntryModel]] = {
    "skills": SkillModel,
    "schools": SchoolModel,
    "spells": SpellModel,
    "powers": PowerModel,
    "damage": DamageModel,
    "weapons": WeaponModel,
    "items": ItemModel,
    "conditions": ConditionModel,
    "counters": CounterModel,
    "tables": TableModel,
    "npcs": NpcModel,
    "archetypes": ArchetypeModel,
    "options": OptionModel,
    "verbs": VerbModel,
    "terms": EntryModel,
    "concepts": EntryModel,
    "lore": LoreModel,
    "scenarios": ScenarioModel,
}
