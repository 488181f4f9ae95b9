"""Casting spells, and using powers and items."""

from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, joined
from dplus.effects.host import Situation
from dplus.packs.schema.entries import Item, Power, Skill, Spell
from dplus.rules import hooks
from dplus.rules.character.state import Change
from dplus.rules.mechanics.attacks import Defence, with_rulings
from dplus.rules.mechanics.contests import Obstacle, overcome
from dplus.rules.mechanics.costs import pay
from dplus.rules.mechanics.purposes import needs_target
from dplus.rules.mechanics.rolls import make_roll, pay_will
from dplus.rules.runtime.effect_runs import EffectRun
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.stage import stage
from dplus.rules.runtime.values import Roll, Verdict


class Casting(NamedTuple):
    """With no difficulty, each target resists with the skill of their defence."""

    roll: Roll
    tier: int
    difficulty: int | None
    targets: tuple[Defence, ...]
    magnitude: int | None = None


def listed_casting(play: Play, who: Fighter, spell: Spell, targets: tuple[Fighter, ...]) -> Casting:
    """A spell as its pack gives it, with no ruling."""
    skills = play.game.skills
    resistance = skills[spell.opposed_by] if spell.opposed_by else None
    roll = casting_roll(who, skills[spell.school], targets)._replace(spell=spell)
    defences = tuple(Defence(target, resistance) for target in targets)
    return Casting(roll, spell.tier, None if resistance else spell.difficulty, defences)


def casting_roll(who: Fighter, school: Skill, targets: tuple[Fighter, ...]) -> Roll:
    return Roll("cast", who, school.characteristic, school, targets[0] if targets else None)


def _obstacle(play: Play, casting: Casting, defence: Defence) -> Obstacle:
    rules, skill = play.game.rules, defence.skill
    obstacle: Obstacle
    if casting.difficulty is not None:
        obstacle = casting.difficulty
    elif skill and defence.who.can_defend:
        dodging = skill.id == rules["default_defence"] and not defence.alone
        caster = casting.roll.who
        obstacle = Roll(
            "defence", defence.who, skill.characteristic, skill, caster, dodging=dodging
        )
    else:
        obstacle = rules["undefended_difficulty"]
    return with_rulings(obstacle, defence)


def _aimed(text: Text, targets: tuple[Fighter, ...]) -> Text:
    if not targets:
        return _("{action}.", action=text)
    return _("{action} on {targets}.", action=text, targets=joined(it.name for it in targets))


@stage
def cast(play: Play, casting: Casting) -> tuple[int, tuple[Verdict, ...]]:
    """The total, and a verdict for each target, or a single one if there is no target."""
    roll, defences = casting.roll, casting.targets
    who, school, spell = roll.who, roll.skill, roll.spell
    assert school
    if not who.skill(school.id):
        raise DplusError(
            _(
                "{who} does not know {school}, so cannot cast its spells. Learn it first.",
                who=who.name,
                school=school.name,
            )
        )
    targets = tuple(defence.who for defence in defences)
    if play.story:
        improvised = _("a tier {tier} spell of {school}", tier=casting.tier, school=school.name)
        text = _("{who} casts {spell}", who=who.name, spell=spell.name if spell else improvised)
        play.story.tell("action", _aimed(text, targets))
    obstacles = [_obstacle(play, casting, defence) for defence in defences]
    pay_will(play, who, hooks.spell_cost(play.game, caster=who, tier=casting.tier, spell=spell))
    if spell:
        pay(play, who, spell)
    rolled = make_roll(play, roll)
    if casting.difficulty is None:
        verdicts = tuple(overcome(play, roll, rolled, obstacle) for obstacle in obstacles)
    else:
        verdicts = (overcome(play, roll, rolled, casting.difficulty),) * (len(targets) or 1)
    for target, verdict in zip(targets or (None,), verdicts, strict=True):
        if spell and verdict.succeeded:
            _take_effect(play, spell, who, target, verdict, casting.magnitude)
    return rolled.total, verdicts


@stage
def _take_effect(
    play: Play,
    entry: Spell | Power | Item,
    who: Fighter,
    target: Fighter | None,
    verdict: Verdict | None,
    magnitude: int | None,
) -> None:
    if entry.effect is None or not entry.effect.program.has_body:
        if entry.description:
            play.tell("note", entry.description)
        return
    situation = Situation(who, target, verdict.margin if verdict else 0)
    if isinstance(entry, Spell):
        situation.spell, situation.skill = entry, play.game.skills[entry.school]
    outcome = verdict.outcome if verdict else None
    told = len(play.story.steps) if play.story else 0
    EffectRun(play, entry.name, entry.effect, situation, magnitude=magnitude, outcome=outcome).run()
    # The lack of a target has its own warning.
    if (
        play.story
        and len(play.story.steps) == told
        and (target or not needs_target(play.game.content, entry))
    ):
        play.tell(
            "warning",
            _("{entry} changes nothing for {who}.", entry=entry.name, who=(target or who).name),
        )


@stage
def use(
    play: Play,
    who: Fighter,
    entry: Power | Item,
    targets: tuple[Fighter, ...],
    magnitude: int | None,
) -> None:
    if play.story:
        text = _("{who} uses {entry}", who=who.name, entry=entry.name)
        play.story.tell("action", _aimed(text, targets))
    pay(play, who, entry)
    for target in targets or (None,):
        _take_effect(play, entry, who, target, None, magnitude)
    if isinstance(entry, Item) and entry.used_up:
        play.change(Change(who.seat, "use_up", id=entry.id))
        play.tell("change", _("{who}: {item} is used up", who=who.name, item=entry.name))
