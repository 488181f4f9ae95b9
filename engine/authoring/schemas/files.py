"""The schema of each kind of file."""

from dplus.authoring.schemas.characters import character_model
from dplus.authoring.schemas.generating import (
    ANYTHING,
    TEXT,
    Schema,
    definitions_of,
    keyed,
    record,
    reference,
    without,
)
from dplus.authoring.testing.models import FileModel
from dplus.packs.locales import text_fields
from dplus.packs.manifest import FORMAT, Manifest
from dplus.packs.models import SECTION_MODELS
from dplus.packs.sections import PROFILE_SECTIONS
from dplus.packs.values import ID_PATTERN

# The one draft that every TOML editor knows.
_DRAFT = "http://json-schema.org/draft-07/schema#"
_FORMAT = {"type": "integer", "enum": [FORMAT], "description": "The version of this file format."}
_PLAIN_SECTIONS = {
    "terms": "A name for one of the game's own words: a pool, a characteristic, a level, a tag.",
    "concepts": "What entries are for in any setting, such as firearm or mount.",
}
OTHER_TABLES = {
    "patch": "Changes to the entries of an extended pack: `[patch.SECTION.ID]`, then only the "
    "fields that change.",
    "rules": "Values for the options of the rules. `[rules.EDITION]` holds for one edition.",
    "renamed": 'Old ids to new ones, so that characters follow: `"skills.old" = "new"`.',
}


def section_meaning(section: str) -> str:
    return _PLAIN_SECTIONS.get(section) or SECTION_MODELS[section].__doc__ or ""


def schemas() -> dict[str, Schema]:
    """By kind: pack (pack.toml), content (the files beside it), test, locale and character."""
    content = _content()
    pack = content | {
        "properties": {"pack": reference(Manifest.__name__), **content["properties"]},
        "required": ["format", "pack"],
        "definitions": content["definitions"] | definitions_of([Manifest]),
    }
    kinds = {
        "pack": pack,
        "content": content,
        "test": _test(),
        "locale": _locale(),
        "character": _character(),
    }
    return {kind: {"$schema": _DRAFT, "title": f"dplus {kind}"} | it for kind, it in kinds.items()}


def _content() -> Schema:
    definitions = definitions_of(SECTION_MODELS.values())
    declared, patched = {}, {}
    for section, model in SECTION_MODELS.items():
        name = model.__name__
        partial = without(definitions[name], "required")
        partial["properties"] = without(partial["properties"], "replace")
        if section in PROFILE_SECTIONS:
            # Any other key is an edition's table, which may hold even a required field.
            definitions[f"{name}Edition"] = partial
            editions = {"additionalProperties": reference(f"{name}Edition")}
            definitions[name] = without(definitions[name], "required") | editions
            partial = partial | editions
        definitions[f"{name}Patch"] = partial
        declared[section] = _entries(section, reference(name))
        patched[section] = _entries(section, reference(f"{name}Patch"))
    others = {
        "patch": record(patched),
        "rules": keyed(ANYTHING),
        "renamed": keyed({"anyOf": [TEXT, keyed(TEXT)]}),
    }
    described = {key: it | {"description": OTHER_TABLES[key]} for key, it in others.items()}
    return record({"format": _FORMAT, **declared, **described}, definitions=definitions)


def _entries(section: str, entry: Schema) -> Schema:
    return {
        "type": "object",
        "description": section_meaning(section),
        "patternProperties": {ID_PATTERN: entry},
        "additionalProperties": False,
    }


def _test() -> Schema:
    definitions = definitions_of([FileModel])
    return definitions.pop(FileModel.__name__) | {"definitions": definitions}


def _locale() -> Schema:
    def texts(names: list[str]) -> dict[str, Schema]:
        meaning = "The translation of its {}. If empty, the original is shown."
        return {name: TEXT | {"description": meaning.format(name)} for name in names}

    rows = keyed({"anyOf": [TEXT, record(texts(["text"]))]}, description="The text of each row.")
    sections = {}
    for section in SECTION_MODELS:
        fields = texts(text_fields(section)) | ({"rows": rows} if section == "tables" else {})
        sections[section] = _entries(section, record(fields))
    return record({"format": _FORMAT, "pack": record(texts(["name", "description"])), **sections})


def _character() -> Schema:
    (schema,) = definitions_of([character_model()]).values()
    return schema | {
        "properties": {"format": _FORMAT, **schema["properties"]},
        "required": ["format", *schema["required"]],
    }
