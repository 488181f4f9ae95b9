"""Judging a roll against a difficulty or against another roll."""

from dplus.base.i18n import Text, _
from dplus.rules import hooks
from dplus.rules.mechanics.rolls import make_roll
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.stage import stage
from dplus.rules.runtime.story import OUTCOMES
from dplus.rules.runtime.values import SUCCESSES, Outcome, Roll, Rolled, Verdict, Winner

# What a roll must beat: a difficulty, or the roll of the one who reacts.
Obstacle = int | Roll


def judge(play: Play, roll: Roll, rolled: Rolled, difficulty: int) -> Verdict:
    outcome = hooks.judge_check(play, roll=roll, rolled=rolled, difficulty=difficulty)
    if play.story:
        play.story.tell(
            "outcome",
            _(
                "{total} against difficulty {difficulty}: {outcome}",
                total=rolled.total,
                difficulty=difficulty,
                outcome=OUTCOMES[outcome],
            ),
        )
    return Verdict(outcome, max(rolled.total - difficulty, 0) if outcome in SUCCESSES else 0)


def oppose(play: Play, roll: Roll, actor: Rolled, reaction: Roll) -> tuple[Winner, Rolled]:
    """Make the reactor's roll, and judge the two."""
    reactor = make_roll(play, reaction)
    winner = hooks.judge_opposition(play, roll=roll, actor=actor, reactor=reactor)
    if play.story:
        name = (roll if winner == "actor" else reaction).who.name
        play.story.tell("outcome", _told(winner, name, actor.total, reactor.total))
    return winner, reactor


def _told(winner: Winner, name: str, actor: int, reactor: int) -> Text:
    """The totals are given only where they do not contradict the verdict."""
    if winner == "tie":
        if actor != reactor:
            return _("A tie, whatever the totals")
        return _("{actor} against {reactor}: a tie", actor=actor, reactor=reactor)
    lead = actor - reactor if winner == "actor" else reactor - actor
    if lead < 0:
        return _("{who} wins, whatever the totals", who=name)
    return _("{actor} against {reactor}: {who} wins", who=name, actor=actor, reactor=reactor)


def overcome(play: Play, roll: Roll, rolled: Rolled, obstacle: Obstacle) -> Verdict:
    """Against a roll, only a win succeeds."""
    if isinstance(obstacle, int):
        return judge(play, roll, rolled, obstacle)
    winner, reactor = oppose(play, roll, rolled, obstacle)
    outcome: Outcome
    if winner == "actor":
        outcome = "brilliant" if rolled.forced == "brilliant" else "success"
        return Verdict(outcome, max(rolled.total - reactor.total, 0))
    outcome = "critical_failure" if rolled.forced == "critical_failure" else "failure"
    return Verdict(outcome)


@stage
def contest(play: Play, roll: Roll, obstacles: tuple[Obstacle, ...]) -> tuple[Verdict, ...]:
    """One roll against each obstacle. Only the verdicts come out, so that many paths merge."""
    affordable = [isinstance(it, Roll) and it.will and it.will <= it.who.will for it in obstacles]
    rolled = make_roll(play, roll)
    return tuple(
        overcome(play, roll, rolled, _with_will_left(play, obstacle) if could_pay else obstacle)
        for obstacle, could_pay in zip(obstacles, affordable, strict=True)
    )


def _with_will_left(play: Play, reaction: Obstacle) -> Roll:
    """Will is declared before the actor's roll, which may drain it. What is left is then spent."""
    assert isinstance(reaction, Roll)
    if (left := reaction.who.will) >= reaction.will:
        return reaction
    return reaction._replace(will=left - left % hooks.will_spending(play.game).step)
