import re

import pytest

from tools import translations


@pytest.fixture(scope="module")
def catalog():
    return translations.refreshed()


def fields(forms):
    last = forms if isinstance(forms, str) else forms[-1]
    return set(re.findall(r"{(\w+)", last))


def test_every_message_is_translated(catalog):
    assert [message.id for message in translations.untranslated(catalog)] == []


def test_the_compiled_catalog_is_current(catalog):
    is_current = translations.CATALOG.with_suffix(".mo").read_bytes() == translations.compiled(
        catalog
    )
    assert is_current, "Run: make translations"


def test_translations_keep_their_fields(catalog):
    translated = (message for message in catalog if message.id and message.string)
    assert [it.id for it in translated if fields(it.id) != fields(it.string)] == []
