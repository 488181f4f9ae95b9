"""Matching what people type with ids and names."""

import re
import unicodedata
from collections.abc import Iterable

from dplus.base.i18n import Text, _, joined

# Unicode does not decompose these letters.
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "đ": "d", "ł": "l"})
_SEPARATORS = re.compile(r"[\W_]+")
_MOST_LISTED = 12


def fold(text: str) -> str:
    """Without case, accents or punctuation: "Cœur d'Épée" gives "coeur d epee"."""
    decomposed = unicodedata.normalize("NFKD", text).casefold().translate(_LIGATURES)
    letters = "".join(char for char in decomposed if not unicodedata.combining(char))
    return _SEPARATORS.sub(" ", letters).strip()


def make_id(name: str) -> str:
    """The ASCII snake_case id for a name. Empty if the name has no Latin letter or digit."""
    return "_".join(fold(name).encode("ascii", "ignore").decode().split())


def nearest(typed: str, known: Iterable[str]) -> str | None:
    """The known word that `typed` is most likely a slip for."""
    from difflib import get_close_matches

    by_folded = {fold(word): word for word in known}
    matches = get_close_matches(fold(typed[:100]), by_folded, n=1, cutoff=0.6)
    return by_folded[matches[0]] if matches else None


def suggestion(typed: str, known: Iterable[str]) -> Text:
    """A sentence of remedy for an unknown word: the nearest right one, else the choices."""
    choices = sorted(set(known))
    if match := nearest(typed, choices):
        return _("Did you mean {match}?", match=match)
    if not choices:
        return _("There is none to choose from.")
    listed = choices[:_MOST_LISTED] + ["…"] * (len(choices) > _MOST_LISTED)
    return _("Choose from: {choices}.", choices=joined(listed))
