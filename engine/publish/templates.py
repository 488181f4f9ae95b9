"""How every HTML template is read: on paper, in reports and at the web table."""

import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from dplus.base.text import BIDI_CONTROLS

_BIDI = re.compile(f"[{BIDI_CONTROLS}]")
_MARKUP_OR_BIDI = re.compile(f"(<textarea.*?</textarea>|<[^>]*>)|{_BIDI.pattern}", re.DOTALL)


class _Page(Template):
    def render(self, *arguments: Any, **values: Any) -> str:
        """No stored name may reverse the words after it. What a form sends back stays as it is."""
        html = super().render(*arguments, **values)
        return _MARKUP_OR_BIDI.sub(r"\1", html) if _BIDI.search(html) else html


def html_templates(folder: Path) -> Environment:
    """Every value is escaped, and a name that a template lacks is an error."""
    templates = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.template_class = _Page
    return templates
