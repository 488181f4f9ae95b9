"""Steps that roll no die: is a character legal, and what are the odds?"""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import get_args

from dplus.authoring.testing.action_models import build
from dplus.authoring.testing.actions import Duel
from dplus.authoring.testing.comparing import compare, compare_words, differs
from dplus.authoring.testing.locations import Mistake
from dplus.authoring.testing.models import EXPECTATIONS
from dplus.authoring.testing.reading import ScriptedStep
from dplus.authoring.testing.roster import Troupe
from dplus.base.errors import Problem, errors_in
from dplus.base.i18n import Text, _, joined
from dplus.packs.schema.values import unknown_key
from dplus.rules.creation.checking import creation_status

Figures = dict[str, Fraction | float]

_RESULT_NUMBER = re.compile(r"0|-?[1-9][0-9]*")


def compare_creation(troupe: Troupe, step: ScriptedStep) -> Iterator[Problem]:
    assert step.model.create
    character = troupe.built(step.model.create, step.spot.at("create"))
    status = creation_status(troupe.game, replace(character, kind="pc", life=None, will=None))
    facts, spot = dict(step.facts), step.spot.at("expect")
    for severity in ("error", "warning"):
        said: list[Text] = [it.message for it in status.problems if it.severity == severity]
        words = facts.pop(severity, None)
        yield from compare_words(words or (), said, spot.at(severity))
        if words == [] and said:
            yield differs(spot.at(severity), _("none"), _("“{text}”", text=joined(said, " ")))
    got = {"legal": status.legal, "max_life": status.pools.life, "max_will": status.pools.will}
    yield from compare(facts, got, spot)
    if facts.get("legal"):
        yield from (
            step.spot.at("create").problem(it.explanation) for it in errors_in(status.problems)
        )


def compare_odds(troupe: Troupe, step: ScriptedStep) -> Iterator[Problem]:
    got = _duel_figures(troupe, step) if step.kind == "duel" else _action_figures(troupe, step)
    for key, expected in step.model.odds.items():
        spot = step.spot.at("odds", key)
        if key not in got:
            yield spot.problem(unknown_key(key, list(got)))
        elif not expected.fits(got[key]):
            yield differs(spot, expected.written, expected.alike(got[key]))


def _action_figures(troupe: Troupe, step: ScriptedStep) -> Figures:
    from dplus.odds.action_odds import odds_of

    found = odds_of(troupe, step.action())
    _require_exact(found.method, step)
    figures: Figures = {str(result): chance for result, chance in found.chances.items()}
    # A result that cannot come has a chance of 0, while a misspelt one is a mistake.
    words = get_args(EXPECTATIONS[step.kind].model_fields[found.headline].annotation)
    numbers = filter(_RESULT_NUMBER.fullmatch, step.model.odds)
    for result in words if found.headline in ("outcome", "winner") else numbers:
        figures.setdefault(result, Fraction(0))
    # Among outcomes, "success" is already the plain one.
    summaries = {"succeeds": found.success, "hit": found.hit, "mean": found.mean}
    figures |= {key: value for key, value in summaries.items() if value is not None}
    # Exploding dice are cut, so no fraction is quite the true one.
    return {key: float(it) for key, it in figures.items()} if found.leftover else figures


def _duel_figures(troupe: Troupe, step: ScriptedStep) -> Figures:
    from dplus.odds.duels import duel

    asked: Duel = build(Duel, getattr(step.model, step.kind))
    found = duel(troupe, asked.who, asked.other, asked.tactics, asked.their_tactics, workers=1)
    _require_exact(found.method, step)
    figures = {**found.chances, "endless": found.endless, "rounds": found.rounds}
    return {key: value for key, value in figures.items() if value is not None}


def _require_exact(method: str, step: ScriptedStep) -> None:
    if method != "exact":
        message = _("There are too many outcomes for exact odds. Test something simpler.")
        raise Mistake(step.spot.at("odds").problem(message))
