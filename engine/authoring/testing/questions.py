"""Steps that roll no die: is a character legal, and what are the odds?"""

from collections.abc import Iterator
from dataclasses import replace

from dplus.authoring.testing.casting import Troupe
from dplus.authoring.testing.comparing import compare, compare_words, differs
from dplus.authoring.testing.reading import ScriptedStep
from dplus.authoring.testing.spots import Mistake
from dplus.base.errors import Problem, errors_in
from dplus.base.i18n import Text, _, joined
from dplus.rules.creation.checking import creation_status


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
    raise Mistake(step.spot.at("odds").problem("Odds cannot be tested yet."))
