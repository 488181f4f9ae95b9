"""Words that change nothing where they stand."""

from dplus.base.i18n import _, joined
from dplus.effects import tree
from dplus.effects.program import Once
from dplus.effects.verbs import Clear, Refill
from dplus.packs.schema.entries import CommonAction, Spell, Usable
from dplus.rules.lints.spots import Findings, Reading


def once_in_a_trigger(effect: Reading) -> Findings:
    for spot in effect.spots:
        if isinstance(spot.action, Once) and spot.at.top.trigger and not spot.at.member:
            message = _(
                "once is for the first of several targets: in a line with a trigger, it runs every "
                "time. For once a fight, test and spend a counter with {reset}.",
                reset='reset = "fight"',
            )
            yield spot.line, message


def cleared_as_it_starts(effect: Reading) -> Findings:
    for verb, spot in effect.verbs:
        is_own = isinstance(verb, Clear) and (verb.who, verb.id) == ("self", effect.entry.id)
        if is_own and verb.family and spot.at.top.trigger == "start" and not spot.at.guards:
            message = _(
                "This condition has the tag {tag} too, so it ends as it starts. Clear the tag "
                "just before applying it.",
                tag=verb.family,
            )
            yield spot.line, message


def amount_of_nothing(effect: Reading) -> Findings:
    for verb, spot in effect.verbs:
        if spot.value == 0 and type(spot.value) is int and not verb.tags:
            message = _(
                "This amount is 0, so it does nothing. Numbers are whole, and / rounds down."
            )
            yield spot.line, message


def refilled_with_nothing(effect: Reading) -> Findings:
    for verb, spot in effect.verbs:
        if isinstance(verb, Refill) and verb.id and not effect.content.counters[verb.id].start:
            message = _(
                "refill raises {id} to its start, which is 0. Give the counter a start, write "
                "gain, or to empty it, spend self.{id} {id}.",
                id=verb.id,
            )
            yield spot.line, message


def idle_requirement(effect: Reading) -> Findings:
    """For the `requires` of an entry, read as an effect."""
    entry = effect.entry
    lines = entry.effect.program.tree if isinstance(entry, Usable) and entry.effect else ()
    is_used = any(not it.trigger for it in lines)
    if isinstance(entry, CommonAction) and lines and not is_used:
        yield 1, _("requires is tested on use, never for a line with a trigger. Put it after if.")
    if isinstance(entry, Spell | CommonAction):
        return
    parts = [it for it, _at in effect.parts]
    if tree.parties_in(tuple(parts)) - {"self"}:
        cause = _("requires is tested as the entry is chosen or bought, with nobody else there.")
    elif lines and any(_is_fleeting(effect, it) for it in parts):
        cause = _("requires is tested as the entry is chosen or bought, and never in play.")
    else:
        return
    remedy = _("For each use, start its effect with require. For a trigger, test it after if.")
    yield 1, joined((cause, remedy), " ")


def _is_fleeting(effect: Reading, node: object) -> bool:
    if isinstance(node, tree.Field) and node.section == "counters":
        return effect.content.counters[node.id].reset != "never"
    return isinstance(node, tree.Test) and node.section == "conditions"
