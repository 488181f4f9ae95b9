"""The fields of a difference, and their values, in the reader's language."""

from collections.abc import Iterator

from dplus.base.field_names import FIELD_NAMES
from dplus.base.i18n import Text, _, joined
from dplus.packs.content import Content
from dplus.packs.differences import Difference, Value
from dplus.packs.option_words import shown_option, term_name
from dplus.packs.sections import NOUNS, namespace

# NPCs and archetypes share their other fields with characters.
_FIELDS = FIELD_NAMES | {
    "bonuses": _("Bonus"),
    "characteristic": _("Characteristic"),
    "concept": _("Concept"),
    "cost": _("Cost"),
    "damage": _("Damage class"),
    "default": _("Usual value"),
    "dice": _("Dice"),
    "difficulty": _("Difficulty"),
    "effect": _("Effect"),
    "magnitude": _("Magnitude"),
    "maximum": _("Maximum"),
    "minimum": _("Minimum"),
    "npcs": _("NPCs"),
    "opposed_by": _("Opposed by"),
    "order": _("Order"),
    "parameters": _("Parameters"),
    "prevents": _("Prevents"),
    "refers_to": _("Refers to"),
    "reset": _("Starts afresh"),
    "returns": _("Returns"),
    "roll": _("Dice rolled"),
    "rows": _("Row"),
    "school": _("School"),
    "section": _("Kind"),
    "sentence": _("Sentence"),
    "skill": _("Skill"),
    "start": _("Starting value"),
    "text": _("Text"),
    "tier": _("Tier"),
    "used_up": _("Single use"),
    "value": _("Value"),
}
# The section of the ids that a field holds, as its values or as its keys.
_SECTIONS = {
    **{name: name for name in ("damage", "items", "npcs", "powers", "skills", "weapons")},
    **dict.fromkeys(("skill", "opposed_by", "school"), "skills"),
    **dict.fromkeys(("characteristic", "choices", "prevents", "tags"), "terms"),
    "concept": "concepts",
    "cost": "counters",
}
_WORDS: dict[str, dict[str, Text]] = {
    "section": NOUNS,
    "refers_to": NOUNS,
    "prevents": {"action": _("action")},
    "reset": {
        "round": _("each round"),
        "fight": _("each fight"),
        "scene": _("each scene"),
        "day": _("each day"),
        "never": _("never"),
    },
}


def field_lines(it: Difference, old: Content, new: Content) -> Iterator[tuple[Text, Text, Text]]:
    """Each field's name, its value before, and its value after."""
    for field in it.fields:
        head, *keys = field.field.split(".")
        content = old if field.after is None else new
        label = joined(
            (_FIELDS.get(head, head), *(_key(head, key, content) for key in keys)), " · "
        )
        before = _value(head, field.before, old, it.id)
        yield label, before, _value(head, field.after, new, it.new_id or it.id)


def _key(head: str, key: str, content: Content) -> Text:
    if head == "rows":
        return _FIELDS.get(key, key)
    return _name(head, key, content) if head in _SECTIONS else term_name(content.terms, key)


def _value(head: str, value: Value, content: Content, id: str) -> Text:
    if value is None:
        return "—"
    if head in ("value", "default"):
        return shown_option(content, content.options[id], value)  # type: ignore[arg-type]
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    parts = value if isinstance(value, tuple) else (value,)
    return joined(it if isinstance(it, int) else _name(head, it, content) for it in parts)


def _name(head: str, id: str, content: Content) -> Text:
    sections = (
        (getattr(content, it) for it in namespace(_SECTIONS[head])) if head in _SECTIONS else ()
    )
    return _WORDS.get(head, {}).get(id) or next((it[id].name for it in sections if id in it), id)
