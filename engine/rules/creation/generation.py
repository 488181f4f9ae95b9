"""A random character who is legal under whatever rules the game has."""

from dataclasses import replace
from random import Random

from dplus.base.errors import DplusError, errors_in
from dplus.base.i18n import _
from dplus.rules.character import Character
from dplus.rules.creation.drafts import Draft
from dplus.rules.creation.mending import PERFECT, Mender
from dplus.rules.creation.references import reference_problems
from dplus.rules.creation.sketching import sketch, with_weapon
from dplus.rules.game import Game

_ATTEMPTS = 12
# Once one is legal, a remainder that will not go is probably one that cannot be spent.
_ATTEMPTS_ONCE_LEGAL = 4
_PATIENCE = 400


def random_character(
    game: Game, seed: int | None = None, start: Character | None = None
) -> Character:
    """Complete `start`, and change nothing that it has. The same seed gives the same character.

    Raises DplusError, with the rules that could not be met, if no legal character is found.
    """
    start = start or game.blank_character()
    unknown = errors_in(reference_problems(game.content, start))
    if unknown := [problem for problem in unknown if problem.field != "characteristics"]:
        raise DplusError(_("This character cannot be completed."), unknown)
    # An NPC is drawn like a player character, but nothing binds them.
    fixed = replace(start, kind="pc", life=None, will=None)
    best = _search(Draft.of(game, fixed), Random(seed), 1 if start.kind == "npc" else _ATTEMPTS)
    if best.errors and start.kind == "pc":
        message = _(
            "No legal character was found. These rules could not be met: fix fewer things, or "
            "meet them yourself."
        )
        raise DplusError(message, best.errors)
    skills = sorted(best.character.skills.items(), key=lambda skill: -skill[1])
    return replace(
        best.character,
        name=start.name or str(_("Stranger")),
        kind=start.kind,
        life=start.life,
        will=start.will,
        skills=dict(skills),
    )


def _search(start: Draft, luck: Random, attempts: int) -> Draft:
    drafts: list[Draft] = []
    for _attempt in range(attempts):
        draft = sketch(start, luck)
        if draft.distance != PERFECT:
            draft = Mender(draft, start.character, luck).mend(_PATIENCE)
            if not start.character.weapons:
                # Mending may have changed the skills that the weapon was chosen for.
                draft = min(with_weapon(draft, luck), draft, key=lambda it: it.distance)
        drafts.append(draft)
        if draft.distance == PERFECT or sum(not it.errors for it in drafts) >= _ATTEMPTS_ONCE_LEGAL:
            break
    return min(drafts, key=lambda draft: draft.distance)
