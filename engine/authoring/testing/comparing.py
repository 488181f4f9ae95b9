"""Expected against got."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from dplus.authoring.testing.characters import AfterModel
from dplus.authoring.testing.locations import Spot
from dplus.authoring.testing.roster import entry_id
from dplus.base.errors import Problem
from dplus.base.i18n import LANGUAGES, Text, _, joined, use_language
from dplus.base.names import fold
from dplus.packs.schema.values import resolve_characteristic
from dplus.rules.character.character import Character
from dplus.rules.character.overview import overview
from dplus.rules.game import Game
from dplus.rules.mechanics.summons import is_gone


def differs(spot: Spot, expected: Text, got: Text) -> Problem:
    return spot.problem(_("Expected {expected}, got {got}.", expected=expected, got=got))


def compare(expected: Any, got: Any, spot: Spot) -> Iterator[Problem]:
    """A table is compared on the keys that are expected, and a list in full."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            yield from compare(value, got[key], spot.at(key))
    elif _tables(expected) and len(expected) == len(got):
        for index, item in enumerate(expected):
            yield from compare(item, got[index], spot.at(index))
    elif _loose(expected) != _loose(got):
        yield differs(spot, _written(expected), _written(got))


def _tables(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _loose(value: object) -> object:
    if isinstance(value, list):
        return list(map(_loose, value))
    return (fold(value) or value) if isinstance(value, str) else value


def _written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def mentions(texts: Iterable[Text], words: str) -> bool:
    """In any language, so that a test passes whoever runs it. Whole words, in any case."""
    wanted, texts = fold(words), list(texts)
    for language in LANGUAGES:
        with use_language(language):
            shown = list(map(str, texts))
        if any(f" {wanted} " in f" {fold(it)} " if wanted else words in it for it in shown):
            return True
    return False


def compare_words(wanted: Iterable[str], texts: list[Text], spot: Spot) -> Iterator[Problem]:
    for words in wanted:
        if not mentions(texts, words):
            got = _("“{text}”", text=joined(texts, " ")) if texts else _("none")
            yield differs(spot, _("the words “{words}”", words=words), got)


def compare_character(
    game: Game, character: Character, side: int, after: AfterModel, spot: Spot
) -> Iterator[Problem]:
    got = overview(game, character)
    lost = {"life_lost": got["max_life"] - got["life"], "will_spent": got["max_will"] - got["will"]}
    held: Mapping[str, Any] = got
    for key in filter(after.model_fields_set.__contains__, AfterModel.model_fields):
        expected = getattr(after, key)
        if key == "conditions":
            yield from _compare_conditions(game, expected, got["conditions"], spot)
        elif key in ("items", "traits", "powers", "weapons"):
            ids = sorted(entry_id(game, key, typed, spot) for typed in expected)
            yield from compare(ids, sorted(held[key]), spot.at(key))
        elif key in ("counters", "skills"):
            amounts = got["skills"] if key == "skills" else got["counters"]
            for typed, value in expected.items():
                id = entry_id(game, key, typed, spot)
                yield from compare(value, amounts.get(id, 0), spot.at(key, typed))
        elif key == "characteristics":
            for typed, die in expected.items():
                with spot.at(key, typed).blamed():
                    id = resolve_characteristic(typed, game.content)
                has = _die(got["characteristics"][id], got["bonuses"].get(id, 0))
                yield from compare(_die(*die), has, spot.at(key, typed))
        else:
            yield from compare(
                expected,
                {**got, **lost, "side": side, "gone": is_gone(character)}[key],
                spot.at(key),
            )


def _die(sides: int, bonus: int) -> str:
    return f"D{sides}+{bonus}" if bonus else f"D{sides}"


def _compare_conditions(
    game: Game, expected: Mapping[str, Any], got: Mapping[str, Any], spot: Spot
) -> Iterator[Problem]:
    ids = {typed: entry_id(game, "conditions", typed, spot) for typed in expected}
    yield from compare(sorted(set(ids.values())), sorted(got), spot.at("conditions"))
    for typed, lasting in expected.items():
        if lasting and (borne := got.get(ids[typed])):
            has = f"{borne['left']} {borne['unit']}" if borne["unit"] else True
            yield from compare(f"{lasting.left} {lasting.unit}", has, spot.at("conditions", typed))
