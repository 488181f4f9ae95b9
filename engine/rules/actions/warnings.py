"""Warnings for a deed that is played as asked, though it can come to nothing."""

from collections.abc import Collection, Iterable

from dplus.base.i18n import Text, _
from dplus.packs.schema.entries import Row, Usable
from dplus.rules.mechanics.purposes import aims_of
from dplus.rules.runtime.play import Play


def warn_of_the_dead(play: Play, targets: Iterable[str]) -> None:
    # The odds tell no story, and must not be taught that they depend on this.
    for name in targets if play.story else ():
        if play.named[name].status == "dead":
            play.tell("warning", _("{who} is already dead.", who=name))


def warn_of_no_target(play: Play, name: Text, entry: Usable | Row) -> None:
    aims = aims_of(play.game.content, entry) if play.story else set()
    if aims == {"target"}:
        text = _("{entry} needs a target and had none, so it does nothing.", entry=name)
        play.tell("warning", text)
    elif "target" in aims:
        play.tell("note", _("With no target, part of {entry} does nothing.", entry=name))


def warn_of_aim(play: Play, entry: Usable, who: str, targets: Collection[str]) -> None:
    """When it lacks the target that it needs, or has one that it does nothing to."""
    if not targets:
        warn_of_no_target(play, entry.name, entry)
    elif play.story and set(targets) - {who} and aims_of(play.game.content, entry) == {"self"}:
        text = _("{entry} acts on {who} alone, whatever its target.", entry=entry.name, who=who)
        play.tell("warning", text)
