"""The bodies that the API takes."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from dplus.campaign.registry import action_schema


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
