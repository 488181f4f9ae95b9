"""What a command may write over: never a campaign, and the user's own file only when told to."""

import os
import re
from pathlib import Path
from typing import Annotated

from dplus.base.campaign_files import require_no_campaign
from dplus.base.errors import DplusError
from dplus.base.files import read_bytes
from dplus.base.i18n import _
from dplus.base.limits import PACK_BYTES
from dplus.cli.framework.parameters import Option
from dplus.cli.terminal import confirm

Force = Annotated[bool, Option("--force", _("Replace the file if it exists."))]

# How each file begins that dplus derives, and that nobody edits. Releases must stay recognised.
_DERIVED = (
    # A sheet, a book or a screen; a report; a chart.
    rb"\s*<!doctype html>.{,2000}?<style>\n:root \{ --accent: [^;]+; --type: ",
    rb"\s*<!doctype html>.{,200}?default-src 'none'; style-src 'unsafe-inline'\">\n<title>",
    rb'<svg xmlns="[^"]+" viewBox="[0-9 ]+" width="\d+" height="\d+" role="img" lang="\w+" font-',
    # By typst and undated: any program that saves it again dates it.
    rb"%PDF-(?=.*/Creator ?\(Typst)(?!.*/(?:Creation|Mod)Date)",
    # Uncompressed, and dated 1980.
    rb"PK\x03\x04.{4}\0\0\0\0\x21\0.*pack\.toml",
    rb'\{\n "\$schema": "[^"]+",\n "title": "dplus ',
)


def require_folder_of(path: Path) -> None:
    if not (folder := path.parent).is_dir():
        raise DplusError(_("There is no folder {folder}. Create it first.", folder=str(folder)))


def may_replace(path: Path, force: bool, *, derived: bool = False, flag: str = "--force") -> bool:
    """Whether there is a file to replace. One that must stay is refused.

    A command that writes a `derived` file replaces an earlier one without being told to.
    """
    require_no_campaign(path)
    if not os.path.lexists(path):
        return False
    if force or (derived and _is_derived(path)) or confirm(_("Replace {file}?", file=str(path))):
        return True
    raise DplusError(
        _("{file} already exists. Choose another name, or add {flag}.", file=str(path), flag=flag)
    )


def _is_derived(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > 2 * PACK_BYTES:
        return False
    data = read_bytes(path, 2 * PACK_BYTES)
    return not data or any(re.match(start, data, re.DOTALL) for start in _DERIVED)
