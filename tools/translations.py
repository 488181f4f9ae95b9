"""Keep the gettext catalogs in step with the source: one catalog for each source folder.

`python -m tools.translations [FOLDER...]` rewrites the `.po` and `.mo` files of those folders, or
of all, and lists the messages that still need a translation.
"""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
LANGUAGE = "fr"
CATALOGS = ROOT / "engine" / "locale" / LANGUAGE
KEYWORDS = {"_": None, "message": None, "plural": (1, 2)}
EXTRACTORS = {".py": "python", ".html": "jinja2", ".jinja": "jinja2"}
HEADER = """msgid ""
msgstr ""
"Language: fr\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\\n"
"POT-Creation-Date: 2026-12-25 00:00+0000\\n"
"PO-Revision-Date: 2026-12-25 00:00+0000\\n"

"""


def source_folders() -> list[Path]:
    files = (path for top in ("engine", "plugins", "universes") for path in (ROOT / top).rglob("*"))
    return sorted({path.parent for path in files if path.suffix in EXTRACTORS})


def catalog_path(folder: Path) -> Path:
    name = ".".join(folder.resolve().relative_to(ROOT).parts).removeprefix("engine.")
    return CATALOGS / f"{name}.po"


def messages_in(folder: Path) -> Iterator[str | tuple[str, ...]]:
    for path in sorted(folder.iterdir()):
        if method := EXTRACTORS.get(path.suffix):
            options = {"silent": "false"}
            for found in extract_from_file(method, path, KEYWORDS, options=options):
                yield found[1]


def refreshed(folder: Path) -> Catalog:
    """The folder's messages, with the translations that its catalog already has."""
    path = catalog_path(folder)
    known = read_po(BytesIO(path.read_bytes() if path.exists() else b""), locale=LANGUAGE)
    catalog = read_po(BytesIO(HEADER.encode()))
    for id in messages_in(folder):
        old = known.get(id if isinstance(id, str) else id[0])
        catalog.add(id, old.string if old else None).flags.clear()
    return catalog


def untranslated(catalog: Catalog) -> list[Message]:
    def is_done(message: Message) -> bool:
        forms = message.string
        return bool(forms) and (isinstance(forms, str) or all(forms or ()))

    return [message for message in catalog if message.id and not is_done(message)]


def compiled(catalog: Catalog) -> bytes:
    output = BytesIO()
    write_mo(output, catalog)
    return output.getvalue()


def update(folder: Path) -> int:
    """Rewrite one folder's catalog, and count its untranslated messages."""
    path, catalog = catalog_path(folder), refreshed(folder)
    if not len(catalog):
        path.unlink(missing_ok=True)
        path.with_suffix(".mo").unlink(missing_ok=True)
        return 0
    text = BytesIO()
    write_po(text, catalog, width=0, omit_header=True)
    path.write_bytes(HEADER.encode() + text.getvalue().rstrip() + b"\n")
    path.with_suffix(".mo").write_bytes(compiled(catalog))
    missing = untranslated(catalog)
    for message in missing:
        print(f"{path.name}: {message.id!r}")
    return len(missing)


if __name__ == "__main__":
    folders = [Path(argument) for argument in sys.argv[1:]] or source_folders()
    sys.exit(1 if sum(map(update, folders)) else 0)
