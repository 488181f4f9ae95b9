"""One form for text, whichever system it was typed on."""

import re
import unicodedata

# Normalising is quadratic in the length of a run of accents, so such a run is cut in pieces.
_LONG_RUN = re.compile(r"([^\w\x00-\x7f]{64})")
# Each of these would reorder the text that follows it.
BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_NOT_IN_A_LINE = re.compile(f"[\x00-\x1f\x7f-\x9f\u2028\u2029{BIDI_CONTROLS}]+")
_UNDECODED = re.compile(r"[\udc80-\udcff]+")


def normalized(text: str, *, apart: bool = False) -> str:
    """With each accent joined to its letter or, if `apart`, each character taken to pieces."""
    if text.isascii():
        return text
    pieces = _LONG_RUN.split(text)
    return "".join([unicodedata.normalize("NFKD" if apart else "NFC", it) for it in pieces])


def one_line(text: str) -> str:
    """With a space for each line break, control character or change of direction."""
    return _NOT_IN_A_LINE.sub(" ", text)


def uncapitalised(words: str) -> str:
    """Life gives life, but PV stays as it is."""
    return words if words[1:2].isupper() else words[:1].lower() + words[1:]


def has_undecoded(text: str) -> bool:
    """Whether a file name or an argument holds bytes that Python could not decode."""
    return _UNDECODED.search(text) is not None


def readable(text: str) -> str:
    """With such bytes read as UTF-8, else as Windows-1252, which they nearly always are."""
    return _UNDECODED.sub(_decoded, text)


def _decoded(run: re.Match[str]) -> str:
    data = run[0].encode("ascii", "surrogateescape")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
