"""A small universe to start from, alone or over another."""

from itertools import chain, count
from pathlib import Path

from packaging.version import Version

from dplus.authoring.scaffolds.naming import Identity
from dplus.authoring.scaffolds.rendering import render_pack
from dplus.base.errors import DplusError, Problem, errors_in
from dplus.base.i18n import _
from dplus.base.remedies import Remedy
from dplus.packs.checking import Report, check_pack
from dplus.packs.header import MANIFEST, pack_has_errors
from dplus.packs.library import Library
from dplus.packs.source import PackSource
from dplus.rules.audit import audit

_TEMPLATES = {
    MANIFEST: "universe",
    "skills.toml": "skills",
    "gear.toml": "gear",
    "people.toml": "people",
    "tests/first.toml": "universe_tests",
}
# The entries that a pack also gets when it extends another, which may already have their ids.
_IDS = ("blades", "survival", "sword", "remedy", "finds", "adventurer", "brigand", "welcome")


def sound_base(typed: str, library: Library) -> Report:
    """The universe to extend, in each of its editions."""
    report = check_pack(library.find(typed), library)
    if report.pack is None or not report.ok:
        raise pack_has_errors(typed, errors_in(report.problems))
    if report.pack.kind != "universe":
        raise DplusError(Remedy.LIST_UNIVERSES(id=report.pack.id))
    return report


def new_universe(
    folder: Path, identity: Identity, base: Report | None, library: Library
) -> tuple[PackSource, str, str]:
    """Its files, and the ids of two of its people who can fight each other."""
    ids = _free_ids(base)
    values = {"pack": identity, "ids": ids, "base": None, "damage": "lethal"}
    templates = _TEMPLATES | {"magic.toml": "magic"}
    if base and base.pack:
        # Without magic, whose tests would hang on how the base rolls its dice.
        templates = _TEMPLATES
        content = next(iter(base.contents.values()))
        version = Version(base.pack.version)
        values |= {
            "base": base.pack.id,
            "versions": f">={version.public},<{version.major + 1}",
            "damage": "lethal" if "lethal" in content.damage else next(iter(content.damage)),
            "patched": content.rules["default_weapon"],
        }
    # A base with creation rules of its own may refuse the sample archetype.
    for hero in (ids["adventurer"], None):
        source = render_pack(folder, templates, hero=hero, **values)
        if not (problems := _problems(source, identity.id, library)):
            return source, hero or ids["brigand"], ids["brigand"]
    raise DplusError(_("The sample entries do not fit that game. Nothing was written."), problems)


def _free_ids(base: Report | None) -> dict[str, str]:
    contents = base.contents.values() if base else ()
    taken = {id for it in contents for section in it.schema for id in it.section(section)}
    taken |= {old.partition(".")[2] for it in contents for old in it.renamed}
    spellings = {id: chain([id], map(f"{id}_{{}}".format, count(2))) for id in _IDS}
    return {id: next(it for it in spellings[id] if it not in taken) for id in _IDS}


def _problems(source: PackSource, id: str, library: Library) -> list[Problem]:
    report = check_pack(source, library)
    audits = (audit(content, id, source.location) for content in report.contents.values())
    return errors_in(report.problems) + errors_in(chain.from_iterable(audits))
