"""`dplus check` as a whole process, against a Python that only imports the same libraries."""

import sys

from benchmarks.common import (
    DPLUS,
    EXAMPLES,
    Ratio,
    example_home,
    report,
    run_process,
    side_by_side,
)

IMPORTS = """
import lark, pluggy, rich.console, pydantic

class Model(pydantic.BaseModel):
    name: str
"""
CHECKS = {
    "A character file": [EXAMPLES / "characters" / "anne.toml", "cutlass"],
    "An archetype of western": ["gunslinger", "pistol", "--universe", "western"],
}


def main() -> int:
    ratios = []
    with example_home():
        for what, words in CHECKS.items():
            check = [*DPLUS, "check", *words, "--vs", "7"]
            # The first use of a game fills its cache.
            run_process(check)
            ours, peer = side_by_side(check, [sys.executable, "-c", IMPORTS], repeat=9)
            ratios.append(
                Ratio(what, ours.seconds, peer.seconds, slower=1.5, megabytes=ours.megabytes)
            )
    return report("A check, against the imports alone", ratios)


if __name__ == "__main__":
    sys.exit(main())
