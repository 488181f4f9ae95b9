"""What would do nothing in a pack's questions, answers and tables, for its author."""

import re
from collections.abc import Iterator

from dplus.base.errors import Problem, Source
from dplus.base.i18n import Text, _
from dplus.base.names import nearest, suggestion
from dplus.packs.content import Pack
from dplus.packs.schema.entries import Gifts, Table, all_grants
from dplus.rules.character.past import concepts_in
from dplus.rules.creation.checking import with_every_die
from dplus.rules.creation.forks import forks
from dplus.rules.creation.questions import rolled_table
from dplus.rules.game import Game

_A_SLIP = 0.8
Fault = tuple[str, Source, Text]


def question_faults(game: Game, pack: Pack) -> Iterator[Problem]:
    content = game.content
    asks = any(re.search(rb"rolled *= *True", code) for code in pack.source.code.values())
    if asks or content.questions or content.answers or any(map(_grants, content.tables.values())):
        for field, source, message in (*_idle(game), *_mistyped_concepts(game)):
            if source.pack == pack.id:
                file = pack.source.path_of(source.file)
                yield Problem(message, "warning", field, file, source.line)


def _grants(table: Table) -> bool:
    return any(row.grants or row.answer for row in table.rows)


def _idle(game: Game) -> Iterator[Fault]:
    content = game.content
    asked = [it.choice for it in forks(game, with_every_die(game, game.blank_character()))]
    rolled = {rolled_table(content, it).id for it in asked if it.rolled}
    ids = [it.id for it in asked]
    for id, question in content.questions.items():
        if id not in ids:
            message = _("No answer leads to this question, so it is never asked. Mend its after.")
            yield f"questions.{id}.after", question.source, message
    for id, table in content.tables.items():
        if id in rolled:
            message = _(
                "Creation does not run a row’s effect, and only tells the GM to apply it. "
                "To give something, write grants in the row."
            )
            yield from (
                (f"tables.{id}", it.effect.source, message) for it in table.rows if it.effect
            )
        elif _grants(table) and not any(it.table == id for it in content.questions.values()):
            message = _(
                "Its rows grant things to a new character, and no question rolls it. "
                'Add one, with table = "{id}".',
                id=id,
            )
            yield f"tables.{id}", table.source, message
    in_rows = {row.answer for table in content.tables.values() for row in table.rows}
    offered = {id: [one for it in asked if it.id == id for one in it.options] for id in ids}
    for id, answer in content.answers.items():
        if answer.question is None and id not in in_rows:
            message = _(
                "Nothing gives this answer. Give it a question, or name it in a table’s row."
            )
            yield f"answers.{id}", answer.source, message
        if (
            (of := answer.question)
            and of not in content.questions
            and id not in offered.get(of, ())
        ):
            remedy = suggestion(id, offered[of]) if of in offered else suggestion(of, ids)
            message = _(
                "No question “{question}” offers this answer. {remedy}", question=of, remedy=remedy
            )
            yield f"answers.{id}.question", answer.source, message


def _mistyped_concepts(game: Game) -> Iterator[Fault]:
    """Another universe may well have one that this game lacks."""
    content = game.content
    known = {*content.concepts, *(it.concept for _section, it in content.all_entries())}
    for section in ("answers", "tables"):
        for entry in content.section(section).values():
            gifts = (it for it in all_grants(entry) if isinstance(it, Gifts))
            for id in (id for it in gifts for key in it.concepts for id in concepts_in(key)):
                if id not in known and (meant := nearest(id, content.concepts, _A_SLIP)):
                    message = _(
                        "No entry has the concept {id}. Did you mean {match}?", id=id, match=meant
                    )
                    yield f"{section}.{entry.id}", entry.source, message
