"""Filling the templates, in the current language."""

import json
import textwrap
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dplus.authoring.schemas.linking import newly_linked
from dplus.base.i18n import _, current_language
from dplus.packs.manifest import FORMAT
from dplus.packs.source import PackSource

_WIDTH = 92


def _quoted(text: object) -> str:
    """A JSON string is a TOML string too."""
    return json.dumps(str(text), ensure_ascii=False)


def _comment(text: object) -> str:
    return "\n".join(f"# {line}" for line in textwrap.wrap(str(text), _WIDTH))


def render_pack(folder: Path, templates: Mapping[str, str], **values: object) -> PackSource:
    """`templates` maps each file to its template. Users' text must pass through `quoted`."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"quoted": _quoted, "comment": _comment}
    values |= {"_": _, "language": current_language(), "format": FORMAT}
    files = {
        path: environment.get_template(f"{name}.jinja").render(values).encode()
        for path, name in templates.items()
    }
    unlinked = PackSource(files, str(folder), "folder")
    return PackSource({**files, **newly_linked(unlinked)}, str(folder), "folder")
