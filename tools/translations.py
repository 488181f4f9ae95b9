"""Keep the French gettext catalog in step with the source.

`python -m tools.translations` rewrites its `.po` and `.mo` files, and lists the messages that still
need a translation. A journal stores a message by its English text, so one that a journal may hold
keeps its French after it has left the source.
"""

import ast
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOG = ROOT / "engine" / "locale" / "fr" / "LC_MESSAGES" / "dplus.po"
KEYWORDS = {"_": None, "message": None, "plural": (1, 2)}
# Nothing that these layers say is stored in a journal.
NEVER_STORED = ("engine/cli/", "engine/web/", "engine/authoring/", "engine/publish/")
# The catalog gives this as the place of a message that it keeps for journals alone.
RETIRED = "old-journals"
# With fixed dates, the same messages always compile to the same bytes.
HEADER = """msgid ""
msgstr ""
"Language: fr\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\\n"
"POT-Creation-Date: 2026-12-25 00:00+0000\\n"
"PO-Revision-Date: 2026-12-25 00:00+0000\\n"

"""


def source_messages() -> Iterator[tuple[str, str | tuple[str, ...]]]:
    """Each message, with the file that holds it."""
    files = (path for top in ("engine", "plugins", "universes") for path in (ROOT / top).rglob("*"))
    for path in sorted(files):
        file = path.relative_to(ROOT).as_posix()
        if path.suffix == ".py":
            yield from ((file, id) for id in _in_python(path))
        elif path.suffix in (".html", ".jinja"):
            for found in extract_from_file("jinja2", path, KEYWORDS, options={"silent": "false"}):
                yield file, found[1]


def _in_python(path: Path) -> Iterator[str | tuple[str, ...]]:
    """Babel's own extractor misses some of the messages that are nested in another."""
    calls = (it for it in ast.walk(ast.parse(path.read_bytes())) if isinstance(it, ast.Call))
    for call in sorted(calls, key=lambda it: (it.lineno, it.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        forms = tuple(str(it.value) for it in call.args[:2] if isinstance(it, ast.Constant))
        if name in KEYWORDS and forms:
            yield forms if name == "plural" else forms[0]


def catalog_at(commit: str) -> Catalog:
    command = ["git", "show", f"{commit}:./{CATALOG.relative_to(ROOT).as_posix()}"]
    return read_po(BytesIO(subprocess.check_output(command, cwd=ROOT)))


def storable(catalog: Catalog) -> Iterator[Message]:
    """The messages that a journal may hold."""
    for message in catalog:
        if any(not file.startswith(NEVER_STORED) for file, _line in message.locations):
            yield message


def refreshed(released: Iterable[Catalog] = ()) -> Catalog:
    """The source's messages with their known translations, then the retired ones.

    Those come from the `released` catalogs, or else from the catalog as it stands.
    """
    known = read_po(BytesIO(CATALOG.read_bytes()))
    catalog = read_po(BytesIO(HEADER.encode()))
    for file, id in source_messages():
        old = known.get(id)
        catalog.add(id, old.string if old else None, [(file, 0)]).flags.clear()
    for earlier in list(released) or [known]:
        _keep_retired(earlier, catalog)
    return catalog


def _keep_retired(earlier: Catalog, catalog: Catalog) -> None:
    """One that has moved to a front end is marked too, since it may leave that later."""
    kept = {message.id for message in storable(catalog)}
    unfinished = {message.id for message in untranslated(earlier)}
    for message in storable(earlier):
        if message.id not in kept and message.id not in unfinished:
            catalog.add(message.id, message.string, [(RETIRED, 0)]).flags.clear()


def untranslated(catalog: Catalog) -> list[Message]:
    def is_done(message: Message) -> bool:
        forms = message.string
        return bool(forms) and (isinstance(forms, str) or all(forms or ()))

    return [message for message in catalog if message.id and not is_done(message)]


def compiled(catalog: Catalog) -> bytes:
    output = BytesIO()
    write_mo(output, catalog)
    return output.getvalue()


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--released",
        nargs="+",
        default=[],
        metavar="COMMIT",
        help="of the retired messages, keep just those that these commits had",
    )
    catalog, text = refreshed(map(catalog_at, parser.parse_args().released)), BytesIO()
    write_po(text, catalog, width=0, omit_header=True, include_lineno=False)
    CATALOG.write_bytes(HEADER.encode() + text.getvalue().rstrip() + b"\n")
    CATALOG.with_suffix(".mo").write_bytes(compiled(catalog))
    missing = untranslated(catalog)
    for message in missing:
        print(f"{message.locations[0][0]}: {message.id!r}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
