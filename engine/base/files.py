"""Reading and writing whole files, with refusals in plain words."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from dplus.base import limits
from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _


def os_reason(error: OSError) -> Text:
    if isinstance(error, FileNotFoundError):
        return _("no such file or folder")
    if isinstance(error, PermissionError):
        return _("permission denied")
    if isinstance(error, IsADirectoryError):
        return _("it is a folder")
    return error.strerror or str(error)


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise DplusError(
            _("Cannot read {file}: {reason}.", file=str(path), reason=os_reason(error))
        ) from error
    if len(data) > limit:
        raise DplusError(
            _(
                "{file} is past the limit of {limit} MB for a file. Split it or shorten it.",
                file=str(path),
                limit=limit // 2**20,
            )
        )
    return data


def write_bytes(path: Path, data: bytes, *, overwrite: bool = True) -> None:
    """Write the whole file or leave it as it was."""
    if not overwrite and path.exists():
        raise DplusError(_("{file} already exists. Choose another name.", file=str(path)))
    draft = path.parent / f".{path.name}.{os.urandom(4).hex()}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise DplusError(
            _("Cannot write {file}: {reason}.", file=str(path), reason=os_reason(error))
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write them all or, if one fails, put back those already written."""
    done: dict[Path, bytes | None] = {}
    try:
        for path, data in files.items():
            before = read_bytes(path) if path.exists() else None
            write_bytes(path, data)
            done[path] = before
    except BaseException:
        for path, before in done.items():
            if before is None:
                path.unlink()
            else:
                write_bytes(path, before)
        raise
