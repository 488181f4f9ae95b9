"""`--output` and `--paper`: a document as HTML or PDF, by the file's extension."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, cast

from dplus.base.errors import DplusError, Problem
from dplus.base.files import write_bytes
from dplus.base.i18n import _
from dplus.base.names import suggestion
from dplus.cli.command import Reply, UsageError
from dplus.cli.outputs import Force, may_replace
from dplus.cli.parameters import Option
from dplus.cli.terminal import say
from dplus.publish.paper.fitting import PAPERS
from dplus.publish.paper.model import Document, Paper

_FORMATS = {".html": "html", ".htm": "html", ".pdf": "pdf"}


@dataclass(frozen=True)
class Printing:
    """What cannot be printed is refused here, before any long work."""

    output: Annotated[Path, Option("--output", _("The file to write: .html or .pdf."), "FILE")]
    size: Annotated[
        str, Option("--paper", _("The size of the paper. By default, A4."), "a4|letter")
    ] = "a4"
    force: Force = False

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            remedy = suggestion(self.size, PAPERS)
            raise UsageError(
                _("There is no paper “{size}”. {remedy}", size=self.size, remedy=remedy)
            )
        if self.output.suffix.lower() not in _FORMATS:
            raise DplusError(
                _(
                    "Cannot tell what to write in {file}. End it with .html or .pdf.",
                    file=str(self.output),
                )
            )
        may_replace(self.output, self.force, derived=True)

    @property
    def paper(self) -> Paper:
        return cast(Paper, self.size.lower())

    def write(self, document: Document, warnings: Sequence[Problem] = ()) -> Reply:
        from dplus.publish.paper import rendering

        file, format = str(self.output), _FORMATS[self.output.suffix.lower()]
        if format == "html":
            write_bytes(self.output, f"{rendering.to_html(document)}\n".encode())
        else:
            write_bytes(self.output, rendering.to_pdf(document))
            warnings = [*warnings, *rendering.font_problems(document)]
        return Reply(
            {"output": file, "format": format},
            lambda console: say(console, _("Wrote {file}.", file=file)),
            warnings=warnings,
        )
