"""Keep the French gettext catalog in step with the source.

`python -m tools.translations` rewrites its `.po` and `.mo` files, and lists the messages that still
need a translation.
"""

import ast
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOG = ROOT / "engine" / "locale" / "fr" / "LC_MESSAGES" / "dplus.po"
KEYWORDS = {"_": None, "message": None, "plural": (1, 2)}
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


def refreshed() -> Catalog:
    """The source's messages, with the translations that the catalog already has."""
    known = read_po(BytesIO(CATALOG.read_bytes()))
    catalog = read_po(BytesIO(HEADER.encode()))
    for file, id in source_messages():
        old = known.get(id if isinstance(id, str) else id[0])
        catalog.add(id, old.string if old else None, [(file, 0)]).flags.clear()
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


def main() -> int:
    catalog, text = refreshed(), BytesIO()
    write_po(text, catalog, width=0, omit_header=True, include_lineno=False)
    CATALOG.write_bytes(HEADER.encode() + text.getvalue().rstrip() + b"\n")
    CATALOG.with_suffix(".mo").write_bytes(compiled(catalog))
    missing = untranslated(catalog)
    for message in missing:
        print(f"{message.locations[0][0]}: {message.id!r}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
