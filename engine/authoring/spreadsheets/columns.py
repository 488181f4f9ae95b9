"""A section's columns, and their headings in either language."""

from collections.abc import Iterable
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import LANGUAGES, Text, _, use_language
from dplus.base.names import fold
from dplus.packs.content import Pack
from dplus.packs.entries import CHARACTERISTICS
from dplus.packs.models import SECTION_MODELS
from dplus.packs.sections import NOUNS, PROFILE_SECTIONS, unknown_section

# The French heading of each column, then other words that people use for it.
_WORDS = {
    "id": "id, identifiant, identifier",
    "name": "nom",
    "description": "description",
    "tags": "étiquettes",
    "concept": "concept",
    "replace": "remplace",
    "characteristic": "caractéristique, carac",
    "effect": "effet",
    "cost": "coût",
    "school": "école",
    "tier": "rang, niveau, level",
    "difficulty": "difficulté",
    "opposed_by": "opposé par, résistance, resisted by",
    "dice": "dés",
    "skill": "compétence",
    "damage": "dégâts, dommages, classe de dégâts, damage class",
    "magnitude": "magnitude",
    "used_up": "consommable, consommé",
    "prevents": "empêche",
    "start": "départ",
    "maximum": "maximum, max",
    "minimum": "minimum, min",
    "reset": "remise à zéro, réinitialisation",
    "roll": "jet",
    "results": "résultats",
    "text": "texte",
    "physique": "physique",
    "social": "social",
    "mental": "mental",
    "skills": "compétences",
    "powers": "pouvoirs",
    "weapons": "armes",
    "items": "objets",
    "trades": "échanges",
    "choices": "choix",
    "life": "vie, pv",
    "will": "volonté, vol, pm",
    "default": "défaut",
    "refers_to": "renvoie à",
    "parameters": "paramètres",
    "returns": "renvoie",
    "sentence": "phrase",
    "order": "ordre",
    "npcs": "pnj",
}
# A random table takes one line of the spreadsheet for each of its rows.
ROW_FIELDS = ("results", "text", "effect")
_SPREAD = {"characteristics": CHARACTERISTICS, "rows": ROW_FIELDS}
# These hold one value, or a table of one for each edition.
PER_EDITION = {"effect", "tier", "difficulty", "dice", "magnitude", "roll", "life", "will"}
PER_EDITION |= {"start", "maximum", "minimum"}


class Column(NamedTuple):
    field: str
    edition: str = ""

    def heading(self, language: str) -> str:
        word = _WORDS[self.field].partition(",")[0] if language == "fr" else self.field
        return f"{word} ({self.edition})" if self.edition else word


def fields_of(section: str) -> list[str]:
    """The columns of a section, those that tell its entries apart first."""
    declared = SECTION_MODELS[section].model_fields
    common = ("description", "tags", "concept", "replace")
    own = (name for name in declared if name not in ("name", *common))
    return ["id", "name", *(part for name in own for part in _SPREAD.get(name, (name,))), *common]


def _key(heading: str) -> str:
    """Blind to case, accents and plurals."""
    return " ".join(word.removesuffix("s") for word in fold(heading).split())


class Headings:
    def __init__(self, section: str, editions: Iterable[str], packs: Iterable[Pack] = ()) -> None:
        """An edition among `packs` may also be called by the last word of its name."""
        self.editions = tuple(editions)
        names = ((pack.id, name) for pack in packs for name in pack.name.spellings())
        words = {name.split()[-1]: id for id, name in names if id in self.editions}
        self._columns: dict[str, Column] = {}
        spellings = {**words, **{it: it for it in self.editions}, "": ""}
        for field in fields_of(section):
            varies = field in PER_EDITION or (section in PROFILE_SECTIONS and field != "id")
            for word in (field, *_WORDS[field].split(",")):
                for spelling, edition in spellings.items():
                    if not edition or (varies and edition in self.editions):
                        self._columns[_key(f"{word} {spelling}")] = Column(field, edition)
        # A list of weapons often calls its first column "Weapon".
        for word in section_words(section):
            self._columns.setdefault(_key(word), Column("name"))

    def column(self, heading: str) -> Column | None:
        return self._columns.get(_key(heading[:200]))


def section_words(section: str) -> list[str]:
    words = [section]
    for language in LANGUAGES:
        with use_language(language):
            words.append(str(NOUNS[section]))
    return words


def is_section(word: str, section: str) -> bool:
    return _key(word) in map(_key, section_words(section))


def section_named(typed: str) -> str:
    for section in NOUNS:
        if is_section(typed, section):
            return section
    raise DplusError(unknown_section(typed, NOUNS))


def column_place(row: int, index: int | None, heading: str = "") -> Text:
    """Such as "row 4, column C (tier)"."""
    from openpyxl.utils import get_column_letter

    if index is None:
        return _("row {row}", row=row)
    letter = get_column_letter(index + 1) + (f" ({heading[:40]})" if heading else "")
    return _("row {row}, column {column}", row=row, column=letter)
