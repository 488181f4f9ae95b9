import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

import pytest

from dplus.base.errors import DplusError
from dplus.campaign.campaign import Campaign
from dplus.odds.sampled import estimates, sampling, workers
from dplus.odds.sampled.batches import Arena
from dplus.odds.simulation import simulate
from dplus.packs.content import Setting
from dplus.packs.library.library import Library
from dplus.packs.library.trust import grant_trust
from dplus.packs.sources.folders import read_folder
from dplus.rules.actions.combat import Fight
from dplus.rules.mechanics.tactics import Tactics
from tests.odds.writing import entry, npc

MELEE = Fight(
    ("Anne", "Jean"), "2 deckhands", tactics=Tactics("weakest", cast="always", will="defence")
)


class NeverEmpty(SimpleQueue):
    def empty(self):
        return False


def test_it_finds_the_published_duel(crew):
    found = simulate(crew("v2"), Fight("deckhand", "marine"), 5000, seed=1)
    assert found.endings["first"].value == pytest.approx(0.063228909144, abs=0.012)
    lost = found.endings["second"].value + found.endings["both_down"].value
    assert found.fighters["Deckhand"].falls.value == pytest.approx(lost)
    assert found.casualties["first"].value == pytest.approx(lost)
    assert found.fighters["Marine"].side == "second"
    assert sum(found.lengths.values()) == 5000


def test_exploding_dice_are_never_cut(arena):
    """The first hit fells, and 1d2! has a mean of 3."""
    pack = (
        entry("damage", "unarmed", dice="1d2!")
        + npc("a", life=999, skills={"brawl": 5})
        + npc("b", life=1)
    )
    life = simulate(arena(pack), Fight("a", "b"), 1000, seed=1).fighters["b"].life
    assert life.value == pytest.approx(1 - 3, abs=0.3)


def test_a_fight_that_goes_on_is_unfinished(arena):
    found = simulate(arena(npc("a", life=999)), Fight("a", "a", rounds=3), 50, seed=1)
    assert (found.endings["unfinished"].value, found.lengths) == (1, {3: 50})


def test_progress_counts_up_to_the_runs(crew):
    told = []
    simulate(crew("v2"), Fight("Anne", "Jean"), 450, progress=lambda *figures: told.append(figures))
    assert told == [(200, 450), (400, 450), (450, 450)]


def test_a_seed_repeats_whatever_is_remembered(crew, monkeypatch):
    expected = simulate(crew("v2"), MELEE, 40, seed=5, workers=1)
    assert simulate(crew("v2"), MELEE, 40, seed=6, workers=1).rounds != expected.rounds
    monkeypatch.setattr(sampling, "_MOST_REMEMBERED", 300)
    assert simulate(crew("v2"), MELEE, 40, seed=5, workers=1) == expected


def test_a_seed_repeats_whatever_the_number_of_workers(crew, monkeypatch):
    fight = Fight("Anne", "2 deckhands")
    expected = simulate(crew("v2", "corsairs_grim"), fight, 450, seed=5, workers=1)
    monkeypatch.setattr(workers, "LARGE_JOB", 0)
    # This process takes no batch, and could not play one.
    monkeypatch.setattr(workers, "SimpleQueue", NeverEmpty)
    monkeypatch.setattr(Arena, "play", None)
    assert simulate(crew("v2", "corsairs_grim"), fight, 450, seed=5, workers=3) == expected


@pytest.mark.parametrize("python", ["no-such-python", None])
def test_without_a_python_to_start_it_plays_alone(crew, monkeypatch, python):
    expected = simulate(crew("v2"), Fight("Anne", "Jean"), 500, seed=5, workers=1)
    monkeypatch.setattr(workers, "LARGE_JOB", 0)
    monkeypatch.setattr(sys, "executable", python)
    assert simulate(crew("v2"), Fight("Anne", "Jean"), 500, seed=5, workers=2) == expected


def test_a_script_needs_no_main_guard(tmp_path, examples):
    script = tmp_path / "script.py"
    script.write_text(
        f"""
from dplus import Fight, Roster, load_game
from dplus.odds import simulation
from dplus.odds.sampled import workers
workers.LARGE_JOB = 0
print("started")
roster = Roster(load_game("corsairs", packs=[{str(examples / "corsairs")!r}]))
print(simulation.simulate(roster, Fight("deckhand", "marine"), 1000, workers=2).runs)
""",
        encoding="utf-8",
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout.split(), done.stderr) == (["started", "1000"], "")


@pytest.mark.parametrize(
    ("fight", "effort"),
    [(Fight((), ()), {}), (MELEE, {"runs": 0}), (MELEE, {"workers": 0})],
)
def test_refusals(crew, fight, effort):
    with pytest.raises(DplusError):
        simulate(crew("v2"), fight, **effort)


def test_intervals():
    z = 1.959964
    assert estimates.proportion(0, 10) == pytest.approx((0, 0, z * z / (10 + z * z)))
    # Wilson's bounds are the chances from which the sample lies z standard deviations away.
    for bound in estimates.proportion(30, 100)[1:]:
        assert abs(0.3 - bound) == pytest.approx(z * (bound * (1 - bound) / 100) ** 0.5)
    # 1, 1, 3 and 3 have a sample variance of 4/3.
    half = z * (4 / 3 / 4) ** 0.5
    assert estimates.mean({1: 2, 3: 2}) == pytest.approx((2, 2 - half, 2 + half))


def test_workers_play_a_campaigns_pinned_packs_from_any_thread(write_pack, tmp_path, monkeypatch):
    """The pack's folder is gone, and only its plugin lets a punch fell 999 life."""
    plugin = "from dplus import hookimpl\n@hookimpl\ndef settle_damage(): return 999"
    folder = write_pack("pinned", npc("a", life=999), files={"plugin.py": plugin})
    grant_trust(read_folder(folder))
    path = tmp_path / "game.dplus"
    Campaign.create(path, Setting("pinned"), library=Library([folder]))
    shutil.rmtree(folder)
    table, fight = Campaign.open(path).view().roster(), Fight("a", "a")
    monkeypatch.setattr(workers, "LARGE_JOB", 0)
    monkeypatch.setattr(workers, "SimpleQueue", NeverEmpty)
    monkeypatch.setattr(Arena, "play", None)
    with ThreadPoolExecutor(1) as thread:
        found = thread.submit(simulate, table, fight, 400, seed=5, workers=2).result()
    assert found.endings["unfinished"].value == 0
    assert found.endings["first"].value == pytest.approx(found.endings["second"].value, abs=0.2)
