"""Small random changes that bring a draft nearer to legal, knowing only the rules' verdicts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from dplus.base.names import fold
from dplus.rules.character import Character
from dplus.rules.creation.checking import arrangements
from dplus.rules.creation.drafts import Draft, with_amount, with_entry, without_entry
from dplus.rules.state import Pools

PERFECT = (0, 0)
_LISTS = ("powers", "weapons", "items")
_CHANCE_OF_HINT = 0.6


class Mender:
    """Never touches what `fixed` has."""

    def __init__(self, draft: Draft, fixed: Character, luck: Random) -> None:
        self._draft = draft
        self._fixed = fixed
        self._luck = luck
        game = draft.game
        sections = {"skills": game.skills} | {it: getattr(game.content, it) for it in _LISTS}
        self._ids = {field: sorted(entries) for field, entries in sections.items()}
        self._words = {
            (field, id): [f" {fold(word)} " for word in (id, *entries[id].name.spellings())]
            for field, entries in sections.items()
            for id in self._ids[field]
        }
        self._hints = self._named_in_problems()

    def mend(self, patience: int) -> Draft:
        """Give up after that many changes in a row bring no progress."""
        best, idle = self._draft, 0
        while best.distance != PERFECT and idle < patience:
            idle += 1
            if (character := self._neighbour()) == self._draft.character:
                continue
            tried = Draft.of(best.game, character)
            if tried.distance < best.distance:
                # Start again from the least changed character that gets this far.
                best = self._draft = tried
                idle, self._hints = 0, self._named_in_problems()
            elif tried.distance == best.distance and idle > patience // 2:
                self._draft = tried
        return best

    def _named_in_problems(self) -> list[tuple[str, str]]:
        """An objection usually names what it wants, or what it forbids."""
        said = " ".join(f" {fold(it.explanation)} " for it in self._draft.status.objections)
        return [key for key, words in self._words.items() if any(it in said for it in words)]

    def _neighbour(self) -> Character:
        moves: Sequence[Callable[[Character], Character]] = (
            *(self._add, self._swap_skill, self._set_bonus, self._drop) * 2,
            self._trade,
            self._answer,
            self._move_dice,
        )
        character = self._draft.character
        for _move in range(self._luck.choice((1, 1, 2, 2, 3))):
            character = self._luck.choice(moves)(character)
        return character

    def _wanted(self, fields: Sequence[str]) -> tuple[str, str | None]:
        hints = [hint for hint in self._hints if hint[0] in fields]
        if hints and self._luck.random() < _CHANCE_OF_HINT:
            return self._luck.choice(hints)
        field = self._luck.choice(fields)
        return field, self._pick(self._ids[field])

    def _pick(self, ids: Sequence[str]) -> str | None:
        return self._luck.choice(ids) if ids else None

    def _free(self, character: Character, field: str) -> list[str]:
        return [id for id in getattr(character, field) if id not in getattr(self._fixed, field)]

    def _bonus(self) -> int:
        return self._luck.choice(self._draft.status.plan.skill_bonuses or (0,))

    def _add(self, character: Character) -> Character:
        field, id = self._wanted(("skills", "skills", *_LISTS))
        if id is None or id in getattr(character, field):
            return character
        if field == "skills":
            return with_amount(character, field, id, self._bonus())
        return with_entry(character, field, id)

    def _swap_skill(self, character: Character) -> Character:
        """Two skills exchange their bonuses, which keeps any budget as it is."""
        old, new = self._pick(self._free(character, "skills")), self._wanted(("skills",))[1]
        if old is None or new is None or new in self._fixed.skills:
            return character
        swapped = with_amount(character, "skills", old, character.skills.get(new, 0))
        return with_amount(swapped, "skills", new, character.skills[old])

    def _set_bonus(self, character: Character) -> Character:
        id = self._pick(self._free(character, "skills"))
        return with_amount(character, "skills", id, self._bonus()) if id else character

    def _drop(self, character: Character) -> Character:
        owned = [
            (it, id) for it in ("skills", "trades", *_LISTS) for id in self._free(character, it)
        ]
        if not owned:
            return character
        field, id = self._luck.choice(owned)
        if field in _LISTS:
            return without_entry(character, field, id)
        return with_amount(character, field, id, 0)

    def _trade(self, character: Character) -> Character:
        pool = self._pick([id for id in Pools._fields if id not in self._fixed.trades])
        gain = self._luck.choice((0, *self._draft.status.plan.trades))
        return with_amount(character, "trades", pool, gain) if pool else character

    def _answer(self, character: Character) -> Character:
        asked = {it.id: list(it.options) for it in self._draft.status.plan.choices if it.options}
        answers = {id: answer for id, answer in character.choices.items() if id in asked}
        if id := self._pick([id for id in asked if id not in self._fixed.choices]):
            answers[id] = self._luck.choice(asked[id])
        return replace(character, choices=answers | dict(self._fixed.choices))

    def _move_dice(self, character: Character) -> Character:
        ways = list(arrangements(self._draft.status.plan, self._fixed.characteristics))
        return replace(character, characteristics=self._luck.choice(ways)) if ways else character
