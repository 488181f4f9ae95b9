"""A deed that the rules do not allow, and that leaves nothing behind."""

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.rules.runtime.fighter import Fighter


class Refusal(DplusError):
    """The requirement of an effect or a plugin is not met."""

    def __init__(self, who: Fighter, reason: Text) -> None:
        super().__init__(_("{who}: {reason}", who=who.name, reason=reason))
