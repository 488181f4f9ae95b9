"""`dplus.roll`, against the same rolls in d20."""

import sys
from dataclasses import replace

from benchmarks.engines import checkout, d20
from benchmarks.targets import Ratio, report
from benchmarks.workloads import Call, medians

WORKLOADS = {
    expression: Call("from dplus import roll", f"roll({expression!r}).total", calls=10_000)
    for expression in ("1d10+4", "4d6kh3+2")
}
IN_D20 = {name: replace(it, setup="from d20 import roll") for name, it in WORKLOADS.items()}


def compare(name: str) -> Ratio:
    ours, peer = medians((WORKLOADS[name], checkout()), (IN_D20[name], d20()), rounds=15)
    return Ratio(name, ours.seconds, peer.seconds, faster=2)


if __name__ == "__main__":
    sys.exit(report("One roll, against d20", list(map(compare, WORKLOADS))))
