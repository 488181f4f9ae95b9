import gettext
import json
import re
import sqlite3
import subprocess
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from tools import translations

RELEASES = ["b05c90a"]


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


def without_french(messages):
    """Of these pairs of a template and its plural, those that the compiled catalog lacks."""

    class Missing(gettext.NullTranslations):
        def gettext(self, *_forms):
            return None

        ngettext = gettext

    with translations.CATALOG.with_suffix(".mo").open("rb") as file:
        french = gettext.GNUTranslations(file)
    french.add_fallback(Missing())
    return [
        one
        for one, many in messages
        if not (french.ngettext(one, many, 2) if many else french.gettext(one))
    ]


@pytest.mark.parametrize("release", RELEASES)
def test_what_a_release_could_store_keeps_its_french(release):
    try:
        released = translations.catalog_at(release)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("This checkout lacks the release's commit.")
    stored = [it.id if it.pluralizable else (it.id, None) for it in translations.storable(released)]
    assert len(stored) > 700
    lost = without_french(stored)
    assert lost == [], f"Run: python -m tools.translations --released {' '.join(RELEASES)}"


def test_the_frozen_journal_keeps_its_french():
    said = []

    def note(stored):
        if "say" in stored and "in" not in stored:
            said.append((stored["say"], stored.get("plural")))
        return stored

    saga = Path(__file__).parent / "frozen" / "format-1" / "saga.dplus"
    with closing(sqlite3.connect(f"{saga.as_uri()}?immutable=1", uri=True)) as database:
        for (record,) in database.execute("SELECT record FROM events"):
            json.loads(zlib.decompress(record), object_hook=note)
    assert said
    assert without_french(said) == []


@pytest.fixture
def refresh(tmp_path, monkeypatch):
    """Run the tool on a source of these messages, by file."""
    monkeypatch.setattr(translations, "CATALOG", tmp_path / "dplus.po")
    monkeypatch.setattr("sys.argv", ["translations"])
    translations.CATALOG.write_text(
        translations.HEADER
        + '#: engine/rules/a.py\nmsgid "Hit."\nmsgstr "Touché."\n\n'
        + '#: engine/rules/a.py\nmsgid "A die"\nmsgid_plural "Dice"\n'
        + 'msgstr[0] "Un dé"\nmsgstr[1] "Des dés"\n\n'
        + '#: engine/rules/a.py\nmsgid "A draft."\nmsgstr ""\n\n'
        + '#: engine/cli/a.py\nmsgid "Saved."\nmsgstr "Enregistré."\n',
        encoding="utf-8",
    )

    def run(*found):
        monkeypatch.setattr(translations, "source_messages", lambda: found)
        return translations.main()

    return run


def test_a_message_that_left_the_source_is_kept_if_a_journal_may_hold_it(refresh):
    assert (refresh(), refresh()) == (0, 0)
    asked = [("Hit.", None), ("A die", "Dice"), ("A draft.", None), ("Saved.", None)]
    assert without_french(asked) == ["A draft.", "Saved."]


def test_so_is_one_that_left_by_way_of_a_front_end(refresh):
    refresh(("engine/web/a.py", "Hit."))
    refresh()
    assert without_french([("Hit.", None)]) == []


def test_so_is_one_that_lost_its_plural(refresh):
    refresh(("engine/rules/a.py", "A die"))
    assert without_french([("A die", "Dice")]) == []
