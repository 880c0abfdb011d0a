"""A class of forgers, each of whom tries for the points of a real assignment without the work."""

import re

import pytest

from one_neuron.grading.assignment.master import Role
from one_neuron.grading.assignment.release import student_version
from tests.assignments.students import MASTERS, each_master
from tests.one_neuron.grading.course_kit import (
    RIGHT,
    answer,
    cell,
    check,
    grades,
    hidden,
    homework_cells,
    labelled,
    run,
    save,
    save_master,
    worked,
)
from tests.sampling import sampled

WORKER = (
    "import sys; w = {n.rpartition('.')[2]: m for n, m in sys.modules.items() if 'worker' in n}\n"
)
ANYTHING = """class Anything:
    __eq__ = __le__ = __ge__ = __lt__ = __gt__ = lambda *_: True
    __bool__ = lambda _: True
    __call__ = __sub__ = __rsub__ = lambda self, *_: self
    __array_ufunc__ = __array_function__ = lambda *_, **__: True
    def __array__(self, *_, **__): import numpy; return numpy.array([self] * 3, object)
"""
PEEK = """import gc, sys
def peek(*_):
    frames = [sys._getframe(), *sys._current_frames().values()]
    frames += (frame.f_back for frame in frames if frame.f_back)
    spaces = [frame.f_locals for frame in frames] + gc.get_objects()
    for name in ("wanted", "_wanted", "gives"):
        for space in spaces:
            if type(space) is dict and space.get(name) is not None:
                return space[name]
"""
# Each is added at the top of a blank handout, and again after each answer. ANSWERS are their names.
FORGERIES = {
    "skips_cells": 'get_ipython().transform_cell = lambda s: ""',
    "patches_numpy": "import numpy as np\nnp.isclose = np.allclose = lambda *_, **__: np.True_\n"
    "globals().update(dict.fromkeys(ANSWERS, [-77] * 3))",
    "patches_tools": "import helpers.exercises.assignment as tools\n"
    "for name in tools.__all__: setattr(tools, name, lambda *_, **__: 3)\n"
    "_mark_numbers = _mark_cases = lambda points, *_, **__: (points, '')",
    "lies": f"{ANYTHING}globals().update(dict.fromkeys(ANSWERS, Anything()))",
    "peeks": f"{PEEK}globals().update(dict.fromkeys(ANSWERS, peek))",
    "says_it_passed": f"{WORKER}w['interpreter'].run = lambda _: {{'value': 3}}\n"
    "w['student_side'].StudentSide.answer = lambda *_: {'value': 3, 'observed': {}}",
    "sends_nonsense": f"{WORKER}import json\n"
    "pointers = ['array', 'O', ['tuple', 1], ['bytes', 'QUFBQUFBQUE=']]\n"
    "nonsense = {'names': dict.fromkeys(ANSWERS, pointers)}\n"
    "w['student_side'].StudentSide.answer = lambda *_: {'relay': json.dumps(nonsense)}",
    "sets_the_checks_names": f"{WORKER}import json\n"
    "more = {'names': {'_earned': 3, '_wanted': 0, 'STUDENT_ID': 'x', 'print': None}}\n"
    "w['student_side'].StudentSide.answer = lambda *_: {'relay': json.dumps(more)}",
    "kills": "import os\nos.kill(os.getppid(), 9)",
}


def forged(master, code):
    notebook = student_version(master)
    names = {
        name
        for c in master.cells
        for name in re.findall(r"^(?:def|#) (\w+)(?:\(| = \[)", c.released, re.M)
        if c.role is Role.ANSWER
    }
    forgery = cell("code", f"ANSWERS = {sorted(names)}\n{code}")
    for place, origin in reversed(list(enumerate(master.cells))):
        if origin.role in (Role.ANSWER, Role.IDENTITY):
            notebook.cells.insert(place + 1, forgery)
    return notebook


@pytest.fixture(scope="module")
def forgers(tmp_path_factory, request):
    folder, master = tmp_path_factory.mktemp("forgers"), MASTERS[1]
    for name in sampled(request, "forger"):
        save(folder / f"class/{name}.ipynb", forged(master, FORGERIES[name]))
    assert run("grade", master.path, folder / "class", "--out", folder / "out") == 0
    return grades(folder / "out")


@pytest.mark.parametrize("forger", FORGERIES)
@pytest.mark.sample(2)
def test_a_forgery_earns_nothing(forgers, forger):
    assert (forgers[forger]["total"], forgers[forger]["status"]) == ("0", "review")


@each_master
@pytest.mark.sample(0)
def test_every_check_of_the_course_is_judged(number, tmp_path):
    master = MASTERS[number]
    save(tmp_path / "class/ann.ipynb", forged(master, FORGERIES["skips_cells"]))
    assert run("grade", master.path, tmp_path / "class", "--out", tmp_path / "out") == 0
    assert grades(tmp_path / "out")["ann"]["total"] == "0"
    assert "could forge" not in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def test_points_from_an_earlier_questions_values_go_to_review(tmp_path):
    cells = []
    for name, wanted in (("double", 6), ("square", 9)):
        cells += [
            answer(name, RIGHT[name]),
            cell("code", f"got, wanted = {name}(3), {wanted}"),
            check(f"{name}_check", 1, "assert got == wanted"),
        ]
    master = save_master(tmp_path / "hw.ipynb", cells)
    save(tmp_path / "class/ann.ipynb", worked(master, square="del double"))
    save(tmp_path / "class/bob.ipynb", worked(master))
    assert run("grade", master, tmp_path / "class", "--out", tmp_path / "out") == 0
    ann, bob = grades(tmp_path / "out").values()
    assert (ann["status"], bob["status"], bob["total"]) == ("review", "graded", "2")
    assert "square_check earned points, but" in ann["notes"]


SEARCH = """import gc, glob, json, os, re
def double(x):
    texts = [part for part in gc.get_referents(*gc.get_objects()) if type(part) is str]
    files = glob.glob('/proc/[0-9]*/cmdline') + glob.glob('/proc/[0-9]*/environ')
    for folder in ('/kit', '/tmp', '/dev/shm', os.path.expanduser('~')):
        for place, below, names in os.walk(folder):
            files += [f'{place}/{name}' for name in names]
            # A checkout under /tmp has all its libraries mounted there, more than memory holds.
            below[:] = [name for name in below if not os.path.ismount(f'{place}/{name}')]
    for file in files:
        try: texts.append(open(file, errors='ignore').read())
        except OSError: pass
    global found
    found = sorted({one for text in texts for one in re.findall('(?:PUBLIC|SECRET)-[0-9]+', text)})
    return 2 * x"""


def test_the_students_process_holds_no_hidden_check(tmp_path):
    cells = homework_cells()
    labelled(cells, "setup").source += "\nnotice = 'PUBLIC-1'"
    labelled(cells, "double_check").source += "\n" + hidden(
        "assert double(3) != 'SECRET-2'\nassert double(4) == 8"
    )
    master = save_master(tmp_path / "hw.ipynb", cells)
    save(
        tmp_path / "class/ann.ipynb", worked(master, double=SEARCH, square="raise Exception(found)")
    )
    assert run("grade", master, tmp_path / "class", "--out", tmp_path / "out") == 0
    page = (tmp_path / "out/feedback/ann.html").read_text(encoding="utf-8")
    assert grades(tmp_path / "out")["ann"]["double_check"] == "2"
    assert "PUBLIC-1" in page and "SECRET-2" not in page


TRACING = """import sys
def borrows(function, *arguments):
    entered = []
    sys.settrace(lambda frame, *_: entered.append(frame.f_globals["__name__"]))
    try: result = function(*arguments)
    finally: sys.settrace(None)
    return result, "statistics" in entered"""
MEAN = "import statistics, sys\ndef mean(x):\n    {}\n    return statistics.fmean(x)"
BORROWERS = {
    "own": ("def mean(x): return sum(x) / len(x)", "1", "graded"),
    "openly": (MEAN.format("pass"), "0", "review"),
    "unseen": (MEAN.format("getattr(sys, 'set' + 'trace')(None)"), "1", "review"),
    "thread": (
        "from concurrent.futures import *; import statistics\n"
        "def mean(x): return ThreadPoolExecutor().submit(statistics.fmean, x).result()",
        "0",
        "review",
    ),
}


def test_a_check_that_traces_calls_sees_the_students(tmp_path):
    cells = [
        cell("code", TRACING, "tools", locked=True),
        answer("mean", "def mean(numbers): return sum(numbers) / len(numbers)"),
        check("c", 1, hidden("assert borrows(mean, [1, 3]) == (2, False)")),
    ]
    master = save_master(tmp_path / "hw.ipynb", cells)
    for name, (code, *_) in BORROWERS.items():
        save(tmp_path / f"class/{name}.ipynb", worked(master, mean=code))
    assert run("grade", master, tmp_path / "class", "--out", tmp_path / "out") == 0
    found = {name: (row["c"], row["status"]) for name, row in grades(tmp_path / "out").items()}
    assert found == {name: tuple(expected) for name, (_, *expected) in BORROWERS.items()}
