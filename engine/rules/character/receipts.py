"""The gear and the counters that someone's past hands over: once, and back if a reply changes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from dplus.base import limits
from dplus.packs.content import Content
from dplus.rules.character.character import Character, Receipt
from dplus.rules.character.past import episode, past, replies


def owed(content: Content, character: Character) -> Iterator[Receipt]:
    """What they have yet to receive. Another game's gear for the same reply is not owed again."""
    had = {(it.question, it.reply, it.section) for it in character.received}
    for step in past(content, character):
        for section, id, amount in step.endowment.handed:
            if (step.id, str(step.reply), section) not in had:
                yield Receipt(step.id, str(step.reply), section, id, amount)


def handed_over(content: Content, character: Character) -> Character:
    """With all that they are owed, and without what is left of the gifts of a former reply."""
    if not (character.received or past(content, character)):
        return character
    kept = set(_standing_replies(content, character))
    former = [it for it in character.received if (it.question, it.reply) not in kept]
    character = _given_back(content, character, former)
    for receipt in list(owed(content, character)):
        character, amount = _moved(content, character, receipt, receipt.amount)
        received = (*character.received, replace(receipt, amount=amount))
        character = replace(character, received=received)
    return character


def _standing_replies(content: Content, character: Character) -> Iterator[tuple[str, str]]:
    """One that this game has no place for is still theirs. A follow-up with no cause is not."""
    counted = {it.id for it in past(content, character)}
    for id, reply in replies(character):
        if id in counted or episode(content, id, reply) is None:
            yield id, str(reply)
    asleep = (it for it in character.dormant if it.section in ("choices", "rolls"))
    yield from ((it.id, it.word or str(it.amount)) for it in asleep)


def without_received_gear(content: Content, character: Character) -> Character:
    """With only the gear that they chose, which is what budgets and requirements judge."""
    gear = [it for it in character.received if it.section != "counters"]
    return _given_back(content, character, gear)


def current_id(character: Character, receipt: Receipt) -> str:
    """What it has become, if they have since moved to another game."""
    moved = (it for it in character.traces if it.section == receipt.section)
    return next((it.id for it in moved if it.home_id == receipt.id), receipt.id)


def _given_back(content: Content, character: Character, receipts: Iterable[Receipt]) -> Character:
    for receipt in receipts:
        now = replace(receipt, id=current_id(character, receipt))
        kept = tuple(it for it in character.received if it is not receipt)
        character = replace(_moved(content, character, now, -receipt.amount)[0], received=kept)
    return character


def _moved(
    content: Content, character: Character, what: Receipt, amount: int
) -> tuple[Character, int]:
    """With so much more of it, or less, and by how much it has really moved."""
    if what.section != "counters":
        ids = [*getattr(character, what.section), *[what.id] * min(amount, limits.DICE)]
        for _one in range(min(-amount, ids.count(what.id))):
            # The last copy, so that the weapon in hand stays there.
            del ids[-1 - ids[::-1].index(what.id)]
        moved = len(ids) - len(getattr(character, what.section))
        return character._replace(**{what.section: tuple(ids)}), moved
    if (counter := content.counters.get(what.id)) is None:
        return character, 0
    values = dict(character.state.counters)
    before = values.get(what.id, counter.start)
    most = limits.NUMBER if counter.maximum is None else counter.maximum
    values[what.id] = min(max(before + amount, 0), most)
    state = character.state._replace(counters=tuple(sorted(values.items())))
    return replace(character, state=state), values[what.id] - before
