"""A pack in a git repository. Its files are read from git's objects: nothing is checked out."""

import os
import re
import subprocess
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import unquote

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.packs.sources.archives import check_sizes, pack_names, refused
from dplus.packs.sources.source import NOT_A_REAL_FILE, PackSource

_ADDRESS = re.compile(
    r"git\+(?P<url>(?:https|file)://(?P<host>[^/#]*)/[^@#]*)(?:@(?P<ref>[^#]+))?(?:#(?P<more>.+))?"
)
_SECONDS = 300
_ORDINARY_FILES = ("100644", "100755")


class Address(NamedTuple):
    url: str
    ref: str
    folder: str
    # Without any password.
    shown: str


def is_repository(typed: str) -> bool:
    return typed.startswith(("git+", "git@")) or "://" in typed


def _address(typed: str) -> Address:
    found = _ADDRESS.fullmatch(typed)
    more = (found and found["more"]) or ""
    folder = more.removeprefix("subdirectory=") if more.startswith("subdirectory=") else ""
    ref = (found and found["ref"]) or ("" if folder else more) or "HEAD"
    if found is None or (found["ref"] and more and not folder) or not re.match(r"\w[^:\s]*$", ref):
        raise DplusError(
            _("Write a repository as git+https://HOST/PATH or git+file:///PATH, then @REF if any.")
        )
    shown = typed.replace(found["host"], found["host"].rpartition("@")[2], 1)
    return Address(found["url"], ref, unquote(folder).strip("/"), shown)


class _Git:
    def __init__(self, folder: str, address: Address) -> None:
        self._folder = folder
        self._address = address

    def attempt(self, *words: str, input: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        # Run from a git hook, dplus would otherwise act on the repository that called it.
        own = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")
        environment = {name: value for name, value in os.environ.items() if name not in own}
        environment |= {"GIT_TERMINAL_PROMPT": "0", "GIT_ALLOW_PROTOCOL": "https:file"}
        try:
            return subprocess.run(
                ["git", *words],
                cwd=self._folder,
                env=environment,
                input=input,
                capture_output=True,
                timeout=_SECONDS,
                check=False,
            )
        except FileNotFoundError as error:
            raise DplusError(_("This needs git. Install it, or ask for a zip.")) from error
        except subprocess.TimeoutExpired as error:
            message = _("{url} did not answer in time. Try again.", url=self._address.shown)
            raise DplusError(message) from error

    def __call__(self, *words: str, input: bytes = b"") -> bytes:
        done = self.attempt(*words, input=input)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise DplusError(
                _(
                    "git could not read {url} ({reason}). Check the address and the ref.",
                    url=self._address.shown,
                    reason=said.replace(self._address.url, self._address.shown),
                )
            )
        return done.stdout


def read_repository(typed: str) -> PackSource:
    """Fetch `git+https://HOST/PATH@REF#subdirectory=FOLDER`, within a pack's limits."""
    address = _address(typed)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        git = _Git(folder, address)
        git("init", "--bare", "--quiet")
        commit = "FETCH_HEAD"
        if git.attempt("fetch", "--depth=1", "--", address.url, address.ref).returncode:
            # A commit's short name means something only beside the whole history.
            git("fetch", "--quiet", "--tags", "--", address.url, "+refs/heads/*:refs/heads/*")
            commit = address.ref
        listing = git("ls-tree", "-r", "-l", "-z", f"{commit}:{address.folder}")
        blobs = _blobs(address.shown, listing)
        request = "".join(f"{id}\n" for id, _size in blobs.values()).encode()
        stream = BytesIO(git("cat-file", "--batch", input=request))
    files = {}
    for name, (_id, size) in blobs.items():
        stream.readline()
        files[name] = stream.read(size + 1)[:-1]
    return PackSource(files, address.shown, "folder")


def _blobs(location: str, listing: bytes) -> dict[str, tuple[str, int]]:
    """Each of the pack's files, to its object and size."""
    lines = (line.partition("\t") for line in listing.decode(errors="replace").split("\0") if line)
    found = {name: facts.split() for facts, _tab, name in lines}
    blobs = {}
    for name, path in pack_names(location, found).items():
        mode, _kind, id, size = found[name]
        if mode not in _ORDINARY_FILES:
            raise refused(location, name, NOT_A_REAL_FILE)
        blobs[path] = (id, int(size))
    check_sizes(location, {path: size for path, (_id, size) in blobs.items()})
    return blobs
