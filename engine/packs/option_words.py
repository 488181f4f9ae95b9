"""An option's value, in the reader's language."""

from collections.abc import Mapping

from dplus.base.i18n import Text, _, joined
from dplus.packs.content import Content
from dplus.packs.entries import Entry, Option, OptionValue
from dplus.packs.sections import namespace


def shown_option(content: Content, option: Option, value: OptionValue, prefix: str = "") -> Text:
    """Ids become names. `prefix` goes before each number that has no sign: the D of D6."""

    def word(part: int | str) -> Text:
        if isinstance(part, int):
            return f"{prefix}{part}" if part >= 0 else f"−{-part}"
        anywhere = ("tables", "terms", *content.schema)
        entries = map(
            content.section, namespace(option.refers_to) if option.refers_to else anywhere
        )
        return next((it[part].name for it in entries if part in it), part)

    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value in ("", (), {}):
        return "—"
    if isinstance(value, Mapping):
        if len(value) == 1 and not value.keys() & content.terms.keys():
            return joined(map(word, value.values()))
        return joined(
            joined((term_name(content.terms, key), word(it)), "\N{NO-BREAK SPACE}")
            for key, it in value.items()
        )
    return joined(map(word, value)) if isinstance(value, tuple) else word(value)


def term_name(terms: Mapping[str, Entry], id: str) -> Text:
    return terms[id].name if id in terms else id.replace("_", " ")


def key_name(option: Option, key: str, terms: Mapping[str, Entry]) -> Text:
    """The option's name, with that of one key of its table if `key` is not empty."""
    return joined((option.name, term_name(terms, key)), " · ") if key else option.name


def option_fault(name: Text, fault: Text) -> Text:
    return _("Option “{name}”: {fault}", name=name, fault=fault)
