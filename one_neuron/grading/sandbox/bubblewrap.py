"""A bubblewrap sandbox: an empty machine that holds Python and the course's code."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from one_neuron.grading.sandbox import remedies
from one_neuron.grading.sandbox.launch import (
    HOME,
    KIT,
    MEGABYTE,
    NOBODY,
    PACKAGES,
    ROOT,
    SCRATCH,
    Launch,
    Limits,
    Places,
    Process,
    Unusable,
    piped,
)
from one_neuron.grading.sandbox.unconfined import library_folders, local_paths

SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/usr/share/zoneinfo", "/etc/alternatives", "/etc/ld.so.cache"),
)
SETPRIV = shutil.which("setpriv") or "setpriv"
MOUNT_DISKS = 'while [ "$1" != -- ]; do mount -t tmpfs -o "$0" tmpfs "$1" || exit; shift; done'


@dataclass(frozen=True)
class Bubblewrap:
    """Starts sandboxes that show the folder `kit`, and never the paths in `private`."""

    program: str
    abilities: str  # what its --help says
    kit: Path
    private: list[Path]
    nested: bool
    identity = f"bubblewrap, {sys.version}"

    def start(self, launch: Launch) -> AbstractContextManager[Process]:
        places = Places(sys.executable, ROOT)
        python = launch.command(places, RLIMIT_NPROC=launch.limits.processes)
        command = [*self.command(launch.limits, launch.trusted), *python]
        return piped(command, env=launch.environment(places) | local_paths(), cwd="/")

    def command(self, limits: Limits, trusted: bool) -> list[str]:
        show_kit = ["--bind" if trusted else "--ro-bind", str(self.kit)]
        before, disks = self._disks(limits.disk_megabytes * MEGABYTE)
        inner = [
            *(*before, self.program, "--unshare-all", "--unshare-user", "--hostname", "sandbox"),
            *(["--disable-userns"] if "--disable-userns" in self.abilities else []),
            *("--uid", str(NOBODY), "--gid", str(NOBODY), "--cap-drop", "ALL"),
            *("--as-pid-1", "--die-with-parent", "--new-session", "--proc", "/proc"),
            *("--dev", "/dev", *disks, *self._inner_view, *show_kit, str(KIT)),
            # Both are in memory and have no size limit of their own.
            *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", str(HOME)),
        ]
        if os.geteuid() != 0:
            return inner
        # The process limit does not bind root, so root becomes an ordinary user first. That user
        # may not reach a Python under /root, so an outer layer lays the same files out in the open.
        as_nobody = [SETPRIV, f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", *inner]
        outer = [
            *(self.program, "--unshare-pid", "--die-with-parent", "--bind", "/proc", "/proc"),
            *("--dev", "/dev", "--dir", "/tmp", *self._outer_view),
            *("--dir", str(self.kit.parent), *show_kit, str(self.kit)),
            *("--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"),
        ]
        return [*outer, *as_nobody] if self.nested else as_nobody

    @cached_property
    def _inner_view(self) -> list[str]:
        return _view(self.private)

    @cached_property
    def _outer_view(self) -> list[str]:
        return _view([], Path(self.program), Path(SETPRIV))

    def _disks(self, size: int) -> tuple[list[str], list[str]]:
        """Scratch folders of a fixed size: a command to go before bubblewrap, and its options."""
        if "--size" in self.abilities:
            return [], [word for to in SCRATCH for word in ("--size", str(size), "--tmpfs", to)]
        # Before 0.7, as on Ubuntu 22.04, it cannot set a size, so it is handed disks ready made.
        disks = {str(point): to for point, to in zip(_mount_points(self.kit), SCRATCH, strict=True)}
        before = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
        before += [f'{MOUNT_DISKS}; shift; exec "$@"', f"size={size}", *disks, "--"]
        return before, [word for disk, to in disks.items() for word in ("--bind", disk, to)]


def connect(kit: Path, private: list[Path], limits: Limits) -> Bubblewrap:
    """Return a bubblewrap that has started Python here, or raise Unusable."""
    if sys.platform != "linux":
        raise Unusable("bubblewrap needs Linux.")
    program = shutil.which("bwrap")
    if program is None:
        raise Unusable("bubblewrap is not installed.")
    abilities = subprocess.run([program, "--help"], capture_output=True, text=True).stdout
    for point in _mount_points(kit):
        point.mkdir(exist_ok=True)
    is_root = os.geteuid() == 0
    if is_root:
        for path in (kit, *kit.rglob("*")):
            os.chown(path, NOBODY, NOBODY)
        kit.chmod(0o711)
    complaints = []
    for nested in (True, False) if is_root else (False,):
        sandbox = Bubblewrap(program, abilities, kit, private, nested)
        trial = [*sandbox.command(limits, trusted=False), sys.executable, "-c", ""]
        ended = subprocess.run(trial, capture_output=True, env=local_paths(), cwd="/")
        if ended.returncode == 0:
            return replace(sandbox)  # with a fresh view, as the results folder may be made next
        complaints.append(ended.stderr.decode(errors="replace").strip())
    raise Unusable(f"bubblewrap did not start: {complaints[0]}", remedies.for_bubblewrap())


def _mount_points(kit: Path) -> list[Path]:
    return [kit / f"disk{number}" for number in range(len(SCRATCH))]


def _view(private: list[Path], *programs: Path) -> list[str]:
    """Mount what Python needs, and cover any private path that happens to lie inside it."""
    shown = {path for path in (*_needed(), *programs) if path.exists()}
    secrets = [secret.resolve() for secret in private if secret.exists()]
    covered = {
        folder / secret.relative_to(real)
        for folder, real in zip(shown, map(Path.resolve, shown), strict=True)
        for secret in secrets
        if real in secret.parents
    }
    # In a writable folder, code could move the way to a library aside, and put its own there.
    ways = {up for path in shown for up in path.parents if str(up.parent) in SCRATCH} - shown
    arguments = [word for way in ways for word in ("--tmpfs", str(way))]
    covers = [word for way in ways for word in ("--remount-ro", str(way))]
    mounted: dict[Path, bool] = {}
    for path in sorted(shown | covered):
        is_visible = next((mounted[above] for above in path.parents if above in mounted), False)
        if is_visible == (path in shown):
            continue
        mounted[path] = path in shown
        if path in shown:
            arguments += ["--dir", str(path.parent), "--ro-bind", str(path), str(path)]
        elif path.is_dir():
            arguments += ["--tmpfs", str(path)]
            covers += ["--remount-ro", str(path)]
        else:
            arguments += ["--ro-bind", os.devnull, str(path)]
    return arguments + covers


def _needed() -> Iterator[Path]:
    """The paths that Python needs. A whole prefix may be a project's folder, so is not shown."""
    yield from map(Path, SYSTEM)
    yield from PACKAGES
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), Path(sys.base_exec_prefix)}
    program = Path(sys.executable)
    while program.is_symlink():
        program = Path(os.path.normpath(program.parent / program.readlink()))
        prefixes.add(program.parent.parent)
    for prefix in prefixes | {prefix.resolve() for prefix in prefixes}:
        yield from (prefix / part for part in ("bin", "lib", "lib64", "pyvenv.cfg"))
    yield from map(Path, library_folders())
