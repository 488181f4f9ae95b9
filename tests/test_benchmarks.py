"""The benchmarks' arithmetic, and what lets them run on any commit. Nothing here is timed."""

import re
from pathlib import Path

import pytest

from benchmarks.__main__ import BENCHMARKS, chosen
from benchmarks.comparison import Comparison, of_rounds

FOLDER = Path(__file__).parent.parent / "benchmarks"


def test_every_benchmark_with_workloads_is_compared():
    sources = {it.stem: it.read_text(encoding="utf-8") for it in FOLDER.glob("*.py")}
    assert set(BENCHMARKS) == {name for name, it in sources.items() if "\nWORKLOADS = " in it}


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.py")), ids=lambda it: it.name)
def test_no_workload_imports_a_private_module(file):
    assert not re.findall(r"(?:from|import) dplus\.\w+", file.read_text(encoding="utf-8"))


def test_a_name_chooses_a_benchmark_or_some_of_its_workloads():
    assert list(chosen("duel", ["duel"])) == ["duel.plain", "duel.last_stand"]
    assert list(chosen("web", ["*.page"])) == ["web.short.page", "web.long.page"]
    assert not chosen("duel", ["du", "web"])


def test_a_slow_spell_that_hits_both_sides_leaves_the_ratio_alone():
    assert of_rounds([(3, 2), (30, 20), (6, 4)]) == Comparison(3, 2, 1.5, 0, 3)


@pytest.mark.parametrize(("rounds", "noise"), [(3, 1), (7, 3), (9, 3), (11, 3), (21, 4)])
def test_the_noise_follows_the_table_of_the_sign_test(rounds, noise):
    """At 90%, the table drops 0, 0, 1, 2 and 6 values at each end."""
    found = of_rounds([(ratio, 1) for ratio in range(1, rounds + 1)])
    assert (found.ratio, found.noise) == ((rounds + 1) / 2, noise)


@pytest.mark.parametrize(
    ("ratio", "noise", "verdict"),
    [
        (1.0, 0.05, "met"),
        (1.08, 0.05, "met, within the noise"),
        (1.12, 0.05, "MISSED, within the noise"),
        (1.3, 0.05, "MISSED"),
    ],
)
def test_the_verdict_tells_when_noise_could_turn_it(ratio, noise, verdict):
    assert Comparison(ratio, 1, ratio, noise).verdict(1.1) == verdict
