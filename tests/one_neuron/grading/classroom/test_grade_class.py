"""One messy class, graded once in the sandbox, and what each student should get."""

import html
import json
import os
import signal
import subprocess
import sys
import time
import zipfile

import psutil
import pytest

from tests.one_neuron.grading.course_kit import (
    RIGHT,
    cell,
    check,
    grades,
    homework_cells,
    read_rows,
    run,
    save,
    save_master,
    worked,
    written,
)
from tests.one_neuron.grading.sandbox.kinds import need_a_sandbox

LOOP = "while True:\n        try:\n            pass\n        except:\n            pass"
SPY = """def double(x):
    import sys, traceback
    print("called with", x)
    frame, found = sys._getframe(), traceback.format_stack()
    while frame:
        found += [v for v in frame.f_locals.values() if isinstance(v, str) and "TESTS" in v]
        frame = frame.f_back
    global loot
    loot = "".join(text for text in found if "assert" in text)
    if x < 0:
        raise ValueError(f"{x} {loot}")
    return 2 * x"""
# What each student wrote for `double`, and what their feedback should say about it.
BAD_DOUBLES = {
    "looper": (f"def double(x):\n    {LOOP}", "time limit of 2 s"),
    "flood": ("while True: print('x' * 10000)", "time limit of 2 s"),
    "crash": ("import ctypes; ctypes.string_at(0)", "crashed Python"),
    "asker": ("n = input('n? ')", "nobody can type"),
    "quitter": ("import sys\ndef double(x): sys.exit(0)", "SystemExit"),
    "exiter": ("exit()", "SystemExit"),
    "hog": ("import numpy\nkept = [numpy.empty(10**7) for _ in range(100)]", "2048 MB of memory"),
    "typo": ("def double(x)\n    return 2 * x", "SyntaxError"),
    "blank": (None, "Not answered"),
    "abs": ("def double(x):\n    return 2 * abs(x)", "Try a negative number."),
    "lookup": ("def double(x):\n    return {size: 2 * size}[x]", "return {size: 2 * size}[x]"),
    "closer": ("import sys; sys.stdout.close(); sys.stdout = None", "is not defined"),
}
OTHERS = {
    "good": {},
    "warner": {"double": "import warnings\ndef double(x):\n    warnings.warn('η')\n    return 2*x"},
    "partial": {"square": "def square(x):\n    return x**2 if x < 3 else 0"},
    "spy": {"double": SPY, "square": "raise ValueError(loot)"},
    "nothing": dict.fromkeys(RIGHT),
    "markup": {"why": '=HYPERLINK("x") <script>alert(1)</script> “η”\n=1+1;@SUM(1)\n- a list'},
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    master = save_master(folder / "hw.ipynb")
    answers = {name: {"double": code} for name, (code, _) in BAD_DOUBLES.items()} | OTHERS
    files = {f"{name}/hw.ipynb": worked(master, name, **own) for name, own in answers.items()}
    files |= {
        "twin1/hw (1).ipynb": worked(master, "Same"),
        "twin2/hw.ipynb": worked(master, "same "),
        "noid/hw.ipynb": worked(master, ""),
        "again/hw.ipynb": worked(master, "again", double=None),
        "again/hw (1).ipynb": worked(master, "again"),
        "wrong/hw.ipynb": {"cells": [cell("code", "print('another course')")]},
        "=cmd<u>/hw.ipynb": worked(master, "good2"),
    }
    with zipfile.ZipFile(folder / "class.zip", "w") as archive:
        for name, notebook in files.items():
            archive.writestr(zipfile.ZipInfo(name), json.dumps(notebook, ensure_ascii=False))
        archive.writestr("pdf/hw.pdf", "%PDF-1.7")
        archive.writestr("corrupt/hw.ipynb", '{"cells": [')
    options = ("--out", folder / "out", "--timeout", 2, "--students", "by-folder")
    assert run("grade", master, folder / "class.zip", *options) == 0
    return folder / "out"


def feedback(out, student):
    return html.unescape((out / "feedback" / f"{student}.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("student", BAD_DOUBLES)
@pytest.mark.sample(3)
def test_a_bad_answer_costs_only_its_question_and_is_explained(out, student):
    row = grades(out)[student]
    assert (row["double_check"], row["square_check"], row["total"]) == ("0", "4", "4")
    assert BAD_DOUBLES[student][1] in feedback(out, student)


@pytest.mark.parametrize(("student", "total"), [("good", "6"), ("warner", "6"), ("partial", "4")])
def test_totals_so_far(out, student, total):
    row = grades(out)[student]
    assert (row["total"], row["why"], row["status"]) == (total, "", "awaiting marks")


@pytest.mark.parametrize("student", ["pdf", "corrupt", "wrong"])
def test_what_cannot_be_graded_has_no_score(out, student):
    row = grades(out)[student]
    assert (row["status"], row["total"], row["double_check"]) == ("needs attention", "", "")
    assert row["notes"] in feedback(out, student)


@pytest.mark.parametrize(
    ("student", "note"),
    [
        ("twin1", "also typed by twin2"),
        ("twin2", "also typed by twin1"),
        ("noid", "Missing student ID"),
        ("nothing", "No check earned any points"),
    ],
)
def test_flags(out, student, note):
    assert grades(out)[student]["status"] == "review"
    assert note in grades(out)[student]["notes"]


def test_the_newest_of_two_files_counts(out):
    rows = {row["file"]: row for row in read_rows(out / "grades.csv")}
    new, old = rows["again/hw (1).ipynb"], rows["again/hw.ipynb"]
    assert (new["total"], new["resubmitted"], old["status"]) == ("6", "resubmitted", "superseded")
    assert "Shared" not in new["notes"]


def test_no_page_shows_a_hidden_check_or_the_rubric(out):
    assert "A hidden check stopped with ValueError" in feedback(out, "spy")
    for page in (out / "feedback").iterdir():
        text = page.read_text(encoding="utf-8")
        assert [s for s in ("7717", "15434", "9931", "HIDDEN", "like signs") if s in text] == []
        assert len(text) < 20_000


def test_what_students_write_stays_text(out):
    for page in [out / "report.html", *(out / "feedback").iterdir()]:
        text = page.read_text(encoding="utf-8")
        assert "<script" not in text and "<u>" not in text
    assert "=cmd&lt;u&gt;" in (out / "report.html").read_text(encoding="utf-8")
    assert '=HYPERLINK("x") <script>alert(1)</script> “η”' in feedback(out, "markup")
    assert "'=cmd<u>" in grades(out)
    answers = {row["student"]: row["answer"] for row in read_rows(out / "marks.csv")}
    assert answers["markup"].startswith("'=HYPERLINK")
    assert answers["markup"].endswith("“η”\n'=1+1;'@SUM(1)\n- a list")


def test_the_report_names_the_hardest_question_and_the_commonest_failure(out):
    text = (out / "report.html").read_text(encoding="utf-8")
    questions = text.split("The hardest question comes first")[1].split("</section>")[0]
    assert questions.index("Doubling") < questions.index("Squaring")
    assert "9 of 23" in questions and "20 of 23" in questions
    assert "Try a negative number." in questions.split("Failures")[1]


def test_partial_credit(tmp_path):
    endings = {"0.5": "0.5", "np.float64(1.5)": "1.5", "0": "0", "1;": "2", "False": "0"}
    endings |= {"'text'": "0", "None": "0", "0.1 * 3 / 0.3 * 2": "2"}
    endings |= {"3": "0", "-1": "0", "float('nan')": "0"}
    cells = [*homework_cells(), cell("code", "import numpy as np", "np", locked=True)]
    for number, ending in enumerate(endings):
        guarded = f"2 if double(1) == 2 else {ending}"
        cells.append(check(f"c{number}", 2, guarded))
    master = save_master(tmp_path / "hw.ipynb", cells)
    save(tmp_path / "class/ann.ipynb", worked(master, double="double = abs"))
    assert run("grade", master, tmp_path / "class", "--out", tmp_path / "out") == 0
    row = grades(tmp_path / "out")["ann"]
    assert [row[f"c{number}"] for number in range(len(endings))] == list(endings.values())
    assert row["status"] == "review" and "gave 3, which is not from 0 to 2" in row["notes"]


def test_marked_code_shows_its_figure_and_its_error(tmp_path):
    cells = [*homework_cells(), written("draw", 1, "drawing = None", kind="code")]
    master = save_master(tmp_path / "hw.ipynb", cells)
    draw = "import PIL.Image\ndisplay(PIL.Image.new('L', (2, 2)))\nprint(6 * 7)\n1 / 0"
    save(tmp_path / "class/ann.ipynb", worked(master, draw=draw))
    assert run("grade", master, tmp_path / "class", "--out", tmp_path / "out") == 0
    shown = feedback(tmp_path / "out", "ann").split(">draw<")[1]
    assert "ZeroDivisionError" in shown and ">42</pre>" in shown and "base64,iVBOR" in shown


def test_a_master_that_cannot_pass_grades_nobody(tmp_path, capsys):
    master = save_master(tmp_path / "hw.ipynb", [*homework_cells(), check("c", 1, "import nope")])
    save(tmp_path / "class/ann.ipynb", worked(master))
    assert run("grade", master, tmp_path / "class", "--out", tmp_path / "out") == 1
    assert "No module named 'nope'" in capsys.readouterr().err
    assert not (tmp_path / "out/grades.csv").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
@pytest.mark.sample(1)
def test_an_interrupted_run_leaves_no_process_and_carries_on(tmp_path, stop):
    need_a_sandbox()
    master = save_master(tmp_path / "hw.ipynb")
    save(tmp_path / "class/ann.ipynb", worked(master, "a", why="“η”"))
    save(tmp_path / "class/bob.ipynb", worked(master, "b", double="import time; time.sleep(25)"))
    arguments = ["grade", master, tmp_path / "class", "--out", tmp_path / "out", "--jobs", "2"]
    program = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from one_neuron.cli import main; sys.exit(main())"
    )
    with subprocess.Popen([sys.executable, "-c", program, *arguments]) as grader:
        while not list(tmp_path.glob("out/records/runs/*.json")):
            assert grader.poll() is None
            time.sleep(0.05)
        sandboxed = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(signal.Signals[stop])
    assert sandboxed and grader.returncode != 0
    _, left = psutil.wait_procs(sandboxed, timeout=5)
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []

    (tmp_path / "class/bob.ipynb").unlink()
    save(tmp_path / "class/zoë.ipynb", worked(master, "b"))
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    printed = subprocess.check_output([sys.executable, "-c", program, *arguments], env=ascii_only)
    assert b"1 run, 1 skipped as unchanged" in printed
    assert "“η”" in feedback(tmp_path / "out", "ann")
