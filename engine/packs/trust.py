"""Which code the user has agreed to run. No pack or campaign file has a say in it."""

from pathlib import Path

from dplus.base.errors import DplusError
from dplus.base.files import os_reason, write_bytes
from dplus.base.folders import user_folder
from dplus.base.i18n import _
from dplus.packs.source import PackSource


def is_trusted(source: PackSource) -> bool:
    if not source.code or source.origin in ("bundled", "python"):
        return True
    try:
        return _grant(source).is_file()
    except OSError:
        return False


def grant_trust(source: PackSource) -> None:
    """Trust this very code, wherever it is met again. Changed code needs trust again."""
    if is_trusted(source):
        return
    grant = _grant(source)
    try:
        grant.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DplusError(
            _("Cannot write {file}: {reason}.", file=str(grant.parent), reason=os_reason(error))
        ) from error
    write_bytes(grant, f"{source.location}\n".encode(errors="replace"))


def revoke_trust(source: PackSource) -> None:
    try:
        _grant(source).unlink(missing_ok=True)
    except OSError as error:
        raise DplusError(
            _("Cannot write {file}: {reason}.", file=str(_grant(source)), reason=os_reason(error))
        ) from error


def _grant(source: PackSource) -> Path:
    """One file for each grant, so that two commands at once cannot lose one."""
    return user_folder() / "trust" / source.code_digest
