"""dplus pack test"""

from typing import Annotated

from dplus.base.i18n import _
from dplus.base.json_data import json_object
from dplus.cli.command import Reply, command
from dplus.cli.options import PackOptions
from dplus.cli.pack_tests.showing import show_report
from dplus.cli.packs.targets import Target
from dplus.cli.parameters import Option
from dplus.packs.trust import grant_trust


@command(
    _("Run a pack’s tests, and list the effects that none runs."),
    details=_("The tests are the TOML files in the pack’s folder named tests."),
    example="dplus pack test my_universe --strict",
)
def test(
    target: Target,
    packs: PackOptions,
    strict: Annotated[bool, Option("--strict", _("Fail if an effect is never run."))] = False,
    trust: Annotated[bool, Option("--trust", _("Allow the pack’s Python code to run."))] = False,
) -> Reply:
    from dplus.authoring.testing.running import run_pack_tests
    from dplus.packs.listing import locate

    library = packs.library()
    source = locate(target, library)
    if trust:
        grant_trust(source)
    report = run_pack_tests(source, library)
    return Reply(
        {"ok": report.ok(strict=strict), **json_object(report)},
        lambda console: show_report(console, report, strict=strict),
        report.ok(strict=strict),
    )
