"""Slips that mypy must catch. Nothing runs this: an ignore that is not needed fails `make lint`."""

from dplus.campaign.view import CampaignView
from dplus.rules import hooks
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.values import Roll


def with_hooks(play: Play, roll: Roll) -> None:
    hooks.throw_dice(play, roll=roll, sides=6)  # type: ignore[attr-defined]
    hooks.throw_die(play, roll=roll, side=6)  # type: ignore[call-arg]
    hooks.throw_die(play, roll=roll, sides="6")  # type: ignore[arg-type]
    hooks.throw_die(play.game, roll=roll, sides=6)  # type: ignore[arg-type]
    hooks.throw_die.watched(play, roll=roll)  # type: ignore[call-arg]
    hooks.will_spending.watched(play)  # type: ignore[misc]
    print(hooks.throw_die(play, roll=roll, sides=6).total)  # type: ignore[attr-defined]
    print(hooks.roll_steps(play, roll=roll)[0].amount)  # type: ignore[attr-defined]


def with_json(view: CampaignView) -> None:
    print(view.to_json()["characters"]["Anne"]["lives"])  # type: ignore[typeddict-item]
    print(view.to_json()["encounter"]["round"])  # type: ignore[index]
