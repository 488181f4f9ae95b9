"""What a sentence needs to know of its game."""

from typing import Literal

from dplus.base.i18n import Text

Period = Literal["round", "fight", "scene", "day", "never"]


class Lexicon:
    """That of a game in which an id is its own name."""

    def name(self, section: str, id: str) -> Text:
        """`section` is a pack's, "terms", "tags" or "fields". A school is among "skills"."""
        return id.replace("_", " ")

    def reworded(self, outcome: str) -> Text | None:
        """The game's own name for that outcome, if it has one."""
        return None

    def verb_sentence(self, id: str) -> Text:
        """What a plugin says of its verb, with {1}, {2}... for the arguments."""
        return ""

    def option(self, id: str, key: str) -> int:
        """The value in force. A switch gives a bool."""
        raise NotImplementedError

    def allowance(self, counter: str) -> tuple[int, Period] | None:
        """Its value and when it comes back, if the counter starts full and has a reset."""
        return None

    def counts_uses(self, counter: str) -> bool:
        """Whether it only keeps the `uses` of the entry with the same id."""
        return False
