"""What is sound in a game that has errors, so that its archetypes are judged in the same run."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from dplus.base.errors import Problem
from dplus.base.names import nearest
from dplus.packs.content import Content
from dplus.packs.sections import SECTIONS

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
        if section not in SECTIONS:
            section = nearest(section, (*SECTIONS, *_DECISIVE, "pack", "renamed")) or section
        if section in _DECISIVE:
            return None
        if section in SECTIONS and section != "verbs" and field not in _INCIDENTAL:
            faulty.setdefault(section, set()).add(id)
    sections = {
        section: {id: it for id, it in getattr(content, section).items() if id not in ids}
        for section, ids in faulty.items()
    }
    content = replace(content, **sections)  # type: ignore[arg-type]
    whole = {
        id: it
        for id, it in content.archetypes.items()
        if all(skill in content.skills or skill in content.schools for skill in it.skills)
        and content.powers.keys() >= set(it.powers)
        and content.weapons.keys() >= set(it.weapons)
        and content.items.keys() >= set(it.items)
    }
    return replace(content, archetypes=whole)
