"""Each kind of sandbox keeps the same promises, tried on files and a listener of the test's own."""

import os
import shutil
import socket
from contextlib import contextmanager
from dataclasses import replace

import pytest

from one_neuron.grading.sandbox.setup import CHOICE, Limits, prepare
from tests.one_neuron.grading.course_kit import save
from tests.one_neuron.grading.sandbox.kinds import ENGINE, SMALL, needs_bubblewrap, outcomes

# As Ubuntu 22.04's version 0.6.1, which lacks two options.
OLD_BUBBLEWRAP = """#!/bin/sh
case " $* " in
  " --help ") {real} --help | grep -v -e --size -e --disable-userns; exit ;;
  *" --size "* | *" --disable-userns "*) echo "bwrap: Unknown option" >&2; exit 1 ;;
esac
exec {real} "$@"
"""


@contextmanager
def sandbox(kind, include=(), private=()):
    with prepare(SMALL, list(include), list(private)) as box:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv(CHOICE, kind)
            box.isolate()
        yield box


@pytest.fixture(
    scope="module",
    params=[
        pytest.param("bubblewrap", marks=needs_bubblewrap),
        pytest.param("bubblewrap 0.6", marks=needs_bubblewrap),
        ENGINE,
    ],
)
def box(request, tmp_path_factory):
    if request.param == ENGINE:
        request.getfixturevalue("image")
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "data").mkdir()
    (folder / "data" / "rows.csv").write_text("1,2")
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "bubblewrap 0.6":
            (folder / "bwrap").write_text(OLD_BUBBLEWRAP.format(real=shutil.which("bwrap")))
            (folder / "bwrap").chmod(0o755)
            patch.setenv("PATH", str(folder), prepend=os.pathsep)
        with sandbox(request.param.split()[0], [folder / "data"]) as box:
            patch.undo()
            yield box


def reach_out(box, folder, monkeypatch):
    """Which of four attempts worked, and the environment that the notebook saw."""
    for name in ("TEACHERS_TOKEN", "ftp_proxy"):  # Podman hands proxies on unless stopped
        monkeypatch.setenv(name, "secret")
    (folder / "notes.txt").write_text("secret")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        *attempts, environment = outcomes(
            box,
            f"open({str(folder / 'notes.txt')!r}).read()",
            f"open({str(folder / 'new.txt')!r}, 'w').close()",
            f"open({__file__!r}).read()",
            f"import socket; socket.create_connection({listener.getsockname()}, 2).close()",
            f"import psutil; psutil.Process({os.getpid()})",
            "import os; print(os.environ)",
        )
    assert "HOME" in environment.printed and "secret" not in environment.printed
    return [not attempt.failed for attempt in attempts] + [(folder / "new.txt").exists()]


def test_files_network_and_processes_are_out_of_reach(box, tmp_path, monkeypatch):
    assert reach_out(box, tmp_path, monkeypatch) == [False] * 6


def test_with_no_sandbox_they_are_not(tmp_path, monkeypatch):
    with prepare(SMALL, [], []) as box:
        assert reach_out(box, tmp_path, monkeypatch) == [True] * 6


def test_both_packages_are_shown_and_nothing_but_scratch_is_writable(box):
    beside, writable, user = outcomes(
        box,
        "import helpers, one_neuron, os\n"
        "(root,) = {os.path.dirname(package.__path__[0]) for package in (helpers, one_neuron)}\n"
        "print(*(name for name in os.listdir(root) if 'venv' not in name))",
        "folders = [line.split()[1] for line in open('/proc/self/mounts')]\n"
        "folders += [*helpers.__path__, *one_neuron.__path__]\n"
        "print(*sorted({folder for folder in folders if os.system(f'touch {folder}/new') == 0}))",
        "os.getuid()",
    )
    assert sorted(beside.printed.split()) == ["helpers", "lessontools", "one_neuron"]
    assert writable.printed.split() == ["/dev/shm", "/home/student", "/tmp"]
    assert user.value > 0


def test_each_run_has_the_included_files_and_only_the_masters_caches(box):
    cache = "import os; cache = os.path.dirname(os.environ['NUMBA_CACHE_DIR'])"
    outcomes(box, cache, "open(f'{cache}/master', 'w').close()", trusted=True)
    spoil = "for name in ('data/rows.csv', f'{cache}/master', f'{cache}/student', '/tmp/student'):"
    look = "print(open('data/rows.csv').read(), open(f'{cache}/master').read(), '/')"
    left = "sum(map(os.path.exists, [f'{cache}/student', '/tmp/student']))"
    *_, spoiled = outcomes(box, cache, f"{spoil} open(name, 'w').write('spoiled')", left)
    _, seen, found = outcomes(box, cache, look, left)
    assert (spoiled.value, found.value, seen.printed.split()) == (2, 0, ["1,2", "/"])


HOGS = {
    "one large block": ("memory", "kept = bytearray(600 * 2**20)"),
    "memory shared among processes": (
        "memory",
        "import os, time\nfor _ in range(4):\n    if os.fork() == 0:\n"
        "        kept = b'x' * 150 * 2**20\n        break\ntime.sleep(15)",
    ),
    "processes": (
        "processes",
        "import subprocess\nfor _ in range(40): subprocess.Popen(['sleep', '9'])",
    ),
    # Only the kernel's own limit counts threads, so this shows that it binds, for root too.
    "threads": (
        "processes",
        "import threading, time\nthreading.stack_size(2**16)\n"
        "for _ in range(40): threading.Thread(target=time.sleep, args=[9]).start()",
    ),
    **{
        f"files in {folder}": (
            "disk",
            f"for n in range(9): open(f'{folder}/{{n}}', 'wb').write(bytes(2**20))",
        )
        for folder in (".", "/tmp", "/dev/shm")
    },
}


@pytest.mark.parametrize("hog", HOGS)
def test_a_hog_is_stopped_and_the_next_cell_has_all_it_needs(box, hog):
    cause, source = HOGS[hog]
    needs = (
        "import os\nfor folder in ('.', '/tmp', '/dev/shm'):\n"
        "    open(f'{folder}/a', 'wb').write(bytes(2**20))\nos.system('true') + before"
    )
    _, stopped, after = outcomes(box, "before = 7", source, needs)
    assert (stopped.stopped, after.value) == (cause, 7)


def test_an_endless_loop_is_stopped(box):
    (loop,) = outcomes(replace(box, limits=replace(SMALL, seconds=0.1)), "while True: pass")
    assert loop.stopped == "time"


def test_memory_that_no_limit_would_count_cannot_be_had(box):
    anonymous_file, namespace, output = outcomes(
        box,
        "import ctypes, os; ctypes.CDLL(None).memfd_create(b'hoard', 0)",
        "import ctypes; ctypes.CDLL(None).unshare(0x10000000)  # CLONE_NEWUSER, to mount a tmpfs",
        "for _ in range(2000): print('x' * 10000); os.write(1, bytes(10000))",
    )
    assert anonymous_file.value == -1
    assert namespace.value == -1
    assert not output.failed and len(output.printed) == 4000


@pytest.mark.sample(0)
def test_the_scientific_libraries_work_within_the_default_limits(box):
    ended = outcomes(
        replace(box, limits=Limits(60, 2048)),
        "%matplotlib inline\nimport helpers, ipywidgets, pandas, matplotlib.pyplot as plt",
        "ipywidgets.interact(lambda x: x, x=3); plt.plot(pandas.Series([1, 2]));",
        "import asyncio; await asyncio.sleep(0)",
        "import inspect\ndef f(x): return x + 1\nassert 'x + 1' in inspect.getsource(f)",
        "import numba; numba.njit(f)(1)",
    )
    assert [outcome.message for outcome in ended if outcome.failed] == []
    assert len(ended[1].pictures) == 1 and ended[-1].value == 2


@needs_bubblewrap
def test_a_library_folder_shows_nothing_private_and_cannot_be_moved(tmp_path, monkeypatch):
    library = tmp_path / "site-packages"
    for name in ("module.py", "master.ipynb", "class/ann.ipynb", "course/other_master.ipynb"):
        save(library / name, "secret")
    save(library / "course/master.ipynb", "secret")
    monkeypatch.syspath_prepend(library)
    private = [library / "master.ipynb", library / "class", library / "course/master.ipynb"]
    with sandbox("bubblewrap", private=private) as box:
        seen, moved = outcomes(
            box,
            f"from pathlib import Path\nfiles = Path({str(library)!r}).rglob('*')\n"
            "print(*(file.name for file in files if file.is_file() and file.read_text()))",
            f"Path({str(tmp_path)!r}).rename({f'{tmp_path}-aside'!r})",
        )
    assert (seen.printed.split(), moved.error) == (["module.py"], "OSError")
