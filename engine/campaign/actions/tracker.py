"""The combat tracker: a fight played over separate actions."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Annotated

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, joined, plural
from dplus.campaign.actions.members import Retire
from dplus.campaign.actions.names import MemberName, MemberNames, listed, summon
from dplus.campaign.combat import placing, rounds
from dplus.campaign.draft import CampaignAction, Draft
from dplus.campaign.state import Encounter
from dplus.rules.actions.base import Result
from dplus.rules.actions.declarations import About, Help, Names, Traits
from dplus.rules.mechanics import turns

Scores = Annotated[Mapping[str, int], About(_("A score, in place of a roll."), "WHO=N")]


@dataclass(frozen=True, kw_only=True)
class TrackerResult(Result):
    """Where the fight stands. Once it is over, `turn` and `order` are empty."""

    round: int
    turn: tuple[str, ...] = ()
    order: tuple[tuple[str, ...], ...] = ()


def _standing(draft: Draft, news: Text | None = None) -> TrackerResult:
    encounter, name = rounds.under_way(draft), draft.state.name_of
    turn = tuple(map(name, encounter.now))
    order = tuple(tuple(map(name, step)) for step in encounter.order)
    summary = news or rounds.whose_turn(draft)
    return TrackerResult(round=encounter.round, turn=turn, order=order, summary=summary)


def _scores(draft: Draft, given: Mapping[str, int], fighters: list[int]) -> dict[int, int]:
    scores = {draft.find(typed): score for typed, score in given.items()}
    for number in scores.keys() - set(fighters):
        raise _not_fighting(draft, number)
    return scores


def _not_fighting(draft: Draft, number: int) -> DplusError:
    who = draft.state.name_of(number)
    return DplusError(_("{who} is not in this fight. Have them join it first.", who=who))


def _enter(draft: Draft, numbers: list[int]) -> None:
    with draft.playing(numbers) as play:
        turns.start_fight(play, play.fighters)


@dataclass(frozen=True)
class StartCombat(CampaignAction):
    """Roll initiative, in the order named: by default, for all of the cast who stand.

    NPCs such as "3 bandits" join the cast. `initiative` gives scores in place of rolls.
    """

    HELP = Help(
        _("Start a fight, and roll initiative."),
        "dplus combat start Ada 3 bandits",
        _("With --dice, give each fighter’s faces in the order in which they are named."),
    )
    TRAITS = Traits(rolls=True, changes_turn=True)

    who: Annotated[
        Names, About(_("The fighters. By default, all of the cast who stand."), "WHO", "arrivals")
    ] = ()
    _: KW_ONLY
    initiative: Scores = field(default_factory=dict)

    def apply(self, draft: Draft) -> TrackerResult:
        rounds.require_peace(draft)
        named = summon(draft, listed(self.who))
        fighters = named or list(rounds.standing(draft, draft.playing_numbers()))
        if not rounds.standing(draft, fighters):
            raise DplusError(_("A fight needs somebody who stands. Name or add a character."))
        _enter(draft, fighters)
        draft.update(encounter=Encounter())
        placing.roll_order(draft, fighters, _scores(draft, self.initiative, fighters))
        rounds.start_step(draft)
        return _standing(draft, joined([_("A fight begins."), rounds.whose_turn(draft)], " "))


@dataclass(frozen=True)
class NextTurn(CampaignAction):
    """End the current step, and start the next. After the last, a new round begins.

    With `who`, only that fighter's turn ends: the step goes on if others in it have yet to act.
    """

    HELP = Help(_("End this turn, and start the next."), "dplus combat next")
    TRAITS = Traits(rolls=True, changes_turn=True)

    who: Annotated[str | None, About("The one whose turn ends.", kind="data")] = None

    def apply(self, draft: Draft) -> TrackerResult:
        if self.who is not None:
            _stand_aside(draft, draft.find(self.who))
        waiting = rounds.yet_to_act(draft)
        names = joined(map(draft.state.name_of, waiting))
        if waiting and self.who is not None:
            return _standing(draft, _("Still to act in this step: {who}.", who=names))
        if waiting and len(rounds.under_way(draft).now) > 1:
            draft.tell("note", _("Passed without acting: {who}.", who=names))
        rounds.end_step(draft)
        rounds.start_step(draft)
        return _standing(draft)


def _stand_aside(draft: Draft, number: int) -> None:
    """The first of the step who have yet to act come to the head of it."""
    encounter = rounds.under_way(draft)
    if number not in encounter.now:
        who = draft.state.name_of(number)
        raise DplusError(_("It is not the turn of {who}. Name one whose turn it is.", who=who))
    if number in rounds.yet_to_act(draft):
        draft.tell("note", _("The turn of {who} ends.", who=draft.state.name_of(number)))
    draft.update(encounter=replace(encounter, acted=(*dict.fromkeys((*encounter.acted, number)),)))
    now = tuple(dict.fromkeys((*rounds.yet_to_act(draft), *encounter.now)))
    draft.update(encounter=replace(rounds.under_way(draft), now=now))


@dataclass(frozen=True)
class JoinCombat(CampaignAction):
    """Newcomers roll initiative. If their step is past, they first act in the next round."""

    HELP = Help(_("Bring more fighters in."), "dplus combat join 2 bandits")
    TRAITS = Traits(rolls=True)

    who: Annotated[
        Names, About(_("Names in the campaign, or NPCs to add to it."), "WHO", "arrivals")
    ]
    _: KW_ONLY
    initiative: Scores = field(default_factory=dict)

    def apply(self, draft: Draft) -> TrackerResult:
        encounter = rounds.under_way(draft)
        newcomers = summon(draft, listed(self.who, needed=True))
        for number in set(newcomers) & set(encounter.fighters):
            raise DplusError(_("{who} is already in this fight.", who=draft.state.name_of(number)))
        _enter(draft, [number for number in newcomers if number not in encounter.away])
        placing.insert(draft, newcomers, _scores(draft, self.initiative, newcomers))
        names = joined(map(draft.state.name_of, newcomers))
        news = plural("{who} joins the fight.", "{who} join the fight.", len(newcomers), who=names)
        return _standing(draft, news)


@dataclass(frozen=True)
class SetInitiative(CampaignAction):
    """Overrule a fighter's score, and move them. It costs them no turn, and gives none."""

    HELP = Help(_("Overrule a fighter’s initiative."), "dplus combat initiative Ada 12")

    who: MemberName
    score: Annotated[int, About(_("The new value."), "N")]

    def apply(self, draft: Draft) -> TrackerResult:
        if (number := draft.find(self.who)) not in rounds.under_way(draft).fighters:
            raise _not_fighting(draft, number)
        mark = len(draft.steps)
        placing.insert(draft, [number], {number: self.score})
        return _standing(draft, draft.steps[mark].text)


@dataclass(frozen=True)
class LeaveCombat(CampaignAction):
    """Take fighters out of the fight. They stay in the cast, as they are, until it ends.

    If they had the turn, it waits for `next_turn`, unless `pass_turn` is set.
    """

    HELP = Help(_("Take fighters out of the fight."), 'dplus combat leave "Bandit 2"')

    who: MemberNames
    _: KW_ONLY
    pass_turn: Annotated[bool, About("Start the next turn at once.", kind="data")] = False

    def apply(self, draft: Draft) -> TrackerResult:
        encounter = rounds.under_way(draft)
        leaving = list(dict.fromkeys(map(draft.find, listed(self.who, needed=True))))
        for number in set(leaving) - set(encounter.fighters):
            raise _not_fighting(draft, number)
        rounds.withdraw(draft, leaving, pass_turn=self.pass_turn)
        names = joined(map(draft.state.name_of, leaving))
        news = plural("{who} leaves the fight.", "{who} leave the fight.", len(leaving), who=names)
        left = {it.name: it for it in map(draft.character, leaving)}
        if draft.state.encounter is None:
            draft.tell("note", rounds.DESERTED)
            return TrackerResult(round=encounter.round, summary=news, characters=left)
        return replace(_standing(draft, news), characters=left)


@dataclass(frozen=True)
class EndCombat(CampaignAction):
    """End the turn and the round under way, then the fight. What lasts for rounds ends with it.

    Those in `dismiss` then retire.
    """

    HELP = Help(_("End the fight."), "dplus combat end")
    TRAITS = Traits(rolls=True, changes_turn=True)

    dismiss: Annotated[Names, About("Those who then retire.", kind="data")] = ()

    def apply(self, draft: Draft) -> TrackerResult:
        rounds.end_step(draft)
        rounds.end_round(draft)
        encounter = rounds.under_way(draft)
        rounds.withdraw(draft, encounter.fighters)
        if self.dismiss:
            draft.tell("note", Retire(self.dismiss).apply(draft).summary)
        summary = plural(
            "The fight ends after {count} round.",
            "The fight ends after {count} rounds.",
            encounter.round,
        )
        return TrackerResult(round=encounter.round, summary=summary)
