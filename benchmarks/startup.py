"""`dplus check` as a whole process, against a Python that only imports the same libraries."""

import sys

from benchmarks.engines import EXAMPLES, checkout
from benchmarks.targets import Ratio, report
from benchmarks.workloads import Command, command, medians

IMPORTS = """
import lark, pluggy, rich.console, pydantic

class Model(pydantic.BaseModel):
    name: str
"""
WORKLOADS = {
    "file": command("check", EXAMPLES / "characters" / "anne.toml", "cutlass", "--vs", "7"),
    "npc": command("check", "marine", "cutlass", "--vs", "7", "--universe", "corsairs"),
}
# Not among the workloads, since a bundled universe differs from one commit to the next.
WESTERN = command("check", "gunslinger", "pistol", "--vs", "7", "--universe", "western")


def main() -> int:
    ratios, imports = [], Command(("-c", IMPORTS))
    checks = {"A character file": WORKLOADS["file"], "An archetype of western": WESTERN}
    with checkout().at_home() as engine:
        for what, check in checks.items():
            # The first use of a game fills its cache.
            engine.run(*check.arguments)
            ours, peer = medians((check, engine), (imports, engine), rounds=9)
            ratios.append(
                Ratio(what, ours.seconds, peer.seconds, slower=1.5, megabytes=ours.megabytes)
            )
    return report("A check, against the imports alone", ratios)


if __name__ == "__main__":
    sys.exit(main())
