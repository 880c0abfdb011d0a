import shutil
import threading
from dataclasses import replace

import pytest

from one_neuron.grading.judge import proof
from one_neuron.grading.judge.runner import Runner
from one_neuron.grading.sandbox.setup import Sandbox
from tests.one_neuron.grading.course_kit import Course, run, save, save_master, worked

collect_ignore = ["stored"]  # its notebooks are data, and not for nbval to run

RUNNER_FOR, PLANS, BACKENDS = proof.runner_for, {}, {}


def runner_from_known_plan(master, sandbox):
    """Run each master's code once a session."""
    code = tuple((cell.cell.source, cell.points) if cell.runs else None for cell in master.cells)
    if code not in PLANS:
        PLANS[code] = RUNNER_FOR(master, sandbox).plan
    return Runner(replace(PLANS[code], master=master), sandbox)


def isolate_when_first_needed(monkeypatch):
    """Trying a sandbox takes longer than grading unchanged files, which start none."""
    isolate, start, lock = Sandbox.isolate, Sandbox.start, threading.Lock()

    def promise(box, sources=()):
        if tuple(sources) in BACKENDS:
            box.backend, box.put_off = BACKENDS[tuple(sources)], [sources]
        else:
            isolate(box, sources)
            BACKENDS[tuple(sources)] = box.backend

    def keep_promise_and_start(box, **options):
        with lock:
            for sources in vars(box).pop("put_off", []):
                isolate(box, sources)
        return start(box, **options)

    monkeypatch.setattr(Sandbox, "isolate", promise)
    monkeypatch.setattr(Sandbox, "start", keep_promise_and_start)


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    master = save_master(folder / "hw.ipynb")
    save(folder / "class/ann_1_11_hw.ipynb", worked(master, "a1"))
    save(folder / "class/zoë_LATE_2_12_hw.ipynb", worked(master, "z2", double=None, why="“η”;\n,"))
    assert run("grade", master, folder / "class", "--out", folder / "out") == 0
    return folder


@pytest.fixture
def course(graded_once, tmp_path, monkeypatch):
    """Two Canvas students whose checks earned 6 and 4. Grading them again starts no Python."""
    monkeypatch.setattr(proof, "runner_for", runner_from_known_plan)
    isolate_when_first_needed(monkeypatch)
    return Course(shutil.copytree(graded_once, tmp_path / "course"))
