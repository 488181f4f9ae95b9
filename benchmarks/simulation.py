"""The cost of a simulated attack against d20's rolls, and two workers against one."""

import json
import sys
from inspect import unwrap
from time import perf_counter
from typing import Any

from benchmarks import common
from benchmarks.common import Ratio
from dplus.odds.sampling import Sampling
from dplus.odds.simulation import simulate
from dplus.rules.actions.combat import Fight
from dplus.rules.game import load_game
from dplus.rules.roster import Roster
from dplus.rules.tactics import make_move

# Each is an edition, a fight and its number of runs.
CASES = {
    "v2, 1 against 1": ("v2", Fight("deckhand", "marine"), 100_000),
    "classic, 1 against 1": ("classic", Fight("deckhand", "marine"), 60_000),
    "classic, 4 against 2": ("classic", Fight("4 deckhands", "2 marines"), 15_000),
}
SHARED, SHARED_RUNS = "classic, 1 against 1", 150_000


def measure(case: str, runs: int, workers: int, *, counting: bool = False) -> None:
    """Print the time of one whole simulation, which starts with nothing memoised."""
    ruleset, fight, _runs = CASES[case]
    roster = Roster(load_game("corsairs", ruleset))
    # Under the default tactics, every move is an attack.
    attacks, attack_rule, run_stage = 0, unwrap(make_move), Sampling.run_stage

    def counted(play: Sampling, rule: Any, arguments: Any) -> Any:
        nonlocal attacks
        attacks += rule is attack_rule
        return run_stage(play, rule, arguments)

    if counting:
        Sampling.run_stage = counted  # type: ignore[method-assign]
    start = perf_counter()
    result = simulate(roster, fight, runs, seed=1, workers=workers)
    print(json.dumps([perf_counter() - start, attacks, result.to_json()]))


def command(case: str, runs: int, workers: int, counting: bool = False) -> list[str]:
    call = f"measure({case!r}, {runs}, {workers}, counting={counting})"
    return [sys.executable, "-c", f"from benchmarks.simulation import measure; {call}"]


def attack_cost(case: str) -> Ratio:
    """Everything counts: warming up, initiative, turns and the tally."""
    runs = CASES[case][2]
    counted = common.run_process(command(case, runs, 1, counting=True), common.ROOT)
    timed = common.run_process(command(case, runs, 1), common.ROOT)
    roll = common.seconds_per_call(
        common.peer_python(common.D20), "import d20", "d20.roll('1d10+4')"
    )
    seconds = json.loads(timed.output)[0] / json.loads(counted.output)[1]
    return Ratio(f"An attack: {case}", seconds, roll, slower=5, megabytes=timed.megabytes)


def two_workers() -> Ratio:
    commands = (command(SHARED, SHARED_RUNS, workers) for workers in (2, 1))
    two, one = common.side_by_side(*commands, repeat=3, cwd=common.ROOT)
    if json.loads(two.output)[2] != json.loads(one.output)[2]:
        sys.exit("One worker and two gave different results.")
    both = two.megabytes and two.megabytes * 2
    return Ratio("Two workers, against one", two.seconds, one.seconds, faster=1.7, megabytes=both)


def main() -> int:
    with common.example_home():
        ratios = [*map(attack_cost, CASES), two_workers()]
    return common.report("Simulation, against a d20 roll of 1d10+4", ratios)


if __name__ == "__main__":
    sys.exit(main())
