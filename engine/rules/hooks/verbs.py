"""Matching the verbs that packs declare with the code that implements them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from dplus.base.i18n import _
from dplus.base.names import suggestion
from dplus.rules.hooks.answers import VERB_ANSWERS
from dplus.rules.hooks.guard import Guard, plugin_failure
from dplus.rules.hooks.loading import guard_for

if TYPE_CHECKING:
    from dplus.rules.game import Game


def load_verbs(game: "Game") -> dict[str, Callable[..., Any]]:
    declared = game.content.verbs
    packs = {pack.id: pack for pack in game.content.packs}
    offered = {"game": game, "rules": game.rules}
    verbs = {}
    for implementation in game.plugins.hook.effect_verbs.get_hookimpls():
        pack = packs[implementation.plugin_name]
        if implementation.wrapper:
            message = _("effect_verbs cannot be a wrapper. Return the verb, and the later wins.")
            raise plugin_failure(pack, message, None, "plugin.py")
        functions: Any = implementation.function(*map(offered.get, implementation.argnames))
        for name, function in (functions or {}).items():
            if name not in declared and pack.source.origin == "bundled":
                continue  # Newer than the data that a campaign has pinned.
            returns = declared[name].returns if name in declared else None
            guard = guard_for(pack, name, function, VERB_ANSWERS[returns])
            if name not in declared:
                raise guard.failure(
                    _(
                        "The verb {verb} is not declared under [verbs]. {remedy}",
                        verb=str(name),
                        remedy=suggestion(str(name), declared),
                    )
                )
            verbs[name] = _answering(guard, function) if returns else guard.plain(function)
    for name in sorted(declared.keys() - verbs.keys()):
        source = declared[name].source
        message = _("The verb {verb} has no code. Return it from effect_verbs.", verb=name)
        raise plugin_failure(packs[source.pack], message, source.line, source.file)
    return verbs


def _answering(guard: Guard, function: Callable[..., Any]) -> Callable[..., Any]:
    """Unlike a hook, a function cannot leave the answer to another."""
    guarded = guard.plain(function)

    def call(*arguments: Any) -> Any:
        if (answer := guarded(*arguments)) is None:
            raise guard.wrong(answer)
        return answer

    return call
