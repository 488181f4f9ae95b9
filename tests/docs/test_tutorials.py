import zipfile
from pathlib import Path


def test_the_author_ends_with_a_translated_zip_and_a_booklet(run_page):
    assert len(run_page("docs/author-tutorial.md")) > 12
    assert "Harpon" in zipfile.ZipFile("isles.zip").read("locale/fr.toml").decode()
    assert "Harpoon" in Path("isles.html").read_text(encoding="utf-8")


def test_the_plugin_writer_ends_with_an_installed_rule(run_page, cli):
    assert len(run_page("docs/plugin-tutorial.md")) > 10
    assert "cornered/plugin.py" in cli("plugin", "hooks", "--house-rule", "cornered").out


def test_the_page_on_editors_runs_as_written(run_page):
    assert len(run_page("docs/editors.md")) == 4
