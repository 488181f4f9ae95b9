"""Packs that pip installed, found without importing any of their code."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import _
from dplus.packs.sources.folders import read_folder
from dplus.packs.sources.header import MANIFEST, declared_id
from dplus.packs.sources.source import PackSource

GROUP = "dplus"


def python_packs() -> tuple[dict[str, PackSource], list[Problem]]:
    """By id, with a warning for each entry point that leads to no pack."""
    packs: dict[str, PackSource] = {}
    problems = []
    for distribution in _declaring_distributions():
        from importlib.metadata import Distribution

        try:
            points = list(Distribution.at(distribution).entry_points.select(group=GROUP))
        except (ValueError, TypeError):
            problems.append(_broken(distribution.name))
            continue
        for point in points:
            try:
                source = _pack_in(point.value.partition(":")[0].strip())
            except (DplusError, ImportError, ValueError, OSError):
                source = None
            if source is None:
                problems.append(_broken(f"{point.name} = {point.value}"))
            else:
                packs.setdefault(declared_id(source) or point.name, source)
    return packs, problems


def _declaring_distributions() -> list[Path]:
    """A glance at each file costs far less than importing importlib.metadata."""
    found = []
    for root in dict.fromkeys(sys.path):
        names: list[str] = []
        with suppress(OSError):
            names = os.listdir(root or ".")  # noqa: PTH208
        for name in sorted(name for name in names if name.endswith((".dist-info", ".egg-info"))):
            with suppress(OSError), open(f"{root or '.'}/{name}/entry_points.txt", "rb") as file:  # noqa: PTH123
                if f"[{GROUP}]".encode() in file.read():
                    found.append(Path(root, name))
    return found


def _pack_in(module: str) -> PackSource | None:
    """The entry point names the package that holds pack.toml, or a module in that package."""
    from importlib.util import find_spec

    # Asking for a dotted name would import the packages above it.
    top, *inner = module.split(".")
    spec = find_spec(top)
    for root in (spec.submodule_search_locations or ()) if spec else ():
        for folder in (Path(root, *inner), Path(root, *inner[:-1])):
            if (folder / MANIFEST).is_file():
                return read_folder(folder, "python")
    return None


def _broken(name: str) -> Problem:
    message = _(
        "The entry point “{name}” leads to no readable pack. Reinstall or uninstall its package.",
        name=name,
    )
    return Problem(message, "warning")
