"""Every question that a game may ask, and what leads to it, found by trying each reply."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from dplus.packs.content import Content
from dplus.rules.character.character import Character
from dplus.rules.character.past import Reply, replies
from dplus.rules.creation.plan import Choice
from dplus.rules.creation.questions import (
    MOST_QUESTIONS,
    plan_for,
    reply_to,
    rolled_table,
    with_replies_of,
    with_reply,
)
from dplus.rules.game import Game

_MOST_TOTALS_OF_A_ROW = 20
_MOST_PAIRS = 1000

# A question may be put with other options after another reply.
Key = tuple[str, tuple[str, ...]]


class Branch(NamedTuple):
    """One reply to one question."""

    choice: Choice
    reply: Reply


class Fork(NamedTuple):
    """Any one of its `causes` leads to it, each of one branch or two. With none, all are asked."""

    choice: Choice
    causes: list[tuple[Branch, ...]]
    # Someone to whom it is put.
    asked_of: Character


def possible_replies(content: Content, choice: Choice) -> Iterator[Reply]:
    if not choice.rolled:
        yield from choice.options
        return
    for row in rolled_table(content, choice).rows:
        yield from range(row.low, row.high + 1)[:_MOST_TOTALS_OF_A_ROW]


def forks(game: Game, start: Character) -> list[Fork]:
    """Each follow-up comes after the first question that leads to it."""
    found: dict[Key, Fork] = {}
    tried: list[tuple[Branch, Character]] = []

    def asked(character: Character) -> dict[Key, Choice]:
        return {(it.id, tuple(it.options)): it for it in plan_for(game, character).choices}

    def explore(character: Character, known: set[Key], cause: tuple[Branch, ...]) -> None:
        here = asked(character)
        for key, choice in here.items():
            if key in known or reply_to(character, choice) is not None:
                continue
            if key in found:
                found[key].causes.extend([cause] if cause and found[key].causes else [])
            elif len(found) < MOST_QUESTIONS:
                found[key] = Fork(choice, [cause] if cause else [], character)
                for reply in possible_replies(game.content, choice):
                    branch, after = Branch(choice, reply), with_reply(character, choice.id, reply)
                    tried.append((branch, after))
                    explore(after, set(here), (branch,))

    explore(start, set(), ())
    # A plugin may ask a question only after two replies that have nothing to do with each other.
    single = set(found)
    for (one, first), (other, second) in islice(combinations(tuple(tried), 2), _MOST_PAIRS):
        theirs = dict(replies(second))
        if all(theirs.get(id, it) == it for id, it in replies(first)):
            both = with_replies_of(first, second)
            if both not in (first, second):
                explore(both, single, (one, other))
    return list(found.values())
