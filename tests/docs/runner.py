"""Runs the commands of a Markdown page in a scratch folder, and checks the output that it shows.

| Fence | What happens |
|---|---|
| `console` | Each `$ ` line runs. The lines below it must be in its output, in that order. |
| `sh` | Each `dplus`, `cd` and `export` line runs. Other programs are left to the reader. |
| `toml file=PATH` | The block is written to that file. Any language will do. |
| `toml append=PATH` | The block is added to the end of that file. |
| `sh skip` | Nothing. |

A command must exit with status 0, or with N if it ends in the comment `# status N`. In the lines
shown, `...` stands for any text, and spacing does not count. A `\\` continues a command.
"""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
_OURS = ("dplus", "cd", "export")


@dataclass
class Command:
    line: int
    text: str
    shown: list[str] = field(default_factory=list)


class PageRunner:
    def __init__(self, cli, monkeypatch, folder):
        self._cli, self._monkeypatch = cli, monkeypatch
        folder.mkdir()
        monkeypatch.chdir(folder)

    def run(self, page):
        """`page` is relative to the checkout. Gives the `dplus` commands that ran."""
        ran = []
        for token in MarkdownIt().parse((ROOT / page).read_text(encoding="utf-8")):
            if token.type != "fence" or not token.info.strip():
                continue
            language, *marks = token.info.split()
            if marks:
                _obey(marks, token.content)
            elif language in ("console", "sh"):
                for command in _commands(token.content, token.map[0] + 2, language == "console"):
                    self._execute(command, f"{page}:{command.line}: {command.text}")
                    ran.append(command.text)
        return [text for text in ran if text.startswith("dplus")]

    def _execute(self, command, place):
        program, *words = shlex.split(command.text, comments=True)
        assert program in _OURS, f"{place}\nOnly {_OURS} can run."
        if program == "cd":
            self._monkeypatch.chdir(*words)
        elif program == "export":
            for word in words:
                self._monkeypatch.setenv(*word.split("=", 1))
        else:
            run = self._cli(*words)
            wanted = re.search(r"# status (\d+)$", command.text)
            assert run.status == (int(wanted[1]) if wanted else 0), f"{place}\n{run.err}{run.out}"
            _check(command.shown, run.err + run.out, place)


def _obey(marks, text):
    for mark in marks:
        verb, _equals, name = mark.partition("=")
        assert verb in ("file", "append", "skip"), f"Unknown mark on a fence: {mark}"
        if verb != "skip":
            path = Path(name)
            assert verb == "file" or path.is_file(), f"There is no {name} to append to."
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("w" if verb == "file" else "a", encoding="utf-8") as file:
                file.write(text if verb == "file" else f"\n{text}")


def _commands(text, first_line, prompted):
    commands = []
    for number, line in enumerate(text.splitlines(), first_line):
        if commands and commands[-1].text.endswith("\\"):
            commands[-1].text = commands[-1].text[:-1] + line.strip()
        elif line.strip() and (not prompted or line.startswith("$ ")):
            commands.append(Command(number, line.removeprefix("$ ").strip()))
        elif line.strip():
            assert commands, f"Line {number} shows output, but no command comes before it."
            commands[-1].shown.append(line)
    return [it for it in commands if prompted or it.text.split()[0] in _OURS]


def _check(shown, output, place):
    printed = (" ".join(line.split()) for line in output.splitlines())
    for line in shown:
        pieces = [re.escape(it.strip()) for it in " ".join(line.split()).split("...")]
        pattern = ".*".join(pieces)
        found = not any(pieces) or any(re.fullmatch(pattern, it) for it in printed)
        assert found, f"{place}\nThe page shows:\n{line}\nbut it printed:\n{output}"
