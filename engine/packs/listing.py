"""The packs of a library, described without resolving their content."""

from dataclasses import replace

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import Text, _
from dplus.base.names import fold
from dplus.packs.catalog import Catalog, Head
from dplus.packs.content import Pack, PackKind
from dplus.packs.header import CORE
from dplus.packs.library import Library
from dplus.packs.locales import read_locales
from dplus.packs.ordering import base_to_leaf
from dplus.packs.sections import KINDS


def list_packs(library: Library, all_versions: bool) -> tuple[list[Pack], list[Problem]]:
    catalog = Catalog(library)
    packs, problems = [], []
    for id in library.ids():
        try:
            heads = catalog.candidates(id)
        except DplusError as error:
            problems.append(Problem(error.message))
            continue
        packs += [describe(head, library) for head in (heads if all_versions else heads[:1])]
        problems += catalog.unreadable.get(id, [])
    return packs, [replace(problem, severity="warning") for problem in problems]


def describe(head: Head, library: Library) -> Pack:
    return head.describe(supported_rulesets(head, library), read_locales(head.source, head.id, []))


def supported_rulesets(head: Head, library: Library) -> tuple[str, ...]:
    catalog = Catalog(library, head)
    try:
        chosen = catalog.select([head.id])
        base_to_leaf([head.id], chosen)
    except DplusError:
        # Without its bases, it is described by what it says itself.
        chosen = {CORE: core for core in catalog.candidates(CORE)[:1]}
    return catalog.rulesets(head, chosen) if chosen else tuple(head.manifest.rulesets)


def find_pack(typed: str, library: Library) -> Pack:
    return describe(find_head(typed, Catalog(library)), library)


def find_head(typed: str, catalog: Catalog, kind: PackKind | None = None) -> Head:
    """By id, else by name in any language, blind to case and accents."""
    noun: Text = KINDS[kind] if kind else _("pack")
    heads = catalog.candidates(typed) or catalog.candidates(fold(typed).replace(" ", "_"))
    if not heads:
        packs = [pack for pack in catalog.library.packs() if kind in (None, pack.kind)]
        named = [pack for pack in packs if fold(typed) in map(fold, pack.name.spellings())]
        if len(named) != 1:
            raise catalog.no_such_pack(typed, noun, (pack.id for pack in named or packs))
        heads = catalog.candidates(named[0].id)
    if kind not in (None, heads[0].manifest.kind):
        flags = {"universe": "--universe", "house_rule": "--house-rule", "ruleset": "--ruleset"}
        raise DplusError(
            _(
                "The pack {id} is of kind “{kind}”, not “{wanted}”. Name it with {flag}.",
                id=heads[0].id,
                kind=KINDS[heads[0].manifest.kind],
                wanted=noun,
                flag=flags[heads[0].manifest.kind],
            )
        )
    return heads[0]
