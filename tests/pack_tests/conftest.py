import shutil

import pytest

from dplus.authoring.testing.running import run_pack_tests
from dplus.packs.sources.folders import read_folder


@pytest.fixture
def with_tests(examples, tmp_path):
    """A copy of corsairs whose only test file holds that text, and maybe further content."""

    def write(text, content=""):
        folder = tmp_path / "corsairs"
        shutil.copytree(examples / "corsairs", folder, dirs_exist_ok=True)
        (folder / "tests" / "combat.toml").write_text(text, encoding="utf-8")
        if content:
            (folder / "more.toml").write_text(content, encoding="utf-8")
        return folder

    return write


@pytest.fixture
def report_of(with_tests):
    """Run one test, whose body starts at line 3."""

    def run(body, content=""):
        return run_pack_tests(read_folder(with_tests(f'[[test]]\nname = "t"\n{body}', content)))

    return run


@pytest.fixture
def faults(report_of):
    """Each problem and failure of one test, as "LINE: MESSAGE"."""

    def run(body, content=""):
        report = report_of(body, content)
        found = [*report.problems, *(it for test in report.tests for it in test.failures)]
        assert report.ok() == (not found)
        assert found or report.tests
        return [f"{problem.line}: {problem.message}" for problem in found]

    return run
