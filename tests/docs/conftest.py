import pytest

from tests.docs.runner import PageRunner


@pytest.fixture
def run_page(cli, monkeypatch, tmp_path):
    """Run a page's commands in an empty folder. tests/docs/runner.py says how."""
    return PageRunner(cli, monkeypatch, tmp_path / "reader").run
