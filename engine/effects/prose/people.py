"""People in words: "you", "the attacker", "each enemy"."""

from collections.abc import Iterator
from contextlib import contextmanager

from dplus.base.i18n import Message, Text, _, filled, plural
from dplus.effects import tree
from dplus.effects.prose.lexicon import Lexicon
from dplus.effects.prose.words import uncapitalised
from dplus.effects.triggers import Trigger, Watched

_TARGET, _SOURCE = _("the target"), _("the source of this condition")
_THAT = {"allies": _("that ally"), "enemies": _("that enemy"), "everyone": _("that character")}
EACH = {"allies": _("each ally"), "enemies": _("each enemy"), "everyone": _("each character")}
ANY = {"ally": _("an ally"), "enemy": _("an enemy")}
ALL = {"ally": _("your allies"), "enemy": _("your enemies")}


def several(group: tree.Group, count: int) -> Text:
    return {
        "allies": plural("ally", "allies", count),
        "enemies": plural("enemy", "enemies", count),
        "everyone": plural("character", "characters", count),
    }[group]


class PeoplePhrases:
    """Phrases for one line, in the current language."""

    def __init__(
        self, lexicon: Lexicon, trigger: Trigger, watches: Watched | None = None, owner: str = ""
    ) -> None:
        self.lexicon = lexicon
        self.trigger = trigger
        self.watches = watches
        # The id of the entry whose effect it is.
        self.owner = owner
        self._nouns: dict[object, Text] = {
            "target": trigger.target or _TARGET,
            "source": _SOURCE,
            "ally": _THAT["allies"],
            "enemy": _THAT["enemies"],
        }
        self._subjects: dict[object, Text] = {}

    def name(self, section: str, id: str) -> str:
        name = str(self.lexicon.name("terms" if section == "characteristics" else section, id))
        return uncapitalised(name) if section in ("tags", "terms", "damage") else name

    def noun(self, who: object) -> Text:
        if who == "self":
            return _("you")
        if isinstance(who, tree.Member) and who not in self._nouns:
            return _THAT[who.group]
        return self._nouns[who]

    def subject(self, who: object) -> Text:
        return self._subjects.get(who) or self.noun(who)

    def pronoun(self, who: object) -> Text:
        """In French it has the gender of the noun, and not that of the person."""
        if who == "self":
            return _("you")
        return _("it").translated(fr="elle") if self.noun(who) in (_TARGET, _SOURCE) else _("it")

    def about(self, who: object, you: Message, other: Message, **values: Text) -> Text:
        """The template for `self`, or the one for someone else, who is its subject {who}."""
        return filled(you if who == "self" else other, who=self.subject(who), **values)

    def toward(self, who: object, you: Message, other: Message, **values: Text) -> Text:
        """Likewise, where {who} is not the subject."""
        return filled(you if who == "self" else other, who=self.noun(who), **values)

    @contextmanager
    def calling(self, who: object, words: Text, *, anywhere: bool = False) -> Iterator[None]:
        """Within the block they go by these words as a subject, or `anywhere`."""
        outer = self._nouns, self._subjects
        self._subjects = {**self._subjects, who: words}
        if anywhere:
            self._nouns = {**self._nouns, who: words}
        yield
        self._nouns, self._subjects = outer
