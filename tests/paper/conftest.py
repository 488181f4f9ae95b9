from html.parser import HTMLParser
from io import BytesIO

import pytest
from pypdf import PdfReader

from dplus.publish.paper.rendering import to_html, to_pdf


def squeezed(text):
    return "".join(text.casefold().split()).replace("\N{ZERO WIDTH SPACE}", "").replace("\xad", "")


class Page(HTMLParser):
    """What a browser would show, and the tags that it would meet."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.words = [], [], []
        self.feed(html)
        self.text = " ".join(" ".join(self.words).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        if self.lasttag != "style":
            self.words.append(data)


class Pdf:
    """Line breaks and small capitals are lost in its text, so `in` ignores spaces and case."""

    def __init__(self, data):
        self.pages = PdfReader(BytesIO(data)).pages
        self.texts = [page.extract_text() for page in self.pages]
        self._letters = squeezed("".join(self.texts))

    def __contains__(self, words):
        return squeezed(words) in self._letters


@pytest.fixture
def html():
    return lambda document: Page(document if isinstance(document, str) else to_html(document))


@pytest.fixture
def pdf():
    return lambda document: Pdf(document if isinstance(document, bytes) else to_pdf(document))
