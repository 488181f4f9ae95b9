"""From a model to a JSON Schema that accepts each spelling which the engine does."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from dplus.packs.schema.values import SWITCH_WORDS

JsonSchema = dict[str, Any]

TEXT: JsonSchema = {"type": "string"}
# Tombi takes a table to be closed unless it is told otherwise.
ANYTHING: JsonSchema = {"additionalProperties": True}
TEXTS: JsonSchema = {"type": "array", "items": TEXT}
_QUOTED_NUMBER = r"^ *[-+−]? *[0-9]+ *$"
# JSON Schema has no flag for ignoring case.
_ANY_CASE = "|".join("".join(f"[{it}{it.upper()}]" for it in word) for word in SWITCH_WORDS)
_REFERENCE = "#/definitions/{model}"


class _Lenient(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def any_schema(self, schema: Any) -> JsonSchema:
        return dict(ANYTHING)

    def nullable_schema(self, schema: Any) -> JsonSchema:
        """TOML has no null."""
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> JsonSchema:
        found = super().default_schema(schema)
        if found.get("default") in (None, "", [], {}):
            found.pop("default", None)
        return found

    def tagged_union_schema(self, schema: Any) -> JsonSchema:
        return {"anyOf": [self.generate_inner(it) for it in schema["choices"].values()]}

    def function_before_schema(self, schema: Any) -> JsonSchema:
        """Unless it says what it takes, it wraps a lone item in a list, or ids in a table."""
        found = super().function_before_schema(schema)
        if "json_schema_input_schema" in schema:
            return found
        return {"anyOf": [found, found["items"]] if "items" in found else [found, TEXT, TEXTS]}

    def generate_inner(self, schema: Any) -> JsonSchema:
        found = super().generate_inner(schema)
        if schema["type"] == "function-plain":
            if found.get("type") == "integer":
                return found | {"type": ["integer", "string"], "pattern": _QUOTED_NUMBER}
            if found.get("type") == "boolean":
                words = {"type": "string", "pattern": f"^({_ANY_CASE})$"}
                return {"anyOf": [found, words, {"type": "integer", "minimum": 0, "maximum": 1}]}
        return found


def definitions_of(models: Iterable[type[BaseModel]]) -> dict[str, JsonSchema]:
    """Each model and all that it uses, by class name."""
    _references, top = models_json_schema(
        [(model, "validation") for model in dict.fromkeys(models)],
        ref_template=_REFERENCE,
        schema_generator=_Lenient,
    )
    return {name: without(found, "title") for name, found in top["$defs"].items()}


def reference(name: str) -> JsonSchema:
    return {"$ref": _REFERENCE.format(model=name)}


def without(schema: JsonSchema, key: str) -> JsonSchema:
    return {name: value for name, value in schema.items() if name != key}


def record(properties: dict[str, JsonSchema], **more: Any) -> JsonSchema:
    """A table with no other key."""
    return {"type": "object", "properties": properties, "additionalProperties": False, **more}


def keyed(value: JsonSchema, **more: Any) -> JsonSchema:
    """A table whose keys are the writer's own."""
    return {"type": "object", "additionalProperties": value, **more}
