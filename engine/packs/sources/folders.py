"""A pack's folder, read into memory within the limits."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from dplus.base import limits
from dplus.base.errors import DplusError, Problem
from dplus.base.files import os_reason, read_bytes, real
from dplus.base.folders import bundled_folder
from dplus.base.i18n import _
from dplus.base.text import has_undecoded
from dplus.packs.sources.header import MANIFEST
from dplus.packs.sources.source import NOT_A_REAL_FILE, Origin, PackSource, check_size, is_clutter


def bundled_roots() -> tuple[Path, Path]:
    return bundled_folder("universes"), bundled_folder("plugins")


def bundled_packs(id: str = "*") -> list[Path]:
    """The folders of the packs that come with dplus, or of the one with that id."""
    return [it.parent for root in bundled_roots() for it in root.glob(f"{id}/{MANIFEST}")]


def bundled_code(id: str, version: str) -> Mapping[str, bytes]:
    """The code that goes with that version of a bundled pack's data. It may have none.

    Once data says what a plugin did, the plugin lies in retired/ID/VERSION, for data up to VERSION.
    """
    shelf = bundled_folder("plugins") / "retired"
    retired = sorted(shelf.glob("*/*/"), key=lambda it: _numbers(it.name))
    folders = [
        *(it for it in retired if it.parent.name == id and _numbers(version) <= _numbers(it.name)),
        *(it for root in bundled_roots() for it in root.iterdir() if it.name == id),
    ]
    return read_folder(folders[0], "bundled").code if folders else {}


def _numbers(version: str) -> list[int]:
    """Bundled versions are plain numbers, and no command should wait for `packaging`."""
    return [int(it) for it in re.findall("[0-9]{1,9}", version)]


def read_folder(folder: Path, origin: Origin = "folder") -> PackSource:
    """A folder, or a zip of one. Raises DplusError if it cannot be read or is past a limit."""
    if folder.suffix.lower() == ".zip" and not os.path.isdir(folder):  # noqa: PTH112
        from dplus.packs.sources.archives import ARCHIVE_BYTES, read_archive

        return read_archive(read_bytes(folder, ARCHIVE_BYTES), str(folder))
    if folder.name == MANIFEST and os.path.isfile(folder):  # noqa: PTH113
        folder = folder.parent
    if origin == "folder" and real(folder).parent in bundled_roots():
        origin = "bundled"
    files: dict[str, bytes] = {}
    problems = []
    size = 0
    try:
        for name, entry in _walk(folder, ""):
            if has_undecoded(name):
                message = _("This name is not UTF-8, so it cannot be shared. Rename the file.")
                problems.append(Problem(message, file=f"{folder}/{name}", line=1))
            # Some installers fill a Python package with links to their own cache.
            elif entry.is_file(follow_symlinks=origin in ("bundled", "python")):
                files[name] = read_bytes(Path(entry.path))
                size += len(files[name])
            else:
                problems.append(Problem(NOT_A_REAL_FILE, file=f"{folder}/{name}", line=1))
            check_size(str(folder), len(files) + len(problems), size)
    except OSError as error:
        reason = _("it is not a folder") if isinstance(error, NotADirectoryError) else None
        raise DplusError(
            _(
                "Cannot read the pack folder {folder}: {reason}.",
                folder=str(error.filename or folder),
                reason=reason or os_reason(error),
            )
        ) from error
    return PackSource(files, str(folder), origin, tuple(problems))


def _walk(folder: Path, prefix: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    if prefix.count("/") > limits.NESTING:
        raise DplusError(
            _(
                "{folder} is nested past the limit of {limit} levels. Flatten it.",
                folder=str(folder),
                limit=limits.NESTING,
            )
        )
    with os.scandir(folder) as found:
        entries = sorted(found, key=lambda entry: entry.name)
    for entry in entries:
        if is_clutter(entry.name):
            continue
        if not entry.is_dir(follow_symlinks=False):
            yield prefix + entry.name, entry
        elif not Path(entry.path, "pyvenv.cfg").exists():
            yield from _walk(Path(entry.path), f"{prefix}{entry.name}/")
