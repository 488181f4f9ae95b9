"""Matching the texts of locale files with the fields that they translate."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dplus.base.errors import Problem
from dplus.base.i18n import Localized, Text, _
from dplus.base.names import Words
from dplus.packs.catalog import read_head
from dplus.packs.header import pack_has_errors
from dplus.packs.locales import TextKey, text_fields
from dplus.packs.places import Given
from dplus.packs.reading import Change, Key
from dplus.packs.renames import Renames, renamed_warning
from dplus.packs.sections import default_name
from dplus.packs.source import PackSource
from dplus.packs.stack import Stack


@dataclass(frozen=True)
class Translatable:
    """`key` is the path of the text in a locale file."""

    key: TextKey
    original: str
    translation: str | None


def translatable_strings(source: PackSource, language: str) -> list[Translatable]:
    """Every text that the pack itself writes, with its translation in that language."""
    head, problems = read_head(source)
    if head is None:
        raise pack_has_errors(source.location, problems)
    originals: dict[TextKey, str] = {
        ("pack", "name"): head.manifest.name,
        ("pack", "description"): head.manifest.description,
    }
    for change in head.body.changes.values():
        originals |= {(*change.key, *inner): text for inner, text in _texts_of(change).items()}
    locale = head.body.locales.get(language, {})
    return [
        Translatable(key, original, locale[key].value if key in locale else None)
        for key, original in originals.items()
        if original.strip()
    ]


def _texts_of(change: Change) -> dict[TextKey, str]:
    texts: dict[TextKey, str] = {}
    if change.action == "declare":
        texts["name",] = default_name(change.key[1])
    for layer in (*(override for override, _problems in change.overrides.values()), change):
        names = (name for name in text_fields(change.key[0]) if name in layer.fields)
        texts |= {(name,): layer.fields[name] for name in names}
    return texts | {("rows", key): row.text for key, row in change.fields.get("rows", {}).items()}


class Translations:
    def __init__(
        self,
        stack: Stack,
        history: Mapping[Key, list[Change]],
        renames: Renames,
        problems: list[Problem],
    ) -> None:
        self._stack = stack
        self._history = history
        self._renames = renames
        self._problems = problems
        self._ids: dict[str, Words] = {}
        # What a pack may translate of an entry, and the results of its rows: a table may be long.
        self._originals: dict[tuple[str, str, str], tuple[set[TextKey], Words]] = {}
        self._texts: dict[TextKey, list[tuple[str, Given]]] = {}
        for language, key, given in self._written():
            if matched := self._match(key, given):
                self._texts.setdefault(matched, []).append((language, given))

    def localized(self, key: TextKey, original: str, author: str) -> Localized:
        """A pack translates only its own texts and those below it, so a patch leaves none stale."""
        texts = {
            language: given.value.strip()
            for language, given in self._texts.get(key, ())
            if given.place.pack == author or author in self._stack.below[given.place.pack]
        }
        return Localized(original.strip(), tuple(sorted(texts.items())))

    def _written(self) -> Iterator[tuple[str, TextKey, Given]]:
        for head in self._stack.layers:
            for language, locale in head.body.locales.items():
                yield from (
                    (language, key, given) for key, given in locale.items() if key[0] != "pack"
                )

    def _match(self, key: TextKey, given: Given) -> TextKey | None:
        section, id, *inner = key
        packs = {given.place.pack, *self._stack.below[given.place.pack]}
        if not self._changes((section, id), packs):
            if (new := self._renames.follow((section, id), packs)) is not None:
                self._problems.append(renamed_warning(given.place, id, new))
                id = new
            elif id in self._stack.unread or (section, id) in self._stack.in_other_editions(
                given.place.pack
            ):
                return None
        changes = self._changes((section, id), packs)
        if (known := (given.place.pack, section, id)) not in self._originals:
            keys = {text for change in changes for text in _texts_of(change)}
            self._originals[known] = keys, Words([it[1] for it in keys if it[0] == "rows"])
        texts, rows = self._originals[known]
        if tuple(inner) in texts or any(inner[0] in change.faulty for change in changes):
            return (section, id, *inner)
        remedy: Text = _("Remove it, or write the original first.")
        if changes and inner[0] == "rows":
            remedy = rows.remedy(inner[1])
        elif not changes:
            if section not in self._ids:
                self._ids[section] = Words([key[1] for key in self._history if key[0] == section])
            remedy = self._ids[section].remedy(id)
        message = _("This translation matches nothing in the pack. {remedy}", remedy=remedy)
        self._problems.append(given.place.problem(message, "warning"))
        return None

    def _changes(self, key: Key, packs: set[str]) -> list[Change]:
        return [change for change in self._history.get(key, ()) if change.place.pack in packs]
