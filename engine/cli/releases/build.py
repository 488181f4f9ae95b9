"""dplus pack build"""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from rich.console import Console

from dplus.base.errors import DplusError, errors_in
from dplus.base.files import write_bytes
from dplus.base.i18n import _, plural
from dplus.cli.framework.command import Reply, UsageError, command
from dplus.cli.framework.parameters import Option
from dplus.cli.options import PackOptions
from dplus.cli.outputs import Force, may_replace
from dplus.cli.packs.targets import Target
from dplus.cli.terminal import say
from dplus.packs.library.library import Library, locate
from dplus.packs.library.trust import grant_trust
from dplus.packs.sources.source import PackSource


@command(
    _("Make the zip that another table installs."),
    details=_("The pack must check, and pass its tests. The same files always give the same zip."),
    example="dplus pack build my_universe --output my_universe.zip",
)
def build(
    target: Target,
    packs: PackOptions,
    output: Annotated[
        Path | None, Option("--output", _("By default, ID-VERSION.zip."), "FILE.zip")
    ] = None,
    trust: Annotated[bool, Option("--trust", _("Allow the pack’s Python code to run."))] = False,
    force: Force = False,
) -> Reply:
    from dplus.packs.checking import check_pack
    from dplus.packs.sources.archives import archive_of, read_archive
    from dplus.rules.audit import audited

    if output and output.suffix.lower() != ".zip":
        raise UsageError(_("The name given to --output must end in .zip."))
    library = packs.library()
    source = locate(target, library)
    # An earlier build may lie in the pack's own folder.
    files = {name: data for name, data in source.files.items() if not name.lower().endswith(".zip")}
    source = replace(source, files=files)
    if trust:
        grant_trust(source)
    report = check_pack(source, library)
    problems = audited(report)
    if report.pack is None or errors_in(problems):
        raise DplusError(_("{pack} has errors, so it was not built.", pack=target), problems)
    tests = _passed_tests(source, library)
    archive = archive_of(source)
    # What no table could install must not be built.
    read_archive(archive, source.location)
    path = output or Path(f"{report.pack.id}-{report.pack.version}.zip")
    write_bytes(path, archive, overwrite=may_replace(path, force, derived=True))

    def show(console: Console) -> None:
        counted = plural("{count} file", "{count} files", len(files))
        say(console, _("Wrote {file} ({files}).", file=str(path), files=counted), "green")
        say(console, _("Another table installs it with: dplus pack install {file}", file=path.name))

    data = {"ok": True, "file": str(path), "files": sorted(files), "tests": tests}
    return Reply(data | {"sha256": sha256(archive).hexdigest()}, show, warnings=problems)


def _passed_tests(source: PackSource, library: Library) -> int:
    from dplus.authoring.testing.running import run_pack_tests

    if not any(name.startswith("tests/") and name.endswith(".toml") for name in source.files):
        return 0
    suite = run_pack_tests(source, library)
    if not suite.ok():
        failures = [*suite.problems, *(it for test in suite.tests for it in test.failures)]
        message = _("{pack} fails its tests, so it was not built.", pack=source.location)
        raise DplusError(message, failures)
    return len(suite.tests)
