"""`dplus odds duel` as a whole process, against the same duel modelled in icepool."""

import json
import sys
from pathlib import Path

from benchmarks.common import DPLUS, EXAMPLES, Ratio, example_home, report, side_by_side

MODEL = Path(__file__).with_name("duel_in_icepool.py")
PEDRO, RUFUS = (EXAMPLES / "characters" / f"{name}.toml" for name in ("pedro", "rufus"))


def compare(what: str, rufus: Path, *model_arguments: str) -> Ratio:
    ours, peer = side_by_side(
        [*DPLUS, "odds", "duel", PEDRO, rufus, "--json"],
        [sys.executable, MODEL, *model_arguments],
        repeat=3,
    )
    found, expected = (json.loads(run.output)["odds"] for run in (ours, peer))
    if any(abs(found[ending] - chance) > 1e-9 for ending, chance in expected.items()):
        sys.exit(f"The answers differ: {found} and {expected}")
    return Ratio(what, ours.seconds, peer.seconds, faster=10, megabytes=ours.megabytes)


def main() -> int:
    with example_home() as folder:
        desperate = folder / "rufus.toml"
        text = RUFUS.read_text(encoding="utf-8") + 'kind = "npc"\npowers = ["last_stand"]\n'
        desperate.write_text(text, encoding="utf-8")
        ratios = [
            compare("Pédro against Rufus", RUFUS),
            compare("Rufus has Last stand", desperate, "last_stand"),
        ]
    return report("A duel, against icepool", ratios)


if __name__ == "__main__":
    sys.exit(main())
