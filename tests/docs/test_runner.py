import pytest

ROLL = "```console\n$ dplus roll 2d6 --dice 3,4\n"


@pytest.fixture
def run_text(run_page, tmp_path):
    def run(text):
        (tmp_path / "page.md").write_text(text, encoding="utf-8")
        return run_page(tmp_path / "page.md")

    return run


def test_files_are_written_and_commands_run(run_text, tmp_path):
    ran = run_text(
        "```toml file=a/b.toml\nx = 1\n```\n```toml append=a/b.toml\ny = 2\n```\n"
        "```sh\npip install it\ncd a\ndplus roll \\\n  d6\ndplus roll d0 # status 1\n```\n"
        f"```sh skip\ndplus serve\n```\n{ROLL}...\n2d6  = ...\n```"
    )
    assert ran == ["dplus roll d6", "dplus roll d0 # status 1", "dplus roll 2d6 --dice 3,4"]
    assert (tmp_path / "reader/a/b.toml").read_text() == "x = 1\n\ny = 2\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{ROLL}2d6 = 8\n```",
        f"{ROLL}2d6 = 7\n2d6 = 7\n```",
        "```sh\ndplus roll d0\n```",
        "```console\n$ ls\n```",
        "```toml append=absent.toml\n```",
    ],
)
def test_a_page_that_is_wrong_fails(run_text, text):
    with pytest.raises(AssertionError):
        run_text(text)
