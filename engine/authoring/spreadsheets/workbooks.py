"""The sheets of an xlsx file, as text."""

import re
import warnings
from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZipFile

from dplus.authoring.spreadsheets.csv_files import Grid
from dplus.base import limits
from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.base.text import normalized

MOST_ROWS = 100_000
# Empty rows included: as many as a spreadsheet can have.
MOST_LINES = 2**20
MOST_COLUMNS = 200
MOST_CELLS = 2_000_000
# What stands in for a cell that has no text. Excel writes its own errors in the same style.
DATE, UNCOMPUTED = "#DATE!", "#FORMULA!"
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+[0-9]+:[A-Z]+[0-9]+)["']""")


class Page(NamedTuple):
    """`merged` holds the rows and the columns of each merged cell, counted from 0."""

    grid: Grid
    merged: Sequence[tuple[range, range]] = ()


def read_workbook(data: bytes, file: str) -> dict[str, Page]:
    """Each visible sheet by name. A formula gives the value that was saved with it."""
    from openpyxl import load_workbook

    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(entry.file_size for entry in archive.infolist()) > limits.PACK_BYTES:
                raise too_large(file)
            # openpyxl warns of each style that it does not know.
            warnings.simplefilter("ignore")
            values, formulas = (
                load_workbook(BytesIO(data), read_only=True, data_only=it) for it in (True, False)
            )
            visible = [it.title for it in values.worksheets if it.sheet_state == "visible"]
            return {
                name: Page(
                    _grid(values[name], formulas[name], file), _merged(values[name], archive)
                )
                for name in visible
            }
    except DplusError:
        raise
    except Exception as error:  # A damaged file makes openpyxl raise nearly anything.
        raise DplusError(
            _("{file} is damaged, or is no xlsx file. Save it again as xlsx or CSV.", file=file)
        ) from error


def too_large(file: str) -> DplusError:
    return DplusError(
        _(
            "{file} is past the limit for a spreadsheet: {rows} rows, {columns} columns, "
            "{cells} cells, {size} MB unpacked. Split it.",
            file=file,
            rows=MOST_ROWS,
            columns=MOST_COLUMNS,
            cells=MOST_CELLS,
            size=limits.PACK_BYTES // 2**20,
        )
    )


def _grid(values: Any, formulas: Any, file: str) -> Grid:
    for sheet in (values, formulas):
        # Some programs write a wrong size, and openpyxl would stop at it.
        sheet.reset_dimensions()
    grid: Grid = []
    cells = 0
    for row, written in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        texts = [_text(cell, it.value) for cell, it in zip(row, written, strict=True)]
        cells += len(texts)
        if cells > MOST_CELLS or len(grid) > MOST_LINES:
            raise too_large(file)
        grid.append(texts)
    return grid


def _merged(sheet: Any, archive: ZipFile) -> list[tuple[range, range]]:
    """openpyxl only gives them by loading every cell that they cover."""
    from openpyxl.utils import range_boundaries

    places = _MERGE.findall(archive.read(sheet._worksheet_path))
    corners: Any = (range_boundaries(it.decode()) for it in places)
    return [(range(top - 1, end), range(left - 1, right)) for left, top, right, end in corners]


def _text(cell: Any, written: object) -> str:
    value = cell.value
    if value is None:
        # A formula that gave "" is saved as a string, and one never computed as nothing.
        return UNCOMPUTED if written is not None and cell.data_type == "n" else ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(int(value) if float(value).is_integer() else value)
    if not isinstance(value, str):
        return DATE
    return normalized(value.replace("_x000D_", "").replace("\r\n", "\n"))
