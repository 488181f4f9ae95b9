"""People in words: "you", "the attacker", "each enemy"."""

from collections.abc import Iterator
from contextlib import contextmanager

from dplus.base.i18n import Message, Text, _, filled, plural
from dplus.base.text import uncapitalised
from dplus.effects import tree
from dplus.effects.program import Line
from dplus.effects.prose.lexicon import Lexicon
from dplus.effects.triggers import Trigger, Watched

_TARGET, _SOURCE = _("the target"), _("the source of this condition")
_THAT = {"allies": _("that ally"), "enemies": _("that enemy"), "everyone": _("that character")}
EACH = {"allies": _("each ally"), "enemies": _("each enemy"), "everyone": _("each character")}
EACH_WHO = {
    "allies": _("each ally who"),
    "enemies": _("each enemy who"),
    "everyone": _("each character who"),
}
FIRST = {
    "allies": _("the first ally standing"),
    "enemies": _("the first enemy standing"),
    "everyone": _("the first character standing"),
}
ANY = {"ally": _("an ally"), "enemy": _("an enemy")}
ALL = {"ally": _("your allies"), "enemy": _("your enemies")}
NO_ENTRY = tree.Reference("", "")


def several(group: tree.Group, count: int) -> Text:
    return {
        "allies": plural("ally", "allies", count),
        "enemies": plural("enemy", "enemies", count),
        "everyone": plural("character", "characters", count),
    }[group]


class PeoplePhrases:
    """Phrases for one line, in the current language."""

    def __init__(
        self,
        lexicon: Lexicon,
        trigger: Trigger,
        watches: Watched | None = None,
        owner: tree.Reference = NO_ENTRY,
    ) -> None:
        self.lexicon = lexicon
        self.trigger = trigger
        self.watches = watches
        # The entry whose effect it is.
        self.owner = owner
        self._nouns: dict[object, Text] = {
            "target": trigger.target or _TARGET,
            "source": _SOURCE,
            "ally": _THAT["allies"],
            "enemy": _THAT["enemies"],
        }
        self._subjects: dict[object, Text] = {}
        # The subject of the clause at hand, whose things are "its".
        self.topic: tree.Party | None = None

    def meet(self, line: Line) -> None:
        """Choose the names of those in the line. "That ally" cannot be two people."""
        if self.watches and any(isinstance(it, tree.Member) for it in tree.walk(line)):
            self._nouns |= {"ally": _("the ally concerned"), "enemy": _("the enemy concerned")}

    def name(self, section: str, id: str) -> str:
        name = str(self.lexicon.name("terms" if section == "characteristics" else section, id))
        return uncapitalised(name) if section in ("tags", "terms", "damage") else name

    def noun(self, who: object) -> Text:
        if who == "self":
            return _("you")
        if isinstance(who, tree.Member) and who not in self._nouns:
            return _THAT[who.group]
        return self._nouns[who]

    def pronoun(self, who: object) -> Text:
        """In French it has the gender of the noun, and not that of the person."""
        if who == "self":
            return _("you")
        return _("it").translated(fr="elle") if self.noun(who) in (_TARGET, _SOURCE) else _("it")

    def about(self, who: object, you: Message, other: Message, **values: Text) -> Text:
        """The template for `self`, or the one for someone else, who is its subject {who}."""
        subject = self._subjects.pop(who, None) or self.noun(who)
        return filled(you if who == "self" else other, who=subject, **values)

    def toward(self, who: object, you: Message, other: Message, **values: Text) -> Text:
        """Likewise, where {who} is not the subject."""
        return filled(you if who == "self" else other, who=self.noun(who), **values)

    @contextmanager
    def calling(self, who: object, words: Text, *, anywhere: bool = False) -> Iterator[None]:
        """They go by these words the next time that they are a subject, or `anywhere`."""
        nouns = self._nouns
        self._subjects.setdefault(who, words)
        if anywhere:
            self._nouns = {**nouns, who: words}
        yield
        self._nouns = nouns
        self._subjects.pop(who, None)

    @contextmanager
    def speaking_of(self, who: tree.Party | None) -> Iterator[None]:
        outer, self.topic = self.topic, who
        yield
        self.topic = outer
