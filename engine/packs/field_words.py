"""An entry's fields and their values, in the reader's language."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from dplus.base.i18n import Text, _, joined
from dplus.packs.content import Content
from dplus.packs.differences import Difference, Value
from dplus.packs.entries import Entry, Row, values_of
from dplus.packs.option_words import shown_option, term_name
from dplus.packs.schema.fields import NUMBER, Field, Kind, declared_fields
from dplus.packs.sections import namespace

_OPTION = Kind("option")
# What a difference may show besides the fields that authors write.
_UNWRITTEN = {
    "section": Field("section", Kind("section"), _("Kind"), ""),
    "bonuses": Field("bonuses", NUMBER, _("Bonus"), ""),
    "value": Field("value", _OPTION, _("Value"), ""),
}


class Figure(NamedTuple):
    """A switch that is on has no `value`: its label says it all."""

    field: str
    label: Text
    value: Text


def plain_figures(
    content: Content, section: str, entry: Entry, besides: Collection[str] = ()
) -> Iterator[Figure]:
    """What a card lists as a label and a value. `besides` are the fields that it words itself.

    Texts, effects, rows, tags and the concept are left out, and so is whatever is empty or zero.
    """
    values = values_of(entry)
    for name, field in content.schema[section].fields.items():
        is_figure = not field.kind.is_text and field.kind.type not in ("effect", "rows", "option")
        if is_figure and name not in ("tags", "concept", *besides) and (value := values.get(name)):
            shown = "" if value is True else shown_value(content, field.kind, value)
            yield Figure(name, field.label, shown)


def shown_value(content: Content, kind: Kind, value: Any) -> Text:
    """Ids become names."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, Mapping):
        return joined(
            joined((_key(content, kind, key), shown_value(content, kind, it)), "\N{NO-BREAK SPACE}")
            for key, it in value.items()
        )
    if isinstance(value, tuple):
        return joined(shown_value(content, kind, it) for it in value)
    return _name(content, kind, value) if isinstance(value, str) else str(value)


def field_lines(it: Difference, old: Content, new: Content) -> Iterator[tuple[Text, Text, Text]]:
    """Each field's name, its value before, and its value after."""
    for changed in it.fields:
        head, *keys = changed.field.split(".")
        content = old if changed.after is None else new
        written = content.schema[it.section].fields if it.section in content.schema else {}
        field = written.get(head) or _UNWRITTEN[head]
        label = joined((field.label, *(_key(content, field.kind, key) for key in keys)), " · ")
        before = _value(old, field.kind, changed.before, it.id)
        yield label, before, _value(new, field.kind, changed.after, it.new_id or it.id)


def _value(content: Content, kind: Kind, value: Value, id: str) -> Text:
    if value is None:
        return "—"
    if kind == _OPTION:
        return shown_option(content, content.options[id], value)  # type: ignore[arg-type]
    return shown_value(content, kind, value)


def _key(content: Content, kind: Kind, key: str) -> Text:
    if kind.type == "rows":
        return field.label if (field := declared_fields(Row).get(key)) else key
    return _name(content, kind.keys, key) if kind.keys else term_name(content.terms, key)


def _name(content: Content, kind: Kind, id: str) -> Text:
    if id in kind.choices and (word := kind.choices[id]):
        return word
    if kind.type == "section" and not kind.choices:
        return content.schema[id].noun
    sections = map(content.section, namespace(kind.section))
    return next((it[id].name for it in sections if id in it), id)
