"""The campaigns that are saved, and the universes on offer."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from dplus.base.errors import DplusError
from dplus.base.i18n import Text
from dplus.base.names import fold
from dplus.campaign.view import CampaignView
from dplus.packs.content import Content, Pack, Setting, editions_for
from dplus.packs.library.library import Library
from dplus.packs.library.trust import is_trusted
from dplus.packs.loading import load_content
from dplus.packs.sources.header import CORE
from dplus.web.settings.rules import made_for
from dplus.web.site import Site, as_file_name, campaign_url


@dataclass(frozen=True)
class Saved:
    """One that cannot be read has a `fault` in place of its view."""

    name: str
    url: str
    view: CampaignView | None = None
    universe: Pack | None = None
    fault: Text = ""


@dataclass(frozen=True)
class Offer:
    """`name` is one that no campaign has yet. A pack with errors has no `content`."""

    universe: Pack
    name: str
    content: Content | None = None
    editions: tuple[Pack, ...] = ()
    house_rules: tuple[Pack, ...] = ()
    untrusted: tuple[str, ...] = ()

    def editions_with(self, house_rule: Pack) -> list[Pack]:
        return [it for it in self.editions if it.plays(house_rule)]


def saved_campaigns(site: Site) -> list[Saved]:
    """The last played comes first."""
    files = site.files()

    def played_at(name: str) -> float:
        with suppress(OSError):
            return files[name].stat().st_mtime
        return 0

    return [_saved(site, name) for name in sorted(files, key=played_at, reverse=True)]


def _saved(site: Site, name: str) -> Saved:
    try:
        view = site.campaign(name).view()
        return Saved(name, campaign_url(name), view, view.content.universe)
    except DplusError as error:
        return Saved(name, campaign_url(name), fault=error.message)


def offers(library: Library, site: Site) -> list[Offer]:
    """Universes that stand alone come before those built on them, and the bare core last."""
    packs = {pack.id: pack for pack in library.packs()}
    universes = [pack for pack in packs.values() if pack.kind == "universe" and pack.listed]
    universes.sort(key=lambda it: (it.id == CORE, len(it.extends), fold(str(it.name))))
    return [_offer(it, free_name(str(it.name), site), packs, library) for it in universes]


def _offer(universe: Pack, name: str, packs: dict[str, Pack], library: Library) -> Offer:
    try:
        content = load_content(Setting(universe.id), library)
    except DplusError:
        return Offer(universe, name)
    editions = tuple(editions_for(universe, packs.values()))
    house_rules = made_for(content, editions, packs.values())
    untrusted = tuple(pack.id for pack in content.packs if not is_trusted(pack.source))
    return Offer(universe, name, content, editions, tuple(house_rules), untrusted)


def free_name(wished: str, site: Site) -> str:
    """Not that of a deleted campaign either, which may yet be brought back."""
    used = {name.casefold() for name in site.files() | site.deleted()}
    base = as_file_name(wished)
    names = (f"{base} {number}" if number > 1 else base for number in count(1))
    return next(name for name in names if name.casefold() not in used)
