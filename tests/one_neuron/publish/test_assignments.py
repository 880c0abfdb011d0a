"""Doing an assignment in its page, at a phone's width, and handing it in.

The tests share one page whose Python has started. Any other page gets no Python.
"""

import inspect
import json
import random
import re
import shutil
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from one_neuron.cli import main
from one_neuron.course import BUILT_IN, read_course
from one_neuron.errors import CourseworkError
from one_neuron.grading.assignment.master import Role
from one_neuron.grading.assignment.release import student_version
from one_neuron.publish.pages.assignments import stage_assignments
from one_neuron.publish.staging import stage
from scripts.lab import WAIT
from scripts.marking_page import marking_page
from tests.assignments.students import MASTERS, PERSONAL, Student, each_master
from tests.assignments.test_grading import FIRST_RELEASE, grade
from tests.one_neuron.publish.homework import (
    address,
    answers,
    hand_in,
    press,
    said,
    type_in,
)
from tests.one_neuron.publish.rain import cell, download, editor, load
from tests.sampling import EXHAUSTIVE

pytestmark = [pytest.mark.browser, pytest.mark.filterwarnings("ignore:::myst_parser")]

ID = "s1234567"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
KEEP_PYTHON = """async () => {
  const scripts = document.querySelector("[src*='book.js']").src;
  const { Python } = await import(new URL("python.js", scripts));
  const { warmUp } = Python.prototype;
  Python.prototype.warmUp = function () { warmUp.call((window.python = this)); };
}"""


@pytest.fixture(scope="module")
def device(browser, host):
    """Opens a page on a phone that has never seen the site."""
    windows, errors = [], []

    def device(path, *, python=False):
        windows.append(window := browser.new_context(**PHONE))
        window.set_default_timeout(WAIT)
        window.on("weberror", lambda error: errors.append(error.error))
        if not python:
            window.route("**/python/pyodide-*/**", lambda request: request.abort())
        page = window.new_page()
        page.goto(f"{host}one/{path}")
        page.locator("[name=load]:enabled").wait_for()
        return page

    yield device
    for window in windows:
        window.close()
    assert errors == []


@pytest.fixture(scope="module")
def page(device):
    page = device(address(4), python=True)
    page.evaluate(KEEP_PYTHON)
    return page


def give_id(page, student_id):
    page.get_by_label("Your student ID").fill(student_id)
    last = page.locator(".tag_given .results").last
    expect(last).to_contain_text(f"For {student_id.strip().lower()}:", timeout=WAIT)


def work_all(page, number):
    """Type every answer, and see each check pass. Gives what was typed."""
    for id, text in (typed := answers(number, ID)).items():
        type_in(page, id, text)
        if cell(page, id).count():
            assert re.search("Passed|right form|all four", press(page, id)), id
    assert page.locator(".problem:visible").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    return typed


def as_in_jupyterlab(notebook, typed):
    for one in notebook.cells:
        one.source = typed.get(one.id, one.source).replace('_ID = ""', f'_ID = "{ID}"')
    return notebook


def test_an_assignment_is_worked_downloaded_graded_and_marked(page, tmp_path):
    colony, numbers = "a4-colony-answer", cell(page, "a4-colony-data")
    expect(numbers).to_contain_text("Type your ID")
    assert "_birds" not in page.locator("article").inner_text() and not page.workers
    warning = hand_in(page)
    assert warning.startswith("Your ID is missing.\nBlank: 1. The same neuron")
    assert warning.count("Blank: ") == 7

    # The numbers follow the ID, and an answer above them cannot spoil them.
    give_id(page, "Zoë Ng")
    assert "put your answer in place of this line" in press(page, colony)
    assert press(page, colony, "colony_shares = [0]").startswith("Give a list of 3 numbers.")
    assert "right form" in press(page, colony, "colony_shares = [0, 0, 0]")
    assert "A cell above" not in press(page, "a4-groups-answer", "_colony = None")
    page.get_by_label("Your student ID").fill(f" {ID.upper()}")
    assert "zoë" not in page.locator("article").inner_text()
    assert said(page, colony).startswith("This has not been run") and "form" not in said(
        page, colony
    )
    give_id(page, f" {ID.upper()}")
    assert Student(4, ID).read("colony")["colony_data"].strip() == said(page, "a4-colony-data")

    # A result belongs to the text that earned it, and to the code above that.
    typed = work_all(page, 4)
    editor(page, colony).fill(f"{typed[colony]}\n")
    assert "right form" not in said(page, colony) and "Passed" not in said(page, "a4-groups-answer")
    assert "right form" in press(page, colony) and "Passed" in said(page, "a4-groups-answer")
    page.locator("summary", has_text="Rough work").last.tap()
    rough = page.locator("[data-cell^=rough]").last.get_attribute("data-cell")
    assert press(page, rough, "print('birds:', len(X_test))") == "birds: 133"
    assert "With 50 rows" in press(page, "a4-birds-train")

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    report = typed["a4-report"] + r"It is **$\eta$** $\bbox[background:url(/probe)]{x}$ ![](/probe)"
    report += "\n\n<img src=/probe onerror='document.title = 1'><script>document.title = 1</script>"
    type_in(page, "a4-report", report)
    assert not page.evaluate("'MathJax' in window")
    page.get_by_text("Preview").tap()
    expect(page.locator(".preview strong img")).to_have_attribute("alt", r"\eta", timeout=WAIT)
    assert [Path(url).name for url in asked] == ["mathjax.min.js"] and page.title() != "1"

    assert hand_in(page, tmp_path) == ""
    mine = nbformat.read(tmp_path / "4_project.ipynb", 4)
    nbformat.validate(mine)
    theirs = as_in_jupyterlab(student_version(MASTERS[4]), typed | {"a4-report": report})
    rows = grade(4, tmp_path, mine=mine, theirs=theirs)
    assert float(rows["mine"]["total"]) == MASTERS[4].points_from_checks
    for column in ("status", "unmarked", *(one.label for one in MASTERS[4].graded)):
        assert rows["mine"][column] == rows["theirs"][column]
    if not EXHAUSTIVE:  # the marking page has tests of its own
        return
    with marking_page(tmp_path / "out") as marking:
        (marker := page.context.new_page()).goto(marking.address)
        marker.goto(marker.url.partition("/mark")[0] + f"/mark/next/{len(MASTERS[4].graded) - 1}")
        for words in ("Take all four measurements.", "all four: ", "birds: 133"):
            assert words in marker.locator("body").text_content()
        marker.close()


@pytest.mark.parametrize("number", [1, 2, 3, 5])
@pytest.mark.sample(0)
def test_the_other_assignments_earn_full_points_too(device, number, tmp_path):
    give_id(page := device(address(number), python=True), ID)
    work_all(page, number)
    assert hand_in(page, tmp_path) == ""
    page.close()
    row = grade(number, tmp_path, mine=nbformat.read(tmp_path / MASTERS[number].path.name, 4))[
        "mine"
    ]
    assert (float(row["total"]), row["notes"]) == (MASTERS[number].points_from_checks, "")


def numbers_of(student_id, sources, wanted):
    """What the cells print for an ID, and the answers. This also runs in the page."""
    import contextlib
    import io

    import numpy

    names = {"STUDENT_ID": student_id}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for source in sources:
            exec(source, names)
    return printed.getvalue(), [numpy.ravel(names[name]).tolist() for name in wanted]


@each_master
@pytest.mark.sample(1)
def test_an_id_has_the_same_numbers_in_the_page_as_in_the_grader(page, number):
    give_id(page, ID)
    cells = [one for one in MASTERS[number].cells if one.runs]
    roles = Role.LOCKED, Role.PLAIN, Role.ANSWER  # a model answer may let rounding decide a tie
    sources = [one.cell.source for one in cells if one.role in roles]
    given, chance = [sources, [*PERSONAL[number].values()]], random.Random(number)
    ids = [f"{chance.choice(['s', 'Zoë ', ''])}{chance.randrange(10**8)}" for _ in range(80)]
    for student_id in ids if EXHAUSTIVE else ids[:8]:
        source = f"{inspect.getsource(numbers_of)}\nimport json, numpy\n"
        source += "assert numpy.array(1).itemsize == 4\n"
        source += f"print(json.dumps(numbers_of(*{[student_id, *given]})))"
        (output,) = page.evaluate("source => python.run([{ source }], () => {})", source)
        printed, values = json.loads(output["text"])
        expected = numbers_of(student_id, *given)
        needs_scipy = " With a bias unit it would converge."
        assert printed == expected[0].replace(needs_scipy, ""), student_id
        assert values == [pytest.approx(one) for one in expected[1]], student_id


@pytest.mark.sample(0)
def test_work_goes_to_a_notebook_and_back_and_into_the_zip_of_all_work(device, root, tmp_path):
    # This is a handout of the first release, with other ids, as Colab may leave it.
    typed, page = answers(1, ID), device(address(1))
    old = as_in_jupyterlab(nbformat.read(FIRST_RELEASE / "handout1.json", 4), typed)
    old.cells.insert(7, added := nbformat.v4.new_code_cell("twice = 2"))
    for number, one in enumerate(old.cells):
        one.update(id=f"new-{number}", source=one.source.replace(f'"{ID}"', f"'{ID}'  # mine"))
    nbformat.write(old, file := tmp_path / "old.ipynb")
    load(page, file, f"Loaded {len(typed) + 2} cells")
    page.reload()
    expect(page.get_by_label("Your student ID")).to_have_value(ID)
    assert page.get_by_label("Your answer").input_value() == typed["a1-explain"]
    assert page.locator(".others pre").all_inner_texts() == [added.source]
    expect(cell(page, "a1-mouse-data")).to_contain_text("could not be loaded", timeout=WAIT)
    expect(cell(page, "a1-mouse-data").get_by_role("button", name="Run")).to_be_visible()
    type_in(page, "a1-explain", "")
    type_in(page, "a1-mouse-answer", "# mouse_weights = [1, 2, 3]")
    assert re.findall(r"Blank: (\d)", hand_in(page, tmp_path)) == ["2", "7"]
    first = nbformat.read(tmp_path / "1_perceptron.ipynb", 4)
    assert len(first.cells) == len(MASTERS[1].cells) + 1

    page.goto(page.url.replace(address(1), "dry.html"))
    editor(page, "days").fill("days = 7\nrain.days.check(days)")
    (inbox := tmp_path / "inbox").mkdir()
    packed = download(page, inbox).rename(inbox / "ann.zip")
    out, course = tmp_path / "report", root / "course"
    assert main(["progress", str(inbox), "--out", str(out), "--course", str(course)]) == 0
    (row,) = (out / "progress.csv").read_text("utf-8-sig").splitlines()[1:]
    assert row.startswith("ann,") and row.endswith(",not checked")

    other = device(address(1))
    load(other, packed, "Loaded 1 cell from dry.ipynb")
    hand_in(other, tmp_path)
    assert nbformat.read(tmp_path / "1_perceptron.ipynb", 4) == first


def test_a_teacher_is_told_what_the_page_cannot_run_and_so_is_the_student(device, root, tmp_path):
    warnings = (root / "warnings.txt").read_text("utf-8").splitlines()
    assert [
        line.partition(".ipynb: the page cannot run some code of ")[2] for line in warnings
    ] == [
        "“Tabulate”. It needs pandas, which this page lacks.",
        "“Read”. It reads a file that is not listed under `files` in course.toml.",
        "“Explore”. It is marked as skipped.",
    ]
    page = device("index.html")
    page.locator("article").get_by_role("link", name="my-own").tap()
    sent = page.locator("section section:has(.exercise a[href='#as-a-notebook']) > h2")
    expect(sent).to_contain_text(["Tabulate", "Read", "Explore"])
    assert sent.count() == 3 and page.locator("article img").count() == 2
    assert cell(page, "own-4").locator("[name=run]").is_visible()  # it waits for the answer above
    editor(page, "own-0").fill("NAME = 'Ann'\nSTUDENT_ID = 's1'")
    page.get_by_label("Your answer").fill("Much.")
    assert hand_in(page, tmp_path).startswith("Blank: Double\nBlank: Tabulate\n\n")
    assert nbformat.read(tmp_path / "my own.ipynb", 4).cells[-1].source == "Much."


def test_the_site_holds_no_solution_hidden_check_rubric_or_private_file(root):
    def letters(text):
        """Without what HTML, JSON or a line's end would change."""
        return re.sub(r"\\+(n|u\w{4})|[^A-Za-z\d]", "", text)

    texts = []
    for file in (path for path in (root / "one").rglob("*") if path.is_file()):
        if file.suffix == ".html":
            page = BeautifulSoup(file.read_bytes(), "html.parser")
            texts.append(page.get_text())  # with its code no longer cut up by colours
        if is_zipfile(file) and "pyodide-" not in str(file):
            with ZipFile(file) as packed:
                texts += (packed.read(name).decode("latin-1") for name in packed.namelist())
        elif "pyodide-" not in str(file):
            texts.append(file.read_text("latin-1"))
    site = letters(" ".join(texts))
    cells = [one for master in MASTERS.values() for one in master.cells]
    given = letters(" ".join(one.released for one in cells))
    lines = {line for one in cells for part in one.withheld for line in part.lines.values()}
    secrets = [line for line in lines if len(letters(line)) > 45 and letters(line) not in given]
    assert len(secrets) > 200 and letters(MASTERS[4].cells[0].released) in site
    secrets.append((root / "course/marks.py").read_text())
    assert [line for line in secrets if letters(line) in site] == []


@pytest.mark.sample(0)
def test_a_copy_of_our_course_toml_and_one_more_line_make_a_course(tmp_path):
    shutil.copy(BUILT_IN / "course.toml", tmp_path)
    with (tmp_path / "course.toml").open("a") as settings:
        settings.write('handouts = ["handout"]\n')
    (tmp_path / "handout").mkdir()
    for name in ("week 1", "week-1"):
        nbformat.write(student_version(MASTERS[1]), tmp_path / f"handout/{name}.ipynb")
    course = stage(read_course(tmp_path), tmp_path / "staged", "https://example.org/")
    assert len(course.lessons) == len(read_course().lessons)
    pages = stage_assignments(course)
    assert next(pages).stem == "assignment-handout-week-1"
    with pytest.raises(CourseworkError, match="Rename week-1.ipynb"):
        next(pages)
