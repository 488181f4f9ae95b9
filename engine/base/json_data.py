"""Records as JSON data. What is declared here also describes them in the API's OpenAPI.

A named tuple gives its fields, and a dataclass those that it compares, unless `json_keys` names
others. Any other shape is a TypedDict, beside the function that builds it.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from operator import attrgetter
from typing import Any, TypeVar

from dplus.base.i18n import Text

# A record once converted. Its readers know its keys, which the record declares.
JsonObject = dict[str, Any]
Record = TypeVar("Record", bound=type)

_PLAIN = frozenset((str, int, bool, float, type(None)))
_readers: dict[type, list[tuple[str, Callable[[Any], object]]]] = {}


def json_keys(keys: str) -> Callable[[Record], Record]:
    """Name, in order, the fields and properties that a record shows, after its parent's.

    `why=reason` gives one another key, `entry.id` reaches into a field and has the key `id`, and
    `*entry` stands for all the keys of that field.
    """

    def declare(kind: Record) -> Record:
        paths = dict(getattr(kind, "_json_paths", {}))
        for word in keys.split():
            if word.startswith("*"):
                inner = json_paths(kind.__annotations__[word[1:]])
                paths |= {key: f"{word[1:]}.{path}" for key, path in inner.items()}
            else:
                key, _equals, path = word.rpartition("=")
                paths[key or path.rpartition(".")[2]] = path
        kind._json_paths = paths  # type: ignore[attr-defined]
        return kind

    return declare


def json_paths(kind: type) -> dict[str, str]:
    """Each key of a record's JSON, to the attribute that gives it. Empty for any other type."""
    compared = [it.name for it in fields(kind) if it.compare] if is_dataclass(kind) else ()
    return getattr(kind, "_json_paths", {it: it for it in getattr(kind, "_fields", compared)})


def as_json(value: object, text: Callable[[Text], object] = str) -> Any:
    """Texts are put in the current language, or through `text`. Paths and the like are strings."""
    if (kind := type(value)) in _PLAIN:
        return value
    # Most of an answer is plain values in dicts and lists, so those are spared every other test.
    if kind is not dict and kind is not list:
        if isinstance(value, Text):
            return text(value)
        if (readers := _readers.get(kind)) is None:
            readers = [(key, attrgetter(it)) for key, it in json_paths(kind).items()]
            _readers[kind] = readers
        if readers or is_dataclass(value):
            return {key: as_json(read(value), text) for key, read in readers}
    if isinstance(value, (list, tuple)):
        return [it if type(it) in _PLAIN else as_json(it, text) for it in value] if value else []
    if isinstance(value, (dict, Mapping)):
        items = value.items()
        return {str(key): it if type(it) in _PLAIN else as_json(it, text) for key, it in items}
    return value if isinstance(value, (int, float)) else str(value)


def json_object(record: object, text: Callable[[Text], object] = str) -> JsonObject:
    return dict(as_json(record, text))
