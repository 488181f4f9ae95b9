"""What a workload runs on: this checkout, a copy installed from a commit, or a peer."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile
from collections.abc import Iterator, Sequence
from compileall import compile_dir
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "tests" / "examples"
ENVIRONMENTS = ROOT / "benchmarks" / ".peers"
DPLUS = ("-m", "dplus")


@dataclass(frozen=True)
class Engine:
    """A Python, the folder that it finds dplus in, and the folder that it works in."""

    python: Path
    packages: Path | None = None
    folder: Path = ROOT

    @property
    def variables(self) -> dict[str, str]:
        kept = {
            key: it for key, it in os.environ.items() if not key.startswith(("DPLUS", "PYTHON"))
        }
        return kept | {
            "DPLUS_HOME": str(self.folder / "home"),
            "LANGUAGE": "en",
            "PYTHONHASHSEED": "0",
            "PYTHONIOENCODING": "utf-8",
            "PYTHONPATH": os.pathsep.join(str(it) for it in (self.packages, ROOT) if it),
        }

    def run(self, *arguments: str | Path) -> str:
        """Untimed: for what a workload needs beforehand."""
        return output_of(self.python, *arguments, cwd=self.folder, env=self.variables)

    @contextmanager
    def at_home(self) -> Iterator["Engine"]:
        """In a new folder, whose user has installed the example universe and nothing else."""
        with TemporaryDirectory() as folder:
            engine = replace(self, folder=Path(folder))
            engine.run(*DPLUS, "pack", "install", EXAMPLES / "corsairs")
            yield engine


def output_of(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def checkout() -> Engine:
    """The dplus of the Python that is running."""
    # As pip does on install.
    compile_dir(ROOT / "engine", quiet=1)
    return Engine(Path(sys.executable))


def d20() -> Engine:
    """It needs an older lark than dplus does."""
    return Engine(_environment(["d20==1.1.2"]))


def install(commit: str | None, folder: Path) -> Engine:
    """A commit, or else the working tree, as pip installs it, with its own pinned dependencies."""
    source, packages = folder / "source", folder / "packages"
    source.mkdir(parents=True)
    if commit is None:
        _copy_working_tree(source)
    else:
        output_of("git", "archive", "--output", folder / "source.zip", commit)
        with zipfile.ZipFile(folder / "source.zip") as archive:
            archive.extractall(source)
    project = tomllib.loads((source / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = (source / "constraints.txt").read_text(encoding="utf-8")
    python = _environment(project["dependencies"], pins)
    output_of(python, "-m", "pip", "install", "--no-deps", "--target", packages, source)
    engine = Engine(python, packages, folder)
    found = Path(engine.run("-c", "import dplus; print(dplus.__file__)").strip())
    if not found.resolve().is_relative_to(packages.resolve()):
        sys.exit(f"dplus was installed in {packages}, but Python imports {found}.")
    return engine


def _copy_working_tree(destination: Path) -> None:
    listed = output_of("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, destination / name)


def _environment(requirements: Sequence[str], pins: str = "") -> Path:
    """A Python with those packages and no dplus. It is kept for the next run."""
    folder = (
        ENVIRONMENTS / sha256(repr((sys.version, requirements, pins)).encode()).hexdigest()[:12]
    )
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not (folder / "ready").exists():
        venv.create(folder, clear=True, with_pip=True)
        (folder / "pins.txt").write_text(pins, encoding="utf-8")
        output_of(python, "-m", "pip", "install", "-c", folder / "pins.txt", *requirements)
        (folder / "ready").touch()
    return python
