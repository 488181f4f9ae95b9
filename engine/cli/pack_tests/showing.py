"""The report of a pack's tests, at the terminal."""

from typing import TYPE_CHECKING

from rich.console import Console

from dplus.base.errors import Problem, errors_in
from dplus.base.i18n import Text, _, joined, plural
from dplus.cli.steps import show_result
from dplus.cli.terminal import say, show_problems

if TYPE_CHECKING:
    from dplus.authoring.testing.running import CaseReport, SuiteReport


def show_report(console: Console, report: "SuiteReport", *, strict: bool) -> None:
    for test in report.tests:
        if not test.ok:
            _show_failure(console, test)
    show_problems(console, report.problems)
    if errors_in(report.problems):
        # Effects would be listed whose tests merely could not be read.
        say(console, _("Fix these errors first: some tests could not run."), "red")
    else:
        show_problems(console, _unrun(report, strict))
    if report.tests or not errors_in(report.problems):
        say(console, _verdict(report), "green" if report.ok(strict=strict) else "red")


def _show_failure(console: Console, test: "CaseReport") -> None:
    say(console, _("Failed: {name} ({ruleset})", name=test.name, ruleset=test.ruleset), "bold red")
    show_problems(console, test.failures)
    if test.result:
        show_result(console, test.result)
    console.print()


def _unrun(report: "SuiteReport", strict: bool) -> list[Problem]:
    return [
        Problem(
            _("No test runs this effect ({rulesets}).", rulesets=joined(effect.rulesets)),
            "error" if strict else "warning",
            effect.entry,
            effect.file,
            effect.line,
        )
        for effect in report.unrun
    ]


def _verdict(report: "SuiteReport") -> Text:
    failed = sum(not test.ok for test in report.tests)
    sentences: list[Text] = []
    if failed:
        sentences.append(plural("{count} test failed.", "{count} tests failed.", failed))
    if report.tests:
        passed = len(report.tests) - failed
        sentences.append(plural("{count} test passed.", "{count} tests passed.", passed))
    else:
        sentences.append(_("This pack has no test. Write some in tests/NAME.toml."))
    if report.effects:
        run = report.effects - len(report.unrun)
        sentences.append(_("Effects run: {run} of {total}.", run=run, total=report.effects))
    return joined(sentences, " ")
