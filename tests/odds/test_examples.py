"""The published answers, which were computed from the rules without this engine."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
CASES = json.loads((EXAMPLES / "odds.json").read_text(encoding="utf-8"))["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["command"])
def test_published_odds(case, cli, corsairs, monkeypatch):
    monkeypatch.chdir(EXAMPLES / "characters")
    found = cli(*case["command"].split(), "--json").json
    assert found["method"] == "exact"
    if "exact" in case:
        assert found["exact"] == case["exact"]
        assert found["odds"] == {key: float(Fraction(it)) for key, it in case["exact"].items()}
    else:
        assert found["odds"] == pytest.approx(case["odds"], abs=1e-9)
