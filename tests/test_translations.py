import re
from collections import defaultdict

import pytest

from tools import translations

FOLDERS = translations.source_folders()


def forms(value):
    return (value or "",) if isinstance(value, str | None) else tuple(value)


def fields(text):
    return set(re.findall(r"{(\w+)", text))


@pytest.fixture(scope="module")
def catalogs():
    return {folder: translations.refreshed(folder) for folder in FOLDERS}


def test_every_message_is_translated_and_compiled(catalogs):
    missing, stale = [], []
    for folder, catalog in catalogs.items():
        missing += [message.id for message in translations.untranslated(catalog)]
        compiled = translations.catalog_path(folder).with_suffix(".mo")
        if len(catalog) and compiled.read_bytes() != translations.compiled(catalog):
            stale.append(compiled.name)
    assert (missing, stale) == ([], [])


def test_translations_keep_their_fields(catalogs):
    changed = [
        message.id
        for catalog in catalogs.values()
        for message in catalog
        if message.id and fields(forms(message.id)[-1]) != fields(forms(message.string)[-1])
    ]
    assert changed == []


def test_a_message_has_one_translation_in_all_catalogs(catalogs):
    seen = defaultdict(set)
    for catalog in catalogs.values():
        for message in catalog:
            seen[message.id].add(forms(message.string))
    assert {id: texts for id, texts in seen.items() if id and len(texts) > 1} == {}
