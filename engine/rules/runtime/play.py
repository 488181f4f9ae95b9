"""One run of the rules: the fighters' states, the changes made to them, and the dice."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from dplus.base.i18n import Text
from dplus.dice.sources import DiceSource, rolled_for
from dplus.effects.dice_expression import DiceExpression
from dplus.packs.schema.entries import Row, Table
from dplus.rules.character.character import Character
from dplus.rules.character.sheet import Sheet
from dplus.rules.character.state import Change
from dplus.rules.game import Game
from dplus.rules.hooks.declaring import Offered
from dplus.rules.hooks.guard import Call
from dplus.rules.runtime.dice import Dice
from dplus.rules.runtime.explanation import Cause, StepKind
from dplus.rules.runtime.fighter import Fighter, character_after
from dplus.rules.runtime.referee import Referee
from dplus.rules.runtime.state_changes import land, merge_simultaneous
from dplus.rules.runtime.story import Story, hook_purpose
from dplus.rules.runtime.values import Damage, Roll, Rolled, Verdict


class Mechanics(Protocol):
    """The game's own recursion: these rules fire effects and ask plugins, which call them again.

    They import `Play`, so effects and the `Referee` reach them only through `play.mechanics`.
    """

    def deal_damage(self, play: "Play", damage: Damage, cause: Cause | None) -> int: ...
    def initiative(self, play: "Play", fighter: Fighter) -> int: ...
    def make_roll(self, play: "Play", roll: Roll) -> Rolled: ...
    def contest(
        self, play: "Play", roll: Roll, obstacles: tuple[int, ...]
    ) -> tuple[Verdict, ...]: ...
    def draw(
        self, play: "Play", table: Table, who: Fighter | None, targets: tuple[Fighter, ...]
    ) -> tuple[int, Row]: ...


class Play:
    """The rules read state only through `read` and write it only through `change`.

    So the odds can subclass this, see what each stage read and did, and memoise it. The characters
    given are never touched: an action that fails leaves nothing behind.
    """

    def __init__(
        self, game: Game, characters: Iterable[Character], source: DiceSource, *, explain: bool
    ) -> None:
        # The one import that points up: see Mechanics.
        from dplus.rules.mechanics import callbacks

        self.mechanics: Mechanics = callbacks
        self.game = game
        self.story = Story() if explain else None
        self.dice = Dice(self, source, self.story.loose_dice if self.story else None)
        self.referee = Referee(self)
        sheets = [Sheet(game, character) for character in characters]
        self.fighters = [Fighter(self, seat, sheet) for seat, sheet in enumerate(sheets)]
        self.named = {fighter.name: fighter for fighter in self.fighters}
        self.states = [sheet.starting_state() for sheet in sheets]
        self.changes: list[Change] = []
        # What effects have used of their budget: steps, and how deep they now nest.
        self.effect_steps = 0
        self.effect_depth = 0

    def read(self, seat: int, field: int) -> Any:
        return self.states[seat][field]

    def run_stage(self, rule: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        return rule(self, *arguments)

    def total_of(self, expression: DiceExpression) -> int:
        return expression.total(self.dice)

    def change(self, change: Change, cause: Cause | None = None) -> None:
        sheet, before = self.fighters[change.seat].sheet, self.states[change.seat]
        after = self.states[change.seat] = land(sheet, before, change)
        self.changes.append(change)
        if self.story:
            self.story.changed(sheet, before, after, change, cause)

    def simultaneously(self, fighters: Sequence[Fighter], act: Callable[[Fighter], Any]) -> None:
        """Each acts from the state before the step. Then the results land together."""
        if len(fighters) == 1:
            act(fighters[0])
            return
        before, mark = self.states, len(self.changes)
        actions = []
        for fighter in fighters:
            self.states = list(before)
            act(fighter)
            actions.append(self.changes[mark:])
            del self.changes[mark:]
        self.states = list(before)
        if any(actions):
            self.land_together(actions)

    def land_together(self, actions: Sequence[Sequence[Change]]) -> None:
        """Each action has told its own part, so only sums that none of them saw are told."""
        story = self.story
        told = [change for changes in actions for change in changes] if story else ()
        for change in merge_simultaneous(actions):
            self.story = story if story and not any(change is it for it in told) else None
            self.change(change)
        self.story = story

    def tell(self, kind: StepKind, text: Text) -> None:
        if self.story:
            self.story.tell(kind, text)

    def ask_watched(self, hook: str, offered: Offered) -> tuple[Any, list[Call[Any]]]:
        if not self.story:
            return self.game.ask(hook, dice=self.dice, referee=self.referee, **offered), []
        with self.story.watching() as calls, rolled_for(hook_purpose(self.game, offered)):
            return self.game.ask(hook, dice=self.dice, referee=self.referee, **offered), calls

    def ask(self, hook: str, **offered: object) -> Any:
        """What calling one of `hooks` does. The dice it rolls are shown under the plugin's name."""
        answer, calls = self.ask_watched(hook, offered)
        if self.story:
            for call in calls:
                self.story.show_dice(Cause(call.label, call.source), call.dice)
        return answer

    def character(self, fighter: Fighter) -> Character:
        return character_after(fighter.sheet, self.states[fighter.seat])
