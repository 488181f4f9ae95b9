"""Drawing an SVG from top to bottom, with presentation attributes only.

Text is in `currentColor`, and each colour has 3:1 against both white and a dark page.
"""

import re
import textwrap
from xml.etree.ElementTree import Element, SubElement, tostring

from dplus.base.i18n import Text, current_language

WIDTH = 720
INK, PAPER = "#1b2330", "#ffffff"
COLOURS = {"plain": "#3a7fc4", "good": "#2c9167", "bad": "#d2564d", "neutral": "#7c8694"}
# The two games of a comparison.
SERIES = (COLOURS["neutral"], COLOURS["plain"])
FAINT = 0.75

_FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif"
# A generous mean width of a character, in font sizes.
_CHARACTER = 0.58
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def _clean(text: Text) -> str:
    return _NOT_XML.sub(" ", str(text))


def width_of(text: Text, size: float) -> float:
    return len(str(text)) * size * _CHARACTER


def wrapped(text: Text, size: float, width: float) -> list[str]:
    return textwrap.wrap(_clean(text), max(int(width / size / _CHARACTER), 1))


class Canvas:
    """`y` is where the next thing goes."""

    def __init__(self) -> None:
        self.y = 0.0
        self._drawing = Element("g")

    def add(self, tag: str, **attributes: object) -> Element:
        written = {
            name.replace("_", "-"): f"{value:.6g}" if isinstance(value, float) else str(value)
            for name, value in attributes.items()
        }
        return SubElement(self._drawing, tag, written)

    def text(self, x: float, y: float, text: Text, size: float = 14, **more: object) -> None:
        if str(text):
            self.add("text", x=x, y=y, font_size=size, **more).text = _clean(text)

    def lines(self, x: float, y: float, lines: list[str], size: float, **more: object) -> None:
        for at, line in enumerate(lines):
            self.text(x, y + at * size * 1.25, line, size, **more)

    def paragraph(self, text: Text, size: float, **more: object) -> None:
        for line in wrapped(text, size * (1.1 if "font_weight" in more else 0.95), WIDTH):
            self.text(0, self.y + size, line, size, **more)
            self.y += size * 1.45

    def heading(self, text: Text) -> None:
        self.y += 24
        self.rule(0, self.y, WIDTH, self.y)
        self.y += 14
        self.paragraph(text, 16, font_weight=600)
        self.y += 6

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str,
        tip: Text = "",
        **more: object,
    ) -> None:
        box = self.add("rect", x=x, y=y, width=width, height=height, rx=2, fill=fill, **more)
        if tip:
            SubElement(box, "title").text = _clean(tip)

    def rule(self, x1: float, y1: float, x2: float, y2: float, opacity: float = 0.16) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke="currentColor", opacity=opacity)

    def svg(self, title: Text, description: Text, *, standalone: bool = False) -> str:
        """A standalone picture brings its own paper and ink. Otherwise it takes the page's."""
        margin = 32 if standalone else 2
        width, height = WIDTH + 2 * margin, round(self.y) + 2 * margin
        root = Element(
            "svg",
            {
                "xmlns": "http://www.w3.org/2000/svg",
                "viewBox": f"0 0 {width} {height}",
                "width": str(width),
                "height": str(height),
                "role": "img",
                "lang": current_language(),
                "font-family": _FONT,
                "fill": "currentColor",
            },
        )
        SubElement(root, "title").text = _clean(title)
        SubElement(root, "desc").text = _clean(description)
        if standalone:
            root.set("color", INK)
            SubElement(root, "rect", width=str(width), height=str(height), fill=PAPER)
        self._drawing.set("transform", f"translate({margin} {margin})")
        root.append(self._drawing)
        return tostring(root, encoding="unicode")
