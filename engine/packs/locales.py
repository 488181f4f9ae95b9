"""A pack's locale files, flattened to one text for each key."""

from typing import Any

from dplus.base.errors import Problem
from dplus.packs.documents import read_document
from dplus.packs.file_names import locale_files
from dplus.packs.models import SECTION_MODELS
from dplus.packs.places import Given, Place
from dplus.packs.sections import TEXT_FIELDS, unknown_section
from dplus.packs.source import PackSource
from dplus.packs.validation import not_a_table, unknown_key
from dplus.packs.values import InvalidValue, parse_text

# ("pack", "name"), ("skills", "helm", "name") or ("tables", "plunder", "rows", "1-3").
TextKey = tuple[str, ...]
Locale = dict[TextKey, Given]


def text_fields(section: str) -> list[str]:
    return [name for name in TEXT_FIELDS if name in SECTION_MODELS[section].model_fields]


def read_locales(source: PackSource, id: str, problems: list[Problem]) -> dict[str, Locale]:
    locales: dict[str, Locale] = {}
    for language, file in locale_files(source).items():
        document, found = read_document(source.files[file], source.path_of(file))
        problems += found
        if document is not None:
            locales[language] = {}
            data = {key: value for key, value in document.data.items() if key != "format"}
            _collect((), data, Place(id, file, document), locales[language], problems)
    return locales


def _collect(
    key: TextKey, value: Any, place: Place, texts: Locale, problems: list[Problem]
) -> None:
    if len(key) == 4 and isinstance(value, dict) and set(value) == {"text"}:
        value, place = value["text"], place.at("text")
    if _is_text(key):
        try:
            # An empty text is one that has yet to be translated.
            if parse_text(value).strip():
                texts[key] = Given(value, place)
        except InvalidValue as error:
            problems.append(place.problem(error.message))
    elif not isinstance(value, dict):
        problems.append(place.problem(not_a_table(value)))
    else:
        known = _keys_under(key)
        for name, inner in value.items():
            if known is None or name in known:
                _collect((*key, name), inner, place.at(name), texts, problems)
            else:
                message = unknown_key(name, known) if key else unknown_section(name, known)
                problems.append(place.at(name).problem(message))


def _is_text(key: TextKey) -> bool:
    if key[:1] == ("pack",):
        return len(key) == 2
    return len(key) == (4 if key[2:3] == ("rows",) else 3)


def _keys_under(key: TextKey) -> list[str] | None:
    """None where the keys are ids or rows, which only the layered content can judge."""
    if not key:
        return ["pack", *SECTION_MODELS]
    if key == ("pack",):
        return ["name", "description"]
    return text_fields(key[0]) + ["rows"] * (key[0] == "tables") if len(key) == 2 else None
