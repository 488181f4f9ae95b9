"""The web table with 30 characters: 100,000 events against 100, over HTTP."""

import sys

from benchmarks.campaign import CAST, FEW, MANY, long_against_short, prepare
from benchmarks.engines import checkout
from benchmarks.targets import report
from benchmarks.workloads import Call


def workloads_on(size: str) -> dict[str, Call]:
    setup = f"from benchmarks.session import Browser; it = Browser({size!r})"
    return {
        f"{size}.page": Call(setup, "it.page()"),
        f"{size}.old_page": Call(setup, "it.page('?before=50')"),
        f"{size}.click": Call(setup, "it.click()"),
        f"{size}.api": Call(setup, "it.call()"),
    }


WORKLOADS = workloads_on("short") | workloads_on("long")


def main() -> int:
    with checkout().at_home() as engine:
        prepare(engine)
        ratios = long_against_short(engine, WORKLOADS)
    return report(f"{CAST} characters and {MANY:,} events; the peer has {FEW}", ratios)


if __name__ == "__main__":
    sys.exit(main())
