from dplus.cli.registry import commands
from dplus.packs.schema.sections import BUILT_IN
from dplus.rules.hooks import HOOKS
from tools import cookbook, reference


def test_the_pages_match_the_code():
    pages = reference.pages()
    written = {path.name: path.read_text(encoding="utf-8") for path in reference.FOLDER.iterdir()}
    stale = [name for name in pages if pages[name] != written.get(name)]
    assert stale == [], "Run: python -m tools.reference"


def test_nothing_is_left_out():
    wanted = {
        "commands.md": [f"### {words}\n" for words in commands()],
        "pack-format.md": [f"## `[{section}.ID]`" for section in BUILT_IN],
        "hooks.md": [*(f"## {hook}\n" for hook in HOOKS), "`heal(who: Fighter", "`life: int`"],
    }
    pages = reference.pages()
    assert [it for name, marks in wanted.items() for it in marks if it not in pages[name]] == []


def test_the_cookbook_matches_its_pack():
    written = cookbook.PAGE.read_text(encoding="utf-8")
    assert written == reference.cookbook_page(), "Run: python -m tools.reference"
    assert written.count("```toml") == len(list(cookbook.PACK.glob("tests/*.toml")))
