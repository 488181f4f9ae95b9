"""Actions that reach the wrong person, or nobody."""

import re

from dplus.base.i18n import _
from dplus.effects import tree, verbs
from dplus.effects.program import Each, verbs_in
from dplus.effects.verbs import Verb
from dplus.packs.content import Content
from dplus.packs.schema.entries import (
    FOR_EVERYONE,
    Condition,
    Entry,
    Profile,
    Spell,
    Table,
    effects_of,
    grants_of,
)
from dplus.rules.character.holdings import known
from dplus.rules.lints.spots import Findings, Reading, Spot
from dplus.rules.mechanics.purposes import condition_worth, needs_target

_LOSSES = (verbs.Damage, verbs.Drain, verbs.Spend, verbs.Take)
_OFFENSIVE = (None, "hit", "dealt", "defended")


def gain_to_self(effect: Reading, verb: Verb) -> int:
    """1 if it does good to whoever it is done to, -1 if harm, 0 if there is no telling."""
    if isinstance(verb, verbs.Apply):
        condition = effect.content.conditions[verb.id]
        return 1 if condition_worth(condition) > 0 else -1
    if isinstance(verb, verbs.Draw | verbs.PluginVerb):
        return 0
    return -1 if isinstance(verb, _LOSSES) else 1


def drawn_for_the_user(effect: Reading) -> Findings:
    for verb, spot in effect.verbs:
        if not isinstance(verb, verbs.Draw) or isinstance(effect.entry, Table):
            continue
        if re.search(rf"\bdraw\s+{verb.id}\s+for\b", effect.program.text):
            continue
        table = effect.content.tables[verb.id]
        done = verbs_in(tuple(it.program.tree for _row, it in effects_of(table)))
        if all(it.who == "self" for it in done) and _is_meant_for_another(effect, spot, done):
            message = _(
                "The rows of {table} act on self, who is the user here. Write draw {table} for "
                "{who}, or for self if that is meant.",
                table=verb.id,
                who="WHO" if spot.at.member else "target",
            )
            yield spot.line, message


def _is_meant_for_another(effect: Reading, spot: Spot, done: list[Verb]) -> bool:
    is_harmful = sum(gain_to_self(effect, it) for it in done) < 0
    if spot.at.member:
        return bool(done)
    if spot.at.top.trigger not in _OFFENSIVE or not is_harmful:
        return False
    named, tests = tree.parties_in(spot.at.tests), spot.at.tests
    if "target" in named or (isinstance(effect.entry, Spell) and effect.entry.opposed_by):
        return True
    # A mishap hangs on the user's own state or luck.
    return not ("self" in named or tree.rolls_dice(tests))


def drawn_without_target(effect: Reading) -> Findings:
    for verb, spot in effect.verbs:
        if isinstance(verb, verbs.Draw) and verb.who == "self" and not spot.at.top.moment.target:
            rows = [it for it in effect.content.tables[verb.id].rows if it.effect]
            if rows and all(needs_target(effect.content, it) for it in rows):
                message = _(
                    "The rows of {table} act on a target, and there is none on {trigger}. "
                    "Write self in the rows, and draw {table} for whoever they strike.",
                    table=verb.id,
                    trigger=str(spot.at.top.trigger),
                )
                yield spot.line, message


def own_source(effect: Reading) -> Findings:
    entry = effect.entry
    for spot in effect.spots if isinstance(entry, Condition) else ():
        named = tree.parties_in(spot.action if isinstance(spot.action, Verb) else spot.written)
        if "source" in named and effect.survey.bearers.get(entry.id) == {"self"}:
            message = _(
                "Effects only ever apply {id} to self, so its source is its own bearer. Apply it "
                "to the other party, or write target here.",
                id=entry.id,
            )
            yield spot.line, message


def member_left_out(effect: Reading) -> Findings:
    for spot in effect.spots:
        if isinstance(each := spot.action, Each) and each.who not in tree.parties_in(each.actions):
            others = (it.who for it in verbs_in(each.actions))
            if any(it == "target" or getattr(it, "group", "") == each.who.group for it in others):
                message = _(
                    "Nothing in this each uses the name after as, so it reaches the same people "
                    "each time. Write that name in place of target or {group}.",
                    group=each.who.group,
                )
                yield spot.line, message


def redirected_to_the_victim(effect: Reading) -> Findings:
    for verb, spot in effect.verbs:
        if isinstance(verb, verbs.Redirect) and verb.who == (spot.at.top.watches or "self"):
            message = _(
                "{who} is the one who is hurt, so this changes nothing. To take an ally’s damage, "
                "write {example}",
                who=str(verb.who),
                example="on ally hurt: redirect to self",
            )
            yield spot.line, message


def against_oneself(effect: Reading) -> Findings:
    for node, spot in effect.parts:
        if isinstance(node, tree.Beats | tree.Same):
            watched = spot.at.top.watches
            if node.who == node.other:
                yield spot.line, _("This has the same person on both sides. Did you mean target?")
            elif isinstance(node, tree.Same) and {*node} == {"self", watched}:
                message = _("{who} is never self. Did you mean target is self?", who=str(watched))
                yield spot.line, message


def endless_summons(effect: Reading) -> Findings:
    for verb, spot in effect.verbs:
        top = spot.at.top
        if not isinstance(verb, verbs.Summon) or top.optional or spot.at.guards:
            continue
        npc = effect.content.npcs[verb.id]
        if top.trigger in ("fight start", "initiative", "turn start", "turn end", "down") and (
            _holds(effect.content, npc, effect.entry)
        ):
            message = _(
                "Each {npc} has this line too, so those who are summoned can summon in turn, "
                "without end. Summon an NPC who lacks it, or add a test.",
                npc=verb.id,
            )
            yield spot.line, message


def _holds(content: Content, npc: Profile, entry: Entry) -> bool:
    if isinstance(entry, FOR_EVERYONE):
        return True
    sections = ("traits", "powers", "items", "weapons")
    held = [it for id in sections for it in known(content.section(id), getattr(npc, id))]
    granted = (id for it in held if (grants := grants_of(it)) for id in grants.powers)
    return entry in held or entry in known(content.powers, granted)
