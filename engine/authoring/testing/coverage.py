"""Which of a pack's effects the tests really run."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dplus.packs.content import Content
from dplus.packs.schema.entries import Effect, effects_of
from dplus.packs.sources.source import PackSource


class EffectKey(NamedTuple):
    """Editions share an effect for as long as its text is the same."""

    entry: str
    text: str


@dataclass(frozen=True)
class UnrunEffect:
    entry: str
    file: str
    line: int | None
    rulesets: tuple[str, ...]


class Coverage:
    """`contents` is the pack's game in each of its editions."""

    def __init__(self, id: str, source: PackSource, contents: Mapping[str, Content]) -> None:
        self._source = source
        self._own: dict[EffectKey, dict[str, Effect]] = {}
        self._run: set[EffectKey] = set()
        for ruleset, content in contents.items():
            for key, effect in _effects(content):
                if effect.source.pack == id:
                    self._own.setdefault(key, {})[ruleset] = effect

    @property
    def total(self) -> int:
        return len(self._own)

    def count(self, content: Content, acted: Iterable[Effect]) -> None:
        if acted := set(acted):
            self._run.update(key for key, effect in _effects(content) if effect in acted)

    def unrun(self) -> list[UnrunEffect]:
        found = []
        for key, by_edition in self._own.items():
            if key not in self._run:
                place = next(iter(by_edition.values())).source
                file = self._source.path_of(place.file)
                found.append(UnrunEffect(key.entry, file, place.line, tuple(by_edition)))
        return sorted(found, key=lambda it: (it.file, it.line or 0))


def _effects(content: Content) -> Iterator[tuple[EffectKey, Effect]]:
    for section, entry in content.all_entries():
        for row, effect in effects_of(entry):
            path = f"{section}.{entry.id}"
            if row:
                path += f".rows.{row.low}" + f"-{row.high}" * (row.low != row.high)
            yield EffectKey(path, effect.program.text.strip()), effect
