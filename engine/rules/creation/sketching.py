"""A first plausible character: skills that suit the dice, and a weapon that suits a skill."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from dplus.packs.entries import CHARACTERISTICS, Weapon
from dplus.rules.character import Character
from dplus.rules.creation.checking import arrangements
from dplus.rules.creation.drafts import Draft, with_amount, with_entry
from dplus.rules.state import Pools

_CHANCE_OF = {"power": 0.4, "trade": 0.25, "defence": 0.75, "item": 0.7, "lower bonus": 0.3}
# Bounds on the work, in a universe of thousands of entries.
_MOST_SKILLS_TRIED = 60
_MOST_QUESTIONS = 60
_MOST_TRIED = 5


def sketch(start: Draft, luck: Random) -> Draft:
    """It keeps within the plan, but may leave a remainder or an objection."""
    draft = _with_dice(_with_choices(start, luck), luck)
    character, content = draft.character, draft.game.content
    if not character.powers and luck.random() < _CHANCE_OF["power"]:
        draft = _first(draft, _additions(draft, "powers", content.powers, luck), least_will=1)
    trades = draft.status.plan.trades
    if trades and not character.trades and luck.random() < _CHANCE_OF["trade"]:
        pool, gain = luck.choice(Pools._fields), luck.choice(trades)
        draft = _first(draft, [with_amount(draft.character, "trades", pool, gain)])
    draft = _with_skills(draft, luck)
    if not character.weapons:
        draft = with_weapon(draft, luck)
    if not character.items and luck.random() < _CHANCE_OF["item"]:
        draft = _first(draft, _additions(draft, "items", content.items, luck), least_will=1)
    return draft


def _first(draft: Draft, candidates: Iterable[Character], least_will: int = 0) -> Draft:
    """The first candidate that adds no fault, else the draft as it is."""
    for character in candidates:
        tried = Draft.of(draft.game, character)
        has_will = tried.status.pools.will >= min(least_will, draft.status.pools.will)
        if has_will and tried.distance[0] <= draft.distance[0] and not _breaches_more(tried, draft):
            return tried
    return draft


def _breaches_more(tried: Draft, draft: Draft) -> bool:
    return len(tried.breaches) > len(draft.breaches)


def _additions(draft: Draft, field: str, ids: Iterable[str], luck: Random) -> list[Character]:
    pool = sorted(ids)
    chosen = luck.sample(pool, min(len(pool), _MOST_TRIED))
    return [with_entry(draft.character, field, id) for id in chosen]


def _with_choices(draft: Draft, luck: Random) -> Draft:
    """One answer may bring up another question."""
    for _question in range(_MOST_QUESTIONS):
        answers = draft.character.choices
        asked = (it for it in draft.status.plan.choices if it.id not in answers and it.options)
        if (choice := next(asked, None)) is None:
            break
        draft = draft.changed(choices={**answers, choice.id: luck.choice(list(choice.options))})
    return draft


def _with_dice(draft: Draft, luck: Random) -> Draft:
    fixed = draft.character.characteristics
    # If the fixed dice are illegal, any others will do to have the rule cited.
    ways = list(arrangements(draft.status.plan, fixed)) or [dict.fromkeys(CHARACTERISTICS, 6)]
    return draft.changed(characteristics=luck.choice(ways) | dict(fixed))


def _wished_skills(draft: Draft, luck: Random) -> list[str]:
    """Most wanted first. A larger die makes its skills likelier, and everyone can fight."""
    game, character = draft.game, draft.character

    def rank(id: str) -> float:
        die = character.characteristics[game.skills[id].characteristic]
        return luck.expovariate(die**3)

    ids = sorted(sorted(game.skills), key=rank)
    weapons = game.content.weapons
    carried = [weapons[id].skill for id in character.weapons if id in weapons]
    armed = {it.skill for it in weapons.values() if _is_carried(draft, it) and not it.cost}
    needed = carried or [id for id in ids if id in armed][:1]
    if luck.random() < _CHANCE_OF["defence"]:
        needed.insert(0, str(game.rules["default_defence"]))
    # The weapon's skill goes in last, so that it comes first or second.
    for id in dict.fromkeys(needed):
        ids.remove(id)
        ids.insert(luck.randrange(2 if id in armed or id in carried else 3), id)
    return [id for id in ids if id not in character.skills][:_MOST_SKILLS_TRIED]


def _with_skills(draft: Draft, luck: Random) -> Draft:
    has_budget = any(not budget.optional for budget in draft.status.plan.budgets)
    for count, id in enumerate(_wished_skills(draft, luck)):
        if not draft.unspent and (has_budget or count >= _MOST_TRIED):
            break
        bonuses = sorted((it for it in draft.status.plan.skill_bonuses if it > 0), reverse=True)
        while bonuses[1:] and luck.random() < _CHANCE_OF["lower bonus"]:
            bonuses.append(bonuses.pop(0))
        draft = _first(draft, (with_amount(draft.character, "skills", id, it) for it in bonuses))
    return draft


def _is_carried(draft: Draft, weapon: Weapon) -> bool:
    """Neither bare hands, nor artillery."""
    return weapon.id != draft.game.rules["default_weapon"] and weapon.magnitude == 1


def with_weapon(draft: Draft, luck: Random) -> Draft:
    """Arm them for their best skill that has a weapon, unless a rule objects."""
    skills = draft.character.skills
    weapons = sorted(draft.game.content.weapons.values(), key=lambda weapon: weapon.id)
    usable = [it for it in weapons if it.skill in skills and _is_carried(draft, it)]
    # A weapon that runs out makes a poor default.
    usable.sort(key=lambda weapon: (bool(weapon.cost), -skills[weapon.skill], luck.random()))
    return _first(draft, (replace(draft.character, weapons=(it.id,)) for it in usable))
