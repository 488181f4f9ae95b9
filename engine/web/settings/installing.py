"""Installing an uploaded pack, unless it holds code."""

from dplus.authoring.releases.installation import Installation, install_source
from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import _
from dplus.packs.sources.archives import read_archive
from dplus.web.forms import Fields
from dplus.web.site import Site

_CODE = (".py", ".pyw", ".pyc")


def install_upload(site: Site, form: Fields) -> Installation:
    name, data = form.file("file")
    source = read_archive(data, name)
    if code := [path for path in sorted(source.files) if path.lower().endswith(_CODE)]:
        message = _(
            "{file} holds Python code, which can do anything on this computer, so it was not "
            "installed. Read that code, then run in a terminal: dplus pack install FILE --trust",
            file=name,
        )
        raise DplusError(message, [Problem(path) for path in code])
    installed = install_source(source, force=bool(form.text("force")))
    site.packs_changed()
    return installed
