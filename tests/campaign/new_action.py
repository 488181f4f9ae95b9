"""A new action, added as CONTRIBUTING.md says, then used through each front end.

It runs as a program of its own, since the front ends read the registry when they are imported.
"""

import io
import threading
from contextlib import redirect_stdout
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Annotated

import httpx

from dplus.base.i18n import _
from dplus.campaign.registry import ACTIONS
from dplus.cli import campaigns
from dplus.rules.actions.base import Action, Result
from dplus.rules.actions.declarations import About, Help, Traits, Who
from dplus.rules.character.state import Change
from dplus.rules.runtime.play import Play


@dataclass(frozen=True, kw_only=True)
class GiftResult(Result):
    given: Annotated[int, "The life that changed hands."]


@dataclass(frozen=True)
class GiveLife(Action[GiftResult]):
    """Move life from one character to another."""

    HELP = Help(_("Share life."), "dplus share Ada Bob")
    TRAITS = Traits(only_changes=True)

    giver: Who
    taker: Annotated[str, About(_("The one who gains it."), "OTHER", "person")]
    _: KW_ONLY
    how_much: Annotated[int, About(_("The life to move."), "N")] = 1

    def run(self, play: Play) -> GiftResult:
        play.change(Change(play.named[self.giver].seat, "life", -self.how_much))
        play.change(Change(play.named[self.taker].seat, "life", self.how_much))
        return GiftResult(given=self.how_much, summary=f"{self.giver} helps {self.taker}.")


ACTIONS["give_life"] = GiveLife
campaigns.COMMANDS["share"] = "give_life"

PACK = 'format = 1\n[pack]\nid = "w"\nname = "W"\nkind = "universe"\nversion = "1.0.0"\n'
PACK_TEST = """[[test]]
name = "A gift"
give_life = { giver = "gunslinger", taker = "bandit", how_much = 2 }
expect = { given = 2 }
"""


def main():
    from dplus import Setting
    from dplus.cli.main import run
    from dplus.web.server import Server
    from dplus.web.site import Site

    def dplus(*words):
        with redirect_stdout(io.StringIO()) as printed:
            assert run([*map(str, words), "--lang", "en"]) == 0, printed.getvalue()
        return " ".join(printed.getvalue().split())

    site = Site()
    saga = site.campaign(site.create("saga", Setting("western")))
    for npc, name in (("gunslinger", "Ada"), ("bandit", "Bob")):
        dplus("campaign", "spawn", npc, "--name", name, "--campaign", saga.path)
    dplus("hurt", "Bob", 3, "--campaign", saga.path)

    def check_and_undo():
        def wounds():
            return [it.state.life_lost for it in saga.view().characters.values()]

        assert wounds() == [2, 1]
        event = saga.undo()
        assert (event.action, event.facts) == ("give_life", {"given": 2})
        assert event.arguments["how_much"] == 2
        assert wounds() == [0, 3]

    help = dplus("share", "--help")
    assert help.startswith("dplus share WHO OTHER [OPTIONS] Share life.")
    assert "--how-much N The life to move." in help
    assert "--dice" not in help
    said = dplus("share", "ada", "bob", "--how-much", 2, "--campaign", saga.path)
    assert "Ada helps Bob." in said
    check_and_undo()

    server = Server(site, 0)
    threading.Thread(target=server.run, daemon=True).start()
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        route = "/api/campaigns/{campaign}/actions/give_life"
        body = client.get("/openapi.json").json()["paths"][route]["post"]["requestBody"]
        schema = body["content"]["application/json"]["schema"]
        assert schema["required"] == ["giver", "taker"]
        assert schema["properties"]["how_much"]["description"] == "The life to move."
        fields = {"taker": "Bob", "how_much": 2}
        client.post(route.format(campaign="saga"), json={"giver": "Ada", **fields})
        check_and_undo()
        for address in ("do/give_life?giver=Ada", "characters/1/give_life"):
            client.post(f"/campaigns/saga/{address}", data={"revision": saga.revision, **fields})
            check_and_undo()
    server.stop()

    Path("w/tests").mkdir(parents=True)
    Path("w/pack.toml").write_text(PACK + 'extends = { western = ">=1" }\n', encoding="utf-8")
    Path("w/tests/gift.toml").write_text(PACK_TEST, encoding="utf-8")
    assert "1 test" in dplus("pack", "test", "w")


if __name__ == "__main__":
    main()
