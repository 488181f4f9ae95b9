"""Snapshots kept in the user's folder. Losing or damaging them only costs time."""

import os
import pickle
import sys
import zlib
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from dplus.base.errors import DplusError
from dplus.base.files import write_bytes
from dplus.base.folders import PACKAGE, bundled_folder, cache_folder
from dplus.packs.snapshots import Snapshot

MOST_FILES = 64
MOST_BYTES = 256 * 2**20


def cache_key(question: object) -> str:
    """It changes with the engine's code too."""
    return sha256(ascii((_engine_state(), question)).encode()).hexdigest()[:32]


def read_snapshot(key: str) -> Snapshot | None:
    path = _folder() / key
    try:
        data = memoryview(path.read_bytes())
        # Entries are unpickled long afterwards, so damage has to be found now.
        snapshot = pickle.loads(data[4:]) if data[:4] == _checksum(data[4:]) else None
    except Exception:
        return None
    with suppress(OSError):
        os.utime(path)
    return snapshot if isinstance(snapshot, Snapshot) else None


def write_snapshot(key: str, snapshot: Snapshot) -> None:
    data = pickle.dumps(snapshot)
    with suppress(OSError, DplusError):
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_bytes(_folder() / key, _checksum(data) + data)
        _forget_oldest()


def _folder() -> Path:
    return cache_folder() / "content"


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _forget_oldest() -> None:
    files = [(path.stat(), path) for path in _folder().iterdir()]
    files.sort(key=lambda file: file[0].st_mtime_ns, reverse=True)
    size = 0
    for rank, (status, path) in enumerate(files):
        size += status.st_size
        if rank >= MOST_FILES or (rank and size > MOST_BYTES):
            path.unlink()


@cache
def _engine_state() -> object:
    folders = [PACKAGE / name for name in ("base", "dice", "effects", "packs")]
    folders.append(bundled_folder("grammar"))
    files = []
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                if entry.is_file():
                    status = entry.stat()
                    files.append((entry.path, status.st_mtime_ns, status.st_size))
                elif entry.name != "__pycache__":
                    folders.append(Path(entry.path))
    return sys.version, sorted(files)
