"""The web table with 30 characters: 100,000 events against 100, over HTTP.

Run with `python -m benchmarks.web`.
"""

import shutil
import sys
from threading import Thread

import httpx

from benchmarks.campaign import CAST, FEW, MANY, in_turns, lengthen, start
from benchmarks.common import example_home, report
from dplus.campaign.campaign import Campaign
from dplus.web.server import Server
from dplus.web.site import Site

CHECK = {"who": "Marine 1", "skill": "cutlass"}


def main() -> int:
    with example_home() as folder:
        short = start(folder / "short.dplus", CAST)
        long = Campaign.open(shutil.copy(short.path, folder / "long.dplus"))
        lengthen(long, MANY)
        server = Server(Site(folder), 0)
        thread = Thread(target=server.run, daemon=True)
        thread.start()
        with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as client:

            def page(campaign: Campaign, query: str = "") -> None:
                client.get(f"/campaigns/{campaign.path.stem}{query}").raise_for_status()

            def click(campaign: Campaign) -> None:
                form = {**CHECK, "against": "medium", "revision": campaign.revision}
                url = f"/campaigns/{campaign.path.stem}/do/check"
                client.post(url, data=form).raise_for_status()

            def call(campaign: Campaign) -> None:
                url = f"/api/campaigns/{campaign.path.stem}/actions/check"
                client.post(url, json={**CHECK, "vs": 7}).raise_for_status()

            ratios = [
                in_turns("The table page", page, long, short),
                in_turns("An old page of the log", lambda it: page(it, "?before=50"), long, short),
                in_turns("An action and its page", click, long, short),
                in_turns("An action by the API", call, long, short),
            ]
        server.stop()
        thread.join()
    return report(f"{CAST} characters and {MANY:,} events; the peer has {FEW}", ratios)


if __name__ == "__main__":
    sys.exit(main())
