"""A card stands for the initiative dice. The game adds its modifiers to it, and sorts as usual."""

from collections.abc import Generator, Sequence

from dplus import Dice, Fighter, Referee, Rules, Text, hookimpl, message

Order = Sequence[Sequence[Fighter]]
SUITS = "♣♦♥♠"
DECK = [(suit, rank) for suit in range(4) for rank in range(1, 14)]


@hookimpl(wrapper=True)
def order_initiative(
    fighters: tuple[Fighter, ...], dice: Dice, referee: Referee, rules: Rules
) -> Generator[None, Order, Order]:
    deck: list[tuple[int, int]] = []
    cards = {}
    for fighter in fighters:
        deck = deck or list(DECK)
        suit, rank = deck.pop(dice.roll(len(deck)) - 1)
        worth = 14 if rank == 1 and rules["aces_high"] else rank
        referee.label_initiative(fighter, _name(rank, SUITS[suit]), worth)
        cards[fighter] = suit, worth
    order = yield
    if not rules["suits_break_ties"]:
        return order
    return [[it] for step in order for it in sorted(step, key=cards.__getitem__, reverse=True)]


def _name(rank: int, suit: str) -> Text:
    if rank == 11:
        return message("J{suit}", suit=suit)
    if rank == 12:
        return message("Q{suit}", suit=suit)
    if rank == 13:
        return message("K{suit}", suit=suit)
    return f"{'A' if rank == 1 else rank}{suit}"
