"""A refusal that the GM may override, with a button that sends the same form again."""

from collections.abc import Collection, Iterable
from hashlib import sha256

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import Text


class Confirmation(DplusError):
    """`answer` is on the button. A `lasting` one stays on the page while the GM types."""

    def __init__(
        self, message: Text, problems: Iterable[Problem], answer: Text, *, lasting: bool = False
    ) -> None:
        super().__init__(message, problems)
        self.answer, self.lasting = answer, lasting

    @property
    def token(self) -> str:
        """Of its very words, so that a yes never covers what the GM has not read."""
        return sha256(str(self).encode(errors="replace")).hexdigest()[:16]

    def ask(self, insisted: Collection[str]) -> None:
        if self.token not in insisted:
            raise self
