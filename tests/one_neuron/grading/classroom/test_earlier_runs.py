"""A results folder belongs to one assignment, and holds each student's latest work."""

import os
import shutil
from pathlib import Path

import pytest

from tests.one_neuron.grading.classroom.marking.marker import Marker, update
from tests.one_neuron.grading.course_kit import (
    Course,
    grades,
    homework_cells,
    read_rows,
    run,
    save,
    save_master,
    worked,
)


def variant(path, title, *, other_checks):
    """The same labels, as two weeks' homework may well have."""
    cells = homework_cells()
    cells[0].source = cells[0].source.replace("Homework", title)
    if other_checks:
        cells[5].source, cells[8].source = "assert double(1) == 2", "assert square(2) == 4"
    return save_master(path, cells)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("stored", ["format1", "format2"])
@pytest.mark.parametrize(
    ("name", "title", "other_checks"),
    [
        ("hw2", "Homework 2", False),
        ("hw2", "Homework", True),
        ("hw", "Homework 2", False),
        ("hw", "Homework", True),
    ],
)
def test_a_second_assignment_is_refused(tmp_path, capsys, stored, name, title, other_checks):
    first = Course(shutil.copytree(Path(__file__).parents[1] / "stored" / stored, tmp_path / "one"))
    master = variant(tmp_path / f"two/{name}.ipynb", title, other_checks=other_checks)
    save(tmp_path / "two/class/ann_1_21_hw.ipynb", worked(master, "a1"))
    before = files(first.out)
    assert run("grade", master, tmp_path / "two/class", "--out", first.out) == 1
    assert "a folder of its own" in capsys.readouterr().err
    assert files(first.out) == before


def test_another_master_is_refused_for_the_same_submissions(course):
    master = variant(course.folder / "hw2.ipynb", "Homework 2", other_checks=True)
    assert run("grade", master, course.submissions, "--out", course.out) == 1


@pytest.mark.parametrize(("name", "title"), [("hw", "Week 1"), ("hw_fixed", "Homework")])
@pytest.mark.sample(1)
def test_a_corrected_master_is_accepted(course, name, title):
    course.mark()
    course.master = variant(course.folder / f"{name}.ipynb", title, other_checks=True)
    assert course.grade() == 0
    assert course.totals() == ["8.5", "5"]


def test_a_folder_in_which_nothing_could_be_graded_takes_any_master(course):
    shutil.rmtree(course.out)
    (course.folder / "wrong").mkdir()
    (course.folder / "wrong/ann.pdf").write_text("%PDF")
    master = variant(course.folder / "hw2.ipynb", "Homework 2", other_checks=False)
    assert run("grade", master, course.folder / "wrong", "--out", course.out) == 0
    assert course.grade() == 0


def test_a_damaged_record_of_the_class_is_mended_by_grading_again(course):
    course.mark()
    shutil.rmtree(course.out / "records/masters")
    assert run("mark", course.out, "--update") == 1
    assert course.grade() == 0
    assert course.totals() == ["8.5", "5"]


@pytest.mark.parametrize("record", ["marks.json", "gradebook.json", "tables.json", "files.json"])
def test_a_record_of_the_wrong_shape_is_named(course, capsys, record):
    path = course.out / "records" / record
    path.write_text('{"format": 3, "content": {"by_key": 7}}')
    assert course.grade() == 1
    assert f"{path} is damaged" in capsys.readouterr().err


def test_a_damaged_run_is_done_again(course, capsys):
    totals, (first, _) = course.totals(), course.out.glob("records/runs/*")
    first.write_text('{"format": 3, "content": {"outcomes": 7}}')
    assert course.grade() == 0
    assert "1 run, 1 skipped" in capsys.readouterr().out and course.totals() == totals


@pytest.mark.parametrize(
    ("name", "title"), [("hw2", "Homework 2"), ("hw2", "Homework"), ("hw", "Homework 2")]
)
def test_the_notebooks_of_a_like_assignment_are_refused(course, capsys, name, title):
    other = variant(course.folder / f"two/{name}.ipynb", title, other_checks=False)
    for file in course.submissions.iterdir():
        save(file, worked(other))
    before = files(course.out)
    assert course.grade() == 1
    assert "2 come from another handout" in capsys.readouterr().err
    assert files(course.out) == before


def test_one_resubmission_joins_the_class_though_the_master_was_retitled(course, capsys):
    course.mark()
    alone = save(course.folder / "only/ann_1_15_hw-1.ipynb", worked(course.master, "a1", why="No."))
    variant(course.master, "Week 1", other_checks=False)
    assert course.grade() == 0
    assert run("grade", course.master, alone, "--out", course.out) == 0
    assert course.totals() == ["6", "5"]
    assert "1 mark no longer counts: the answer is not the one" in capsys.readouterr().out


def test_a_plain_file_that_is_gone_is_named(course, capsys):
    file = save(course.submissions / "bo.ipynb", worked(course.master, "b3"))
    save(course.submissions / "cy.ipynb", worked(course.master, "c4"))
    assert course.grade() == 0
    file.unlink()
    assert course.grade() == 0
    assert "now left out: bo." in capsys.readouterr().out


def test_marks_that_stop_counting_are_reported_once(course, capsys):
    course.mark()
    cells = homework_cells()
    cells[-1].metadata.nbgrader["grade_id"] = "explain"
    save_master(course.master, cells)
    for expected in (True, False):
        assert course.grade() == 0
        told = "2 marks no longer count: the master no longer has the question “why”."
        assert (told in capsys.readouterr().out) == expected


NAMES = {
    "Canvas": "{who}_{n}_{n}{day}_hw.ipynb",
    "Moodle": "{who}_{n}_assignsubmission_file/hw.ipynb",
    "Blackboard": "Week 1_{who}_attempt_2027-01-0{day}-10-00-00_hw.ipynb",
    "plain": "{who}.ipynb",
}


def download(course, pattern, day, date=None, alone=False):
    """Ann's file of that day, which earns 4 on day 1 and 6 later, and perhaps Zoë's too."""
    ann = worked(course.master, "z2", double=None) if day == 1 else worked(course.master, "a1")
    files = {pattern.format(who="ann", n=7, day=day): ann}
    if not alone:
        files[pattern.format(who="zoe", n=8, day=1)] = "damaged"
    folder = course.folder / f"day {day}"
    for name, notebook in files.items():
        os.utime(save(folder / name, notebook), (0, 1.7e9 + 86400 * (date or day)))
    assert run("grade", course.master, folder, "--out", course.out) == 0


def anns(course):
    rows = [row for row in read_rows(course.out / "grades.csv") if row["student"][0] == "a"]
    [row] = [row for row in rows if row["status"] != "superseded"]
    return row["total"], row["status"]


@pytest.fixture
def empty(course):
    runs = (course.out / "records/runs").rename(course.folder / "runs")
    shutil.rmtree(course.out)
    shutil.copytree(runs, course.out / "records/runs")
    return course


@pytest.mark.parametrize("lms", NAMES)
@pytest.mark.parametrize("days", [(1, 2, 1, 1), (2, 1, 1, 2)])
@pytest.mark.sample(3)
def test_the_latest_work_counts_in_any_order(empty, capsys, lms, days):
    for step, day in enumerate(days):
        download(empty, NAMES[lms], day, alone=day == 2)
        # Where only the dates say that the file graded first is the later, the teacher looks.
        is_in_doubt = lms in ("Moodle", "plain") and days[0] == 2 and step
        status = "review" if is_in_doubt else "awaiting marks"
        assert anns(empty) == ("6" if 2 in days[: step + 1] else "4", status)
        told = "still counts for: ann" in capsys.readouterr().out
        assert told == bool(day == 1 and step and not is_in_doubt)


def test_an_old_file_with_a_new_date_is_left_to_the_teacher(empty):
    for day, date in [(1, 1), (2, 2), (1, 3)]:
        download(empty, NAMES["Moodle"], day, date)
    assert anns(empty) == ("4", "review")
    Marker(empty.out).student("ann").save("choice of file")
    update(empty)
    download(empty, NAMES["Moodle"], 1, 3)
    assert anns(empty)[0] == "6"


def test_later_work_is_remembered_though_its_student_was_left_out_of_a_run(empty):
    download(empty, NAMES["plain"], 1)
    download(empty, NAMES["plain"], 2)
    assert run("grade", empty.master, empty.folder / "day 1/zoe.ipynb", "--out", empty.out) == 0
    download(empty, NAMES["plain"], 1)
    assert anns(empty)[1] == "review"


def test_a_file_that_came_by_email_outlives_a_regrading_of_the_download(course):
    email = save(course.folder / "hw-1.ipynb", worked(course.master, "a1", why="Better."))
    assert run("grade", course.master, email, "--out", course.out) == 0
    assert course.grade() == 0
    assert "also typed by hw-1" in grades(course.out)["ann_1"]["notes"]
    email.rename(course.submissions / "ann_1_11_hw.ipynb")
    assert course.grade() == 0
    assert list(grades(course.out)) == ["ann_1", "zoë_2"]


def test_marks_stay_with_a_file_that_changes_as_its_students_name_does(empty):
    course = empty
    course.submissions = course.folder / "plain"
    save(course.submissions / "ann/a/hw.ipynb", worked(course.master, "z2", double=None))
    assert course.grade() == 0
    Marker(course.out).answer("ann/a").save("mark", points=3)
    save(course.submissions / "ann/a/hw.ipynb", worked(course.master, "a1"))
    save(course.submissions / "zoe/hw.ipynb", worked(course.master, "z2", double=None, why="No."))
    assert course.grade() == 0
    assert grades(course.out)["ann"]["total"] == "9"


def test_a_wrong_reading_of_the_layout_is_undone_by_the_right_one(empty):
    course = empty
    course.submissions = course.folder / "plain"
    save(course.submissions / "late/di.ipynb", worked(course.master, "a1"))
    save(course.submissions / "late/ed.ipynb", worked(course.master, "z2", double=None))
    (course.submissions / "ann.pdf").write_text("%PDF")
    assert course.grade() == 1
    assert course.grade("--students", "by-folder") == 0
    Marker(course.out).answer("late").save("mark", points=3)  # for Ed's, which is the newer
    assert course.grade("--students", "all-different") == 0
    assert course.totals() == ["", "6", "7"]


def test_a_file_that_the_teacher_chose_outlives_an_earlier_download(empty):
    first = save(empty.folder / "both/ann_7_71_hw.ipynb", worked(empty.master, "a1"))
    save(first.with_name("ann_7_72_hw-1.ipynb"), worked(empty.master, "z2", double=None))
    assert run("grade", empty.master, first.parent, "--out", empty.out) == 0
    Marker(empty.out).student("ann").save("choice of file")
    for file in first.parent.iterdir():
        os.utime(file, (0, 1.7e9))
    for source in (first.parent, first):
        assert run("grade", empty.master, source, "--out", empty.out) == 0
        assert anns(empty)[0] == "6"
