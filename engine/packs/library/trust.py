"""Which code the user has agreed to run. No pack or campaign file has a say in it."""

from pathlib import Path

from dplus.base.files import write_bytes, writing
from dplus.base.folders import user_folder
from dplus.packs.sources.source import PackSource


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
    with writing(grant):
        grant.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(grant, f"{source.location}\n".encode(errors="replace"))


def revoke_trust(source: PackSource) -> None:
    with writing(_grant(source)):
        _grant(source).unlink(missing_ok=True)


def _grant(source: PackSource) -> Path:
    """One file for each grant, so that two commands at once cannot lose one."""
    return user_folder() / "trust" / source.code_digest
