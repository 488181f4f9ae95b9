"""What is sound in a game that has errors, so that its archetypes are judged in the same run."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from dplus.base.errors import Problem
from dplus.base.names import nearest
from dplus.packs.content import Content, section_attributes
from dplus.packs.sections import namespace

# A fault in one of these, or in a file that cannot be read, may change what is legal.
_DECISIVE = {"", "rules", "options", "terms", "patch"}
# A fault in one of these fields leaves the rest of its entry as good as ever.
_INCIDENTAL = {"effect", "description", "name", "concept"}


def salvaged(content: Content, errors: Iterable[Problem]) -> Content | None:
    """Without the faulty entries, nor the archetypes that hold one. Never fit to play."""
    faulty: dict[str, set[str]] = {}
    for error in errors:
        if PurePosixPath(error.file or "").parent.name == "locale":
            continue
        section, id, field, *_inner = [*error.field.removeprefix("patch.").split("."), "", ""]
        if section not in content.schema:
            section = nearest(section, (*content.schema, *_DECISIVE, "pack", "renamed")) or section
        if section in _DECISIVE:
            return None
        if section in content.schema and section != "verbs" and field not in _INCIDENTAL:
            faulty.setdefault(section, set()).add(id)
    sound = {
        section: {
            id: it
            for id, it in content.section(section).items()
            if id not in faulty.get(section, ())
        }
        for section in content.schema
    }
    sound["archetypes"] = {
        id: it
        for id, it in sound["archetypes"].items()
        if all(
            any(held in sound[name] for name in namespace(section))
            for section, held in content.schema["archetypes"].references(it)
        )
    }
    return replace(content, **section_attributes(sound))
