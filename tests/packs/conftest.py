import pytest

from dplus.base.errors import DplusError
from dplus.packs.checking import check_pack
from dplus.packs.content import Setting
from dplus.packs.library.library import Library
from dplus.packs.loading import load_content
from dplus.packs.sources.folders import read_folder


class Shelf:
    """Packs written by a test, beside the example universe. A pack's body starts on line 6."""

    def __init__(self, write_pack, examples):
        self._write = write_pack
        self.folders = {"corsairs": examples / "corsairs"}

    def add(self, id, body="", **more):
        self.folders[id] = self._write(id, body, **more)
        return self.folders[id]

    def library(self):
        return Library(self.folders.values())

    def load(self, universe, ruleset=None, house_rules=(), **options):
        return load_content(Setting(universe, ruleset, house_rules, options), self.library())

    def refusal(self, *arguments, **options):
        with pytest.raises(DplusError) as caught:
            self.load(*arguments, **options)
        return str(caught.value)

    def check(self, body="", **more):
        """The problems of a pack named mine."""
        library = self.library()
        return check_pack(read_folder(self._write("mine", body, **more)), library).problems

    def only_problem(self, body="", **more):
        problems = self.check(body, **more)
        assert len(problems) == 1, list(map(str, problems))
        return problems[0]


@pytest.fixture
def shelf(write_pack, examples):
    return Shelf(write_pack, examples)
