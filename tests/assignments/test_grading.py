"""Worked handouts, new and old, go through the real `grade`."""

import csv
import inspect
import json
import re
from pathlib import Path

import nbformat
import pytest

from one_neuron import cli
from one_neuron.grading.assignment.master import Role
from one_neuron.grading.assignment.release import student_version
from tests.assignments import wrong_answers
from tests.assignments.students import MASTERS, each_master
from tests.one_neuron.grading.course_kit import find
from tests.one_neuron.grading.sandbox.kinds import need_a_sandbox

FIRST_RELEASE = Path(__file__).parent / "first_release"
NUMBERS = json.loads((FIRST_RELEASE / "numbers.json").read_bytes())


def worked(number, handout, student_id, **changed):
    """Numbers are typed in and functions written out, as a student would."""
    answers = {c.label: c.cell.source for c in MASTERS[number].cells if c.role is Role.ANSWER}
    numbers = NUMBERS[student_id][str(number)]["answers"]
    for cell in handout.cells:
        label = cell.metadata.get("nbgrader", {}).get("grade_id")
        cell.source = cell.source.replace('STUDENT_ID = ""', f'STUDENT_ID = "{student_id}"')
        if label in answers:
            name = re.search(r"^# (\w+) = \[", cell.source, re.M)
            right = f"{name[1]} = {numbers[name[1]]}" if name else answers[label]
            cell.source = changed.get(label, re.sub(r".*###.*\n?", "", right))
    return handout


def grade(number, folder, **notebooks):
    """For each student, their row of grades.csv and their page of feedback."""
    need_a_sandbox()
    (folder / "class").mkdir()
    for name, notebook in notebooks.items():
        nbformat.write(notebook, folder / f"class/{name}.ipynb")
    master, out = MASTERS[number].path, folder / "out"
    assert cli.main(["grade", str(master), str(folder / "class"), "--out", str(out)]) == 0
    rows = csv.DictReader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    pages = {path.stem: path.read_text("utf-8") for path in out.glob("feedback/*.html")}
    return {row["student"]: row | {"page": pages[row["student"]]} for row in rows}


@each_master
@pytest.mark.sample(1)
def test_a_handout_of_the_first_release_earns_full_points_like_a_new_one(number, tmp_path):
    master = MASTERS[number]
    old = worked(number, nbformat.read(FIRST_RELEASE / f"handout{number}.json", 4), "s1234567")
    new = worked(number, student_version(master), "20260042")
    new.cells.insert(5, nbformat.v4.new_code_cell("str = next = sum = min = list = 3"))
    rows = grade(number, tmp_path, old=old, new=new)
    for row in rows.values():
        assert float(row["total"]) == master.points_from_checks
    assert rows["old"]["notes"] == rows["new"]["notes"]
    assert rows["old"]["status"] == rows["new"]["status"] != "review"


@each_master
def test_labels_and_points_are_those_of_the_first_release(number):
    old = nbformat.read(FIRST_RELEASE / f"handout{number}.json", 4)
    then, now = (
        {
            c.metadata.nbgrader.grade_id: c.metadata.nbgrader
            for c in one.cells
            if "nbgrader" in c.metadata
        }
        for one in (old, student_version(MASTERS[number]))
    )
    assert {label: now[label] for label in then} == then


@pytest.mark.sample(0)
def test_a_wrong_answer_that_changes_its_given_values_is_only_wrong(tmp_path):
    source = "vector = vector + 1\nbatch_step = [0, *vector]"
    row = grade(
        3, tmp_path, ann=worked(3, student_version(MASTERS[3]), "s1234567", step_answer=source)
    )["ann"]
    assert (row["step"], row["status"]) == ("0", "graded")


@pytest.mark.sample(0)
def test_feedback_reaches_the_page_and_hidden_checks_do_not(tmp_path):
    borrowed = """def careful_descent(X, targets, rate, epochs):
    how = dict(learning_rate=rate, epochs=epochs, batch_size=None)
    return helpers.train(X, targets, helpers.delta_rule, **how).loss"""
    wrong = {
        "mini_batch": wrong_answers.mini_batch_has_no_axis,
        "units": wrong_answers.units_writes_into_a_copy,
    }
    names = {"mini_batch": "mini_batch_epoch", "units": "in_real_units"}
    changed = {
        f"{label}_answer": inspect.getsource(one).replace(one.__name__, names[label])
        for label, one in wrong.items()
    }
    ann = worked(3, student_version(MASTERS[3]), "s1234567", careful_answer=borrowed, **changed)
    row = grade(3, tmp_path, ann=ann)["ann"]
    assert [row[label] for label in ("mini_batch", "careful", "units")] == ["0", "0", "2.25"]
    for words in ("example 1", "[0.3, 0.5]", "calls helpers", "arrays of whole numbers", "dtype"):
        assert words in row["page"]
    assert "_cases" not in row["page"] and "check_function" not in row["page"]


def test_a_function_that_lost_its_helper_or_its_library_goes_to_review(tmp_path):
    def handed_in(body, has_passed):
        source = f"def in_real_units(vector, means, deviations):\n    {body}"
        notebook = worked(3, student_version(MASTERS[3]), "s1234567", units_answer=source)
        find(notebook, "units").execution_count = 9 if has_passed else None
        return notebook

    helper, library = handed_in("return gone(vector)", True), handed_in("import not_here", False)
    rows = grade(3, tmp_path, helper=helper, library=library, wrong=handed_in("return 1", False))
    assert "shows units passing" in rows["helper"]["notes"] and "'gone'" in rows["helper"]["notes"]
    assert "missing here: No module named 'not_here'" in rows["library"]["notes"]
    assert "units" not in rows["wrong"]["notes"]


@pytest.mark.sample(0)
def test_a_students_own_line_is_quoted_though_the_solution_has_it_too(tmp_path):
    notebook = worked(1, student_version(MASTERS[1]), "s1234567")
    settle = find(notebook, "settle_answer")
    settle.source = settle.source.replace("starts.astype(float)", "starts.copy()")
    page = grade(1, tmp_path, ann=notebook)["ann"]["page"]
    assert "dtype int" in page and "Not shown" not in page


@pytest.mark.sample(0)
def test_words_of_a_subclass_of_str_are_words(tmp_path):
    notebook = worked(1, student_version(MASTERS[1]), "s1234567")
    find(notebook, "paradigms_answer").source += """
import enum
Kind = enum.StrEnum("Kind", "supervised unsupervised reinforcement")
paradigms_named = [Kind(word) for word in paradigms_named]"""
    assert grade(1, tmp_path, ann=notebook)["ann"]["paradigms"] == "3"


@pytest.mark.sample(0)
def test_a_blank_handout_earns_nothing_and_is_told_of_no_hidden_case(tmp_path):
    blank = student_version(MASTERS[1])
    blank.cells[2].source = 'STUDENT_ID = "s1234567"'
    row = grade(1, tmp_path, ann=blank)["ann"]
    assert float(row["total"]) == 0 and row["page"].count("Not answered") == 6
    assert "1.125" not in row["page"] and "_tools" not in row["page"]
