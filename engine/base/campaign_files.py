"""The files that make up a campaign on disk, so that nothing else is written over one."""

import os
import re
from contextlib import suppress
from pathlib import Path

from dplus.base.errors import DplusError
from dplus.base.files import real
from dplus.base.i18n import _

SUFFIX = ".dplus"
# In the header of the SQLite file.
APPLICATION_ID = b"DPLS"
BACKUPS = ".dplus-backups"
_COMPANION = re.compile(r"(.+)(-journal|\.format[0-9-]+\.bak)", re.IGNORECASE)


def journal_of(path: Path) -> Path:
    return Path(f"{real(path)}-journal")


def backups_of(path: Path) -> Path:
    """A folder, which may not exist yet."""
    file = real(path)
    return file.parent / BACKUPS / file.name


def is_campaign(path: Path) -> bool:
    """Any one sign will do, since damage may have erased the others."""
    if SUFFIX in (path.suffix.lower(), real(path).suffix.lower()):
        return True
    if not os.path.isfile(path):  # noqa: PTH113
        return False
    if os.path.isdir(backups_of(path)):  # noqa: PTH112
        return True
    with suppress(OSError), path.open("rb") as file:
        page = file.read(4096)
        return page[68:72] == APPLICATION_ID or b"CREATE TABLE pack_files" in page
    return False


def require_no_campaign(path: Path) -> None:
    """Refuse a campaign's file, its journal and its backups, under any name."""
    file = real(path)
    companion = _COMPANION.fullmatch(file.name)
    owner = file.with_name(companion[1]) if companion else path
    if BACKUPS in file.parts or is_campaign(path) or is_campaign(owner):
        raise DplusError(
            _(
                "{file} is a campaign’s file, which nothing may replace. Choose another name.",
                file=str(path),
            )
        )
