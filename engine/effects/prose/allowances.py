"""A counter that is tested, then spent, reads as "once a day"."""

from dplus.base.i18n import _
from dplus.base.names import fold
from dplus.base.text import uncapitalised
from dplus.effects import tree
from dplus.effects.program import Action, Choice
from dplus.effects.prose.comparisons import is_some, upright
from dplus.effects.prose.counters import how_often
from dplus.effects.prose.people import PeoplePhrases
from dplus.effects.verbs import Spend, Verb


def rationed(say: PeoplePhrases, tests: list[tree.Expression], actions: list[Action]) -> str:
    """How often the actions can run, or nothing. The test and the spending leave their lists."""
    for at, spend in enumerate(actions):
        if not (isinstance(spend, Spend) and spend.who == "self" and spend.amount == 1):
            continue
        counter, allowance = (
            tree.Field("self", "counters", spend.id),
            say.lexicon.allowance(spend.id),
        )
        gate = next((it for it in tests if _asks_for_some(it, counter)), None)
        if allowance and gate and actions[1:] and _mentions((*tests, *actions), spend.id) == 2:
            tests.remove(gate)
            del actions[at]
            often, name = uncapitalised(str(how_often(*allowance))), say.name("counters", spend.id)
            if any(isinstance(it, Choice) for it in actions):
                often = str(_("{often}, whatever comes of it", often=often))
            # The counter is named, since other entries may draw on it.
            if say.owner.id and fold(name) == fold(say.name(*say.owner)):
                return often
            return str(_("{often} ({counter})", often=often, counter=name))
    return ""


def _asks_for_some(test: tree.Expression, counter: tree.Field) -> bool:
    if not isinstance(test, tree.Compare):
        return False
    return upright(test).left == counter and bool(is_some(upright(test)))


def _mentions(node: object, counter: str) -> int:
    named = (it for it in tree.walk(node) if isinstance(it, Verb | tree.Field))
    return sum((it.section, it.id) == ("counters", counter) for it in named)
