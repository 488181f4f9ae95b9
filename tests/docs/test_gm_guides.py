from pathlib import Path

import pytest

from dplus.campaign.registry import ACTIONS
from tests.docs.runner import ROOT


@pytest.mark.parametrize(("page", "language"), [("gm-guide", "en"), ("guide-du-meneur", "fr")])
def test_the_first_session_plays_as_written(run_page, monkeypatch, page, language):
    monkeypatch.setenv("LANGUAGE", language)
    assert len(run_page(f"docs/{page}.md")) > 20
    assert "Ada" in next(Path().glob("*.md")).read_text(encoding="utf-8")


def test_the_reference_lists_every_action():
    reference = (ROOT / "docs/campaigns.md").read_text(encoding="utf-8")
    missing = [name for name in ACTIONS if f"`{name}`" not in reference]
    assert missing == [], "List them in docs/campaigns.md."
