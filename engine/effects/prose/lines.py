"""An effect as plain sentences, for players: "+1 to Dodge rolls"."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, TypeVar

from dplus.base.i18n import LANGUAGES, Localized, Text, _, use_language
from dplus.base.text import uncapitalised
from dplus.effects import tree
from dplus.effects.program import Line, Program
from dplus.effects.prose.constants import rewritten, settled
from dplus.effects.prose.inlining import Inliner
from dplus.effects.prose.lexicon import Lexicon
from dplus.effects.prose.passives import PassivePhrases
from dplus.effects.prose.people import NO_ENTRY
from dplus.effects.prose.words import all_of, sentence
from dplus.effects.triggers import USE

Sort = Literal["standing", "used", "reaction"]
Words = TypeVar("Words")


def describe(
    program: Program, lexicon: Lexicon, owner: tree.Reference = NO_ENTRY
) -> list[tuple[Sort, Text]]:
    """About one text for each top-level line, in every language. `owner` is the effect's entry."""
    lines = [it for it in settled(program.tree, lexicon) if it.condition is not False]
    body = tuple(action for it in lines if it.trigger is None for action in it.actions)
    passives = [it for it in lines if it.trigger and it.actions]
    parts: list[tuple[Sort, Line]] = [
        *(("standing", it) for it in passives if not it.optional),
        ("used", Line(0, None, None, body)),
        *(("reaction", it) for it in passives if it.optional),
    ]
    said = [
        (sort, it) for sort, line in parts if line.actions for it in _texts(line, lexicon, owner)
    ]
    if program.tree and not said:
        return [("used" if program.has_body else "standing", _("No effect."))]
    return said


def _texts(line: Line, lexicon: Lexicon, owner: tree.Reference) -> Iterator[Text]:
    inliner = Inliner((line.condition, line.actions))
    line = line._replace(actions=inliner.block(line.actions))

    def written() -> list[str]:
        say = PassivePhrases(lexicon, line.moment, line.watches, owner)
        say.meet(line)
        texts = [say.line(line)] if line.trigger else say.sentences(line.actions)
        if inliner.shared:
            dice = all_of(list(map(say.value, inliner.shared)))
            note = _("roll {dice} only once, for all of them", dice=dice)
            if "target" in tree.parties_in(line):
                note = _("roll {dice} only once, for all targets", dice=dice)
            texts[-1] += f" {sentence(str(note))}"
        return texts

    return map(_localized, zip(*_in_each_language(written), strict=True))


def describe_test(
    test: tree.Expression, lexicon: Lexicon, values: Mapping[int, int] | None = None
) -> Text:
    """A clause that follows "if", in every language. `values` are what each `let` has set."""
    if values:
        test = rewritten(
            test, lambda it: values.get(it.slot, it) if type(it) is tree.Variable else it
        )
    test = settled(test, lexicon)
    return _localized(_in_each_language(lambda: PassivePhrases(lexicon, USE).test(test)))


def describe_needs(test: tree.Expression, lexicon: Lexicon) -> Text | None:
    """What one must have, if that is all it asks: "the Elf trait and at least +4 in Dodge"."""
    test = settled(test, lexicon)
    needs = _in_each_language(lambda: PassivePhrases(lexicon, USE).belongings("self", test))
    return _localized(needs) if all(needs) else None


def describe_amount(amount: int, counter: str, lexicon: Lexicon) -> Text:
    """Such as "1 Bullet"."""
    say = PassivePhrases(lexicon, USE)
    return _localized(_in_each_language(lambda: str(say.points(amount, counter, "counters"))))


def run_on(text: Text) -> Text:
    """A sentence, to follow a colon."""
    return _localized(_in_each_language(lambda: uncapitalised(str(text))))


def _in_each_language(write: Callable[[], Words]) -> list[Words]:
    """Capitals and elisions depend on the words around them, so nothing can be left lazy."""
    written = []
    for language in LANGUAGES:
        with use_language(language):
            written.append(write())
    return written


def _localized(texts: Sequence[str]) -> Text:
    return Localized(texts[0], tuple(zip(LANGUAGES[1:], texts[1:], strict=True)))
