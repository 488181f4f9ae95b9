"""`dplus.roll`, against the same rolls in d20."""

import sys

from benchmarks.common import D20, Ratio, peer_python, report, seconds_per_call


def compare(expression: str) -> Ratio:
    statement = f"roll({expression!r}).total"
    ours = seconds_per_call(sys.executable, "from dplus import roll", statement)
    peer = seconds_per_call(peer_python(D20), "from d20 import roll", statement)
    return Ratio(expression, ours, peer, faster=2)


if __name__ == "__main__":
    sys.exit(report("One roll, against d20", [compare("1d10+4"), compare("4d6kh3+2")]))
