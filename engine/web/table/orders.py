"""From what a form holds to an action.

A field goes to any action that has one of its name; "cast,use:targets" only to those named. So one
form serves many buttons. "initiative.Anne" is one entry of a table of numbers.

A browser sends nothing for a list with no tick, which an action may read as "everyone". So "needs"
names a list that must have one.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.campaign.registry import ACTIONS, AnyAction, action_schema, build_action
from dplus.web.forms import Fields, not_a_number, whole_number

# The answers to "against what?" that are not named difficulties.
TYPED, OPPOSED, NOTHING = "#typed", "#opposed", "#nothing"


def ordered_action(name: str, form: Fields) -> AnyAction:
    given: dict[str, list[str]] = {}
    implied = _implied(name, form)
    if name == "check" and form.text("against") == OPPOSED:
        name = "oppose"
    for key, value in [*form.items, *implied.items()]:
        actions, _colon, field = key.rpartition(":")
        if value and "." not in key and (not actions or name in actions.split(",")):
            given.setdefault(field, []).append(value)
    kinds = _kinds(name) if name in ACTIONS else {}
    needed = ["who"] if name == "start_combat" else form.texts("needs")
    if not set(needed) <= {key for key, _value in form.items}:
        raise DplusError(_("Nobody is ticked. Choose who this is for."))
    filled = (field for field in kinds if field in given or "array" in kinds[field])
    data = {it: _read(kinds[it], given.get(it, [])) for it in filled}
    for key, value in form.items:
        field, dot, entry = key.partition(".")
        if dot and value and "object" in kinds.get(field, ()) and field not in given:
            data.setdefault(field, {})[entry] = form.number(key)
    for who in data.get("initiative", {}).keys() - set(given.get("who", ())):
        raise DplusError(_("{who} has an initiative, but is not ticked. Tick them.", who=who))
    return build_action(name, data)


def _implied(name: str, form: Fields) -> dict[str, str]:
    """The fields that people fill in another way than the action has them."""
    implied = {}
    if form.text("with_will"):
        implied["will"] = form.text("stake")
    if unit := form.text("unit"):
        implied[unit] = form.text("length")
    if name == "check" or form.text("improvised"):
        against = form.text("against")
        implied["tier"] = form.text("improvised_tier")
        if against == OPPOSED:
            if name == "check" and not form.text("other"):
                raise DplusError(_("The opponent is missing. Choose one."))
            implied["opposed_by"] = form.text("their_skill")
        elif against == NOTHING:
            if name != "check":
                raise DplusError(_("An improvised spell needs a difficulty. Choose one."))
        else:
            implied["vs"] = form.text("difficulty") if against == TYPED else against
            if not implied["vs"]:
                raise DplusError(_("The difficulty is missing. Type the total to reach."))
    return implied


@cache
def _kinds(name: str) -> Mapping[str, set[str]]:
    """The JSON types that each field of an action takes."""
    properties = action_schema(name).get("properties", {})
    return {
        field: {it.get("type") for it in schema.get("anyOf", [schema])}
        for field, schema in properties.items()
    }


def _read(kinds: set[str], values: list[str]) -> Any:
    if "array" in kinds:
        return values
    if "boolean" in kinds:
        return True
    if "integer" in kinds and (number := whole_number(values[0])) is not None:
        return number
    if "integer" in kinds and "string" not in kinds:
        raise not_a_number(values[0])
    return values[0]
