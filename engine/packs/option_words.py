"""An option's value, in the reader's language."""

from collections.abc import Mapping

from dplus.base.i18n import Text, _, joined
from dplus.packs.content import Content
from dplus.packs.entries import Option, OptionValue
from dplus.packs.sections import SECTIONS, namespace


def shown_option(content: Content, option: Option, value: OptionValue, prefix: str = "") -> Text:
    """Ids become names. `prefix` goes before each number that has no sign: the D of D6."""

    def word(part: int | str) -> Text:
        if isinstance(part, int):
            return f"{prefix}{part}" if part >= 0 else f"−{-part}"
        sections = namespace(option.refers_to) if option.refers_to else ("terms", *SECTIONS)
        entries = (getattr(content, section) for section in sections)
        return next((it[part].name for it in entries if part in it), part)

    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value in ("", (), {}):
        return "—"
    if isinstance(value, Mapping):
        if len(value) == 1 and not value.keys() & content.terms.keys():
            return joined(map(word, value.values()))
        return joined(
            joined((shown_key(content, key), word(it)), "\N{NO-BREAK SPACE}")
            for key, it in value.items()
        )
    return joined(map(word, value)) if isinstance(value, tuple) else word(value)


def shown_key(content: Content, key: str) -> Text:
    return content.terms[key].name if key in content.terms else key.replace("_", " ")
