"""Where a notebook runs, and within which limits."""

import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import astuple, dataclass, field
from functools import cached_property
from pathlib import Path

import psutil

from one_neuron.errors import CourseworkError
from one_neuron.files import digest, file_digest
from one_neuron.grading.sandbox import bubblewrap, containers, remedies
from one_neuron.grading.sandbox.launch import (
    MEGABYTE,
    PACKAGES,
    ROOT,
    Backend,
    Launch,
    Limits,
    Process,
    Unusable,
)
from one_neuron.grading.sandbox.unconfined import Unconfined

__all__ = ["MEGABYTE", "Limits", "NoSandbox", "Sandbox", "copy_included", "prepare"]

KINDS = ("bubblewrap", "podman", "docker")  # the quickest first
CHOICE = "ONE_NEURON_SANDBOX"


class NoSandbox(CourseworkError):
    def __init__(self, failures: list[Unusable]) -> None:
        remedy = next((failure.remedy for failure in failures if failure.remedy), "")
        super().__init__(
            "\n  ".join(["Nothing was run, because no sandbox is available:", *map(str, failures)])
            + f"\n\n{remedy or remedies.what_to_install()}\n\n"
            "As a last resort, --no-sandbox runs students' code with your own rights: it can then "
            "read, change and send your files, the master among them. "
            "See docs/reference/sandbox.md."
        )


@dataclass
class Sandbox:
    """Starts notebooks' processes. `kit` holds the included files and the master's caches."""

    limits: Limits
    kit: Path
    private: list[Path]
    backend: Backend
    cleanup: ExitStack
    cancelled: threading.Event = field(default_factory=threading.Event)

    @property
    def isolated(self) -> bool:
        return not isinstance(self.backend, Unconfined)

    @property
    def default_jobs(self) -> int:
        """How many notebooks to run at once: one for each core, as far as memory allows."""
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        room = psutil.virtual_memory().available // (self.limits.megabytes * MEGABYTE)
        return max(1, min(cores, int(room)))

    def isolate(self, sources: Sequence[str] = ()) -> None:
        """Take the first kind of sandbox that works here, or raise NoSandbox.

        `sources` is the master's code. A container gets the libraries that it imports.
        """
        failures = []
        for kind in _kinds_to_try():
            try:
                self.backend = self._connect(kind, sources)
                return
            except Unusable as failure:
                failures.append(failure)
        raise NoSandbox(failures)

    def _connect(self, kind: str, sources: Sequence[str]) -> Backend:
        if kind == "bubblewrap":
            return bubblewrap.connect(self.kit, self.private, self.limits)
        return containers.connect(kind, self.kit, sources, self.limits, self.cleanup)

    def start(self, *, trusted: bool = False) -> AbstractContextManager[Process]:
        """Start a supervisor in a new sandbox, which ends with the context.

        A `trusted` run, the master's, fills caches for the others.
        """
        return self.backend.start(Launch(self.limits, trusted, self.isolated))

    @cached_property
    def fingerprint(self) -> str:
        """A digest of everything, other than the cells, that decides how a run ends."""
        contents = [sorted(_file_digests(folder)) for folder in (self.kit / "files", *PACKAGES)]
        return digest(contents, astuple(self.limits), self.backend.identity)


def _file_digests(folder: Path, below: str = "") -> Iterator[tuple[str, str]]:
    for entry in os.scandir(folder / below):
        if entry.is_file():
            yield below + entry.name, file_digest(Path(entry).read_bytes())
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _file_digests(folder, f"{below}{entry.name}/")


def _kinds_to_try() -> list[str]:
    if not (chosen := os.environ.get(CHOICE, "").lower()):
        return [kind for kind in KINDS if kind != "bubblewrap" or sys.platform == "linux"]
    if chosen not in KINDS:
        raise CourseworkError(f"{CHOICE} is {chosen!r}. It can be {' or '.join(KINDS)}.")
    return [chosen]


@contextmanager
def prepare(limits: Limits, include: list[Path], private: list[Path]) -> Iterator[Sandbox]:
    """A Sandbox whose notebooks find `include` in their working folder. Call `isolate` next."""
    with tempfile.TemporaryDirectory(prefix="one-neuron-") as folder, ExitStack() as cleanup:
        kit = Path(folder).resolve()
        (kit / "cache").mkdir()
        (kit / "files").mkdir()
        copy_included(include, kit / "files", private)
        size = sum(path.stat().st_size for path in kit.rglob("*"))
        if size > limits.disk_megabytes * MEGABYTE / 2:
            raise CourseworkError(f"--include takes up to {limits.disk_megabytes // 2} MB.")
        checkout = [ROOT] if (ROOT / "pyproject.toml").exists() else []
        beside = [path.resolve().parent for path in private if path.is_file()]
        hidden = [*private, *beside, *checkout, Path.home()]
        yield Sandbox(limits, kit, hidden, Unconfined(kit), cleanup)


def copy_included(include: list[Path], folder: Path, private: list[Path]) -> None:
    for path in map(Path.resolve, include):
        for secret in private:
            if secret.resolve().is_relative_to(path):
                raise CourseworkError(f"--include {path} would show {secret} to students.")
        if path.is_dir():
            ignore = shutil.ignore_patterns(".*")  # checkpoints may hold copies of a master
            shutil.copytree(path, folder / path.name, ignore=ignore, dirs_exist_ok=True)
        else:
            shutil.copyfile(path, folder / path.name)
