"""A campaign's cast as the odds see it."""

from collections.abc import Mapping

from dplus.campaign.cast import CastRoster
from dplus.campaign.held import after_changes, due, held_by, holder_of
from dplus.campaign.state import CampaignState
from dplus.campaign.variants import cast_under
from dplus.rules.actions.base import Action, Given
from dplus.rules.actions.combat import Fight
from dplus.rules.character import Character
from dplus.rules.game import Game


class Rehearsal(CastRoster):
    """The cast of a campaign that plays `own`, seated under `game`. Nothing is saved."""

    def __init__(
        self,
        game: Game,
        state: CampaignState,
        own: Game,
        guests: Mapping[str, Character] | None = None,
    ) -> None:
        super().__init__(game, cast_under(state, own, game), guests)
        self._campaign, self._own = state, own
        self._untouched = dict(self.characters)

    def prepare(self, action: Action[Given]) -> tuple[Action[Given], list[Character]]:
        """In a shared step, people are as play would find them for that action."""
        exact, involved = super().prepare(action)
        state = self._campaign
        # A whole fight can only be played once this step has landed.
        changes = (
            due(state) if isinstance(exact, Fight) else held_by(state, holder_of(state, exact))
        )
        if not changes:
            return exact, involved
        met = cast_under(after_changes(self._own, state, changes), self._own, self.game).characters
        return exact, [
            met[it.name] if it is self._untouched.get(it.name) else it for it in involved
        ]
