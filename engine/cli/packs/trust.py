"""dplus pack trust"""

from typing import Annotated

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, joined
from dplus.cli.framework.command import Reply, command
from dplus.cli.framework.parameters import Option
from dplus.cli.options import PackOptions
from dplus.cli.packs.targets import Target
from dplus.cli.terminal import say
from dplus.packs.library.library import Library, locate
from dplus.packs.library.trust import grant_trust, is_trusted, revoke_trust
from dplus.packs.sources.source import PackSource


@command(
    _("Allow a pack’s Python code to run."),
    details=_("Trust goes to the code as it is now. If it changes, it needs trust again."),
    example="dplus pack trust my_house_rule",
)
def trust(
    target: Target,
    packs: PackOptions,
    version: Annotated[
        str | None, Option("--version", _("An installed version other than the newest."), "VERSION")
    ] = None,
    revoke: Annotated[bool, Option("--revoke", _("Take the trust back."))] = False,
) -> Reply:

    library = packs.library()
    source = locate(target, library) if version is None else _version(target, version, library)
    message: Text
    if not source.code:
        message = _("{pack} has no code, so it needs no trust.", pack=target)
    elif revoke:
        revoke_trust(source)
        if is_trusted(source):
            raise DplusError(
                _("{pack} came with dplus or from pip, so it is always trusted.", pack=target)
            )
        message = _("The code of {pack} is no longer trusted.", pack=target)
    else:
        grant_trust(source)
        message = _(
            "The code of {pack} is trusted: {files}.", pack=target, files=joined(source.code)
        )
    data = {"ok": True, "trusted": is_trusted(source), "files": list(source.code)}
    return Reply(data, lambda console: say(console, message))


def _version(id: str, version: str, library: Library) -> PackSource:
    from dplus.packs.library.catalog import Catalog
    from dplus.packs.library.listing import find_head

    catalog = Catalog(library)
    heads = catalog.candidates(find_head(id, catalog).id)
    for head in heads:
        if head.manifest.version == version:
            return head.source
    versions = joined(head.manifest.version for head in heads)
    raise DplusError(
        _(
            "{pack} has no version {version}. Choose from: {versions}.",
            pack=id,
            version=version,
            versions=versions,
        )
    )
