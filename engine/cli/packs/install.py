"""dplus pack install"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from rich.console import Console

from dplus.base.errors import DplusError, Problem, errors_in
from dplus.base.i18n import Text, _
from dplus.cli.command import Reply, command
from dplus.cli.parameters import Argument, Option
from dplus.cli.terminal import confirm, say
from dplus.packs.content import Pack, Setting
from dplus.packs.describing import pack_data
from dplus.packs.folders import read_folder
from dplus.packs.library import Library
from dplus.packs.loading import load_content
from dplus.packs.source import PackSource
from dplus.packs.trust import grant_trust, is_trusted, revoke_trust


@command(
    _("Check a pack and copy it into your library."),
    details=_("Versions are kept side by side, and the newest is the default."),
    example="dplus pack install my_universe",
)
def install(
    source: Annotated[
        str, Argument("SOURCE", _("A folder, a zip, or git+https://… with an optional @REF."))
    ],
    trust: Annotated[bool, Option("--trust", _("Allow its Python code to run."))] = False,
    force: Annotated[
        bool, Option("--force", _("Replace an installed copy of the same version."))
    ] = False,
) -> Reply:
    from dplus.authoring.releases.repositories import is_repository, read_repository

    found = read_repository(source) if is_repository(source) else read_folder(Path(source))
    return install_source(found, trust=trust, force=force)


def install_source(source: PackSource, *, trust: bool, force: bool) -> Reply:
    from dplus.packs.checking import check_pack
    from dplus.packs.installing import install_pack
    from dplus.rules.audit import audited

    # Once installed it is no longer bundled, wherever it was copied from.
    source = replace(source, origin="installed")
    report = check_pack(source, Library())
    if report.pack is None or not report.ok:
        raise _refusal(source, report.problems)
    pack = report.pack
    granted = not is_trusted(source) and (trust or _user_trusts(pack))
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

    def show(console: Console) -> None:
        for note in notes:
            say(console, note)

    data = {"ok": True, "changed": changed, "default": is_default}
    return Reply(data | pack_data(pack), show, warnings=problems)


def _prepare(universe: Pack, library: Library) -> None:
    """Fill the cache while the effects are still parsed, so that the first roll is quick too."""
    for ruleset in (None, *universe.rulesets):
        load_content(Setting(universe.id, ruleset), library)


def _refusal(source: PackSource, problems: list[Problem]) -> DplusError:
    message = _("{pack} has errors, so it was not installed.", pack=source.location)
    return DplusError(message, problems)


def _user_trusts(pack: Pack) -> bool:
    question = _(
        "{id} has Python code, which can do anything that you can on this computer. Trust it?",
        id=pack.id,
    )
    return confirm(question)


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
        words = pack.id if is_default else f"{pack.id} --version {pack.version}"
        notes.append(
            _(
                "It cannot be played until you trust its code. Read its plugin.py, then run: "
                "dplus pack trust {id}",
                id=words,
            )
        )
    return notes
