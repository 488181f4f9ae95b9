"""Checking a pack and installing it, for the command line and the web table alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from dplus.base.errors import DplusError, Problem, errors_in
from dplus.base.i18n import Text, _
from dplus.base.remedies import Remedy
from dplus.packs.checking import check_pack
from dplus.packs.content import Pack, Setting
from dplus.packs.library.installing import install_pack
from dplus.packs.library.library import Library
from dplus.packs.library.trust import grant_trust, is_trusted, revoke_trust
from dplus.packs.loading import load_content
from dplus.packs.sources.source import PackSource
from dplus.rules.audit import audited


@dataclass(frozen=True)
class Installation:
    """`changed` is false if that very pack was there already. `notes` say what happened."""

    pack: Pack
    changed: bool
    is_default: bool
    notes: list[Text]
    warnings: list[Problem]


def install_source(
    source: PackSource, *, force: bool = False, trusts: Callable[[Pack], bool] | None = None
) -> Installation:
    """`trusts` is asked about code that is not trusted yet. Without it, none is granted."""
    # Once installed it is no longer bundled, wherever it was copied from.
    source = replace(source, origin="installed")
    report = check_pack(source, Library())
    if report.pack is None or not report.ok:
        raise _refusal(source, report.problems)
    pack = report.pack
    granted = not is_trusted(source) and trusts is not None and trusts(pack)
    if granted:
        grant_trust(source)
    try:
        problems = audited(report)
        if errors_in(problems):
            raise _refusal(source, problems)
        changed = install_pack(pack, force=force)
    except BaseException:
        if granted:
            revoke_trust(source)
        raise
    library = Library()
    copies = (copy for copy in library.versions(pack.id) if copy.digest == source.digest)
    pack = replace(pack, source=next(copies))
    is_default = library.find(pack.id) is pack.source
    if is_default and pack.kind == "universe":
        _prepare(pack, library)
    notes = _notes(pack, library, changed, is_default)
    return Installation(pack, changed, is_default, notes, problems)


def _prepare(universe: Pack, library: Library) -> None:
    """Fill the cache while the effects are still parsed, so that the first roll is quick too."""
    for ruleset in (None, *universe.rulesets):
        load_content(Setting(universe.id, ruleset), library)


def _refusal(source: PackSource, problems: list[Problem]) -> DplusError:
    message = _("{pack} has errors, so it was not installed.", pack=source.location)
    return DplusError(message, problems)


def _notes(pack: Pack, library: Library, changed: bool, is_default: bool) -> list[Text]:
    named: dict[str, Text] = {"name": pack.name, "id": pack.id, "version": pack.version}
    notes: list[Text] = [
        _("Installed {name} ({id} {version}).", **named)
        if changed
        else _("{name} ({id} {version}) was already installed.", **named)
    ]
    if not is_default:
        notes.append(_("A newer version is installed too, and stays the default."))
    if any(copy.origin == "bundled" for copy in library.versions(pack.id)):
        notes.append(_("It takes the place of the {id} that comes with dplus.", id=pack.id))
    if not is_trusted(pack.source):
        exact = Remedy.EXACT_VERSION(id=pack.id, version=pack.version)
        notes.append(Remedy.TRUST_INSTALLED(id=pack.id if is_default else exact))
    return notes
