"""Overrides, adjustments, penalties and settling: on the page, in the results, and regraded."""

import shutil

import pytest

from one_neuron.errors import CourseworkError
from tests.one_neuron.grading.classroom.marking.marker import Marker, feedback, update
from tests.one_neuron.grading.course_kit import (
    grades,
    homework_cells,
    read_rows,
    run,
    save,
    save_master,
    worked,
)

EXPORT = "Student,ID,Section,Homework (7)\nPoints Possible,,,10\nAnn,1,A,\nZoë,2,A,\n"


@pytest.fixture
def marker(course):
    marker = Marker(course.out)
    marker.answer("ann").save("mark", points=3)
    return marker.answer("zo").save("mark", points="1,5")


def zoe_resubmits(course, **answers):
    save(
        next(course.submissions.glob("zo*")), worked(course.master, "z2", why="“η”;\n,", **answers)
    )
    assert course.grade() == 0
    return list(grades(course.out).values())[1]


def test_results_follow_with_no_master_download_or_run(course):
    (course.folder / "export.csv").write_text(EXPORT, encoding="utf-8")
    for gone in (course.submissions, course.out / "records/runs"):
        shutil.rmtree(gone)
    course.master.unlink()
    Marker(course.out).answer("ann").save("mark", points=3).save("comment", comment="2*w*x, $η$")
    assert update(course) == ["9", "4"]
    assert "9 of 10 points" in feedback(course, "ann") and "2*w*x, η" in feedback(course, "ann")
    assert read_rows(course.sheet)[0]["mark"] == "3"
    options = ("--gradebook", course.folder / "export.csv", "--late-penalty-by", "here")
    assert run("mark", course.out, *options) == 0
    [uploaded] = read_rows(course.out / "gradebook-filled.csv")
    assert (uploaded["ID"], uploaded["Homework (7)"]) == ("1", "9")


def test_every_decision_reaches_the_student_and_survives_regrading(course, marker):
    marker.student("zo").save("override of double_check", points=1, reason="Right on paper.")
    marker.save("adjustment", points="−0.5", reason="No name.")
    marker.overview().save("late penalty", points=20, unit="percent")
    assert update(course) == ["9", "4"]  # 1 + 4 + 1.5 - 0.5 - 2
    assert course.grade() == 0
    zoe = list(grades(course.out).values())[1]
    shown = [zoe[name] for name in ("total", "double_check", "adjusted by", "late penalty")]
    assert (shown, zoe["status"]) == (["4", "1", "-0.5", "-2"], "graded")
    for words in ("Right on paper.", "Adjustment: −0.5 No name.", "Late penalty: −2", "20%"):
        assert words in feedback(course, "zo")
    assert "penalty" not in feedback(course, "ann")

    marker.overview().save("extension")
    assert course.grade() == 0
    assert course.totals() == ["9", "6"]
    assert "extension" in feedback(course, "zo")
    marker.student("zo").save("adjustment", withdraw="").save("extension", withdraw="")
    assert update(course) == ["9", "4.5"]


def test_a_penalty_takes_no_more_than_was_earned(course, marker):
    marker.overview().save("late penalty", points=9, unit="points")
    assert update(course) == ["9", "0"]
    assert "Late penalty: −5.5" in feedback(course, "zo")


@pytest.mark.parametrize(("typed", "unit"), [("10%", "percent"), ("10 %", "points")])
def test_a_penalty_may_be_typed_with_its_sign(course, marker, typed, unit):
    marker.overview().save("late penalty", points=typed, unit=unit)
    assert update(course) == ["9", "4.5"]


def test_work_can_be_marked_as_late(course, marker):
    marker.overview().save("late penalty", points=2, unit="points")
    marker.student("ann").save("lateness")
    assert course.grade() == 0
    assert (course.totals()[0], grades(course.out)["ann_1"]["late"]) == ("7", "late")
    marker.student("ann").save("lateness", withdraw="")
    assert update(course)[0] == "9"


def test_a_missing_id_can_be_supplied(course, marker):
    only_for_a1 = "double = lambda x: 2 * x if size == 5 else 0"
    save(course.submissions / "ann_1_11_hw.ipynb", worked(course.master, "", double=only_for_a1))
    assert course.grade() == 0
    assert (course.totals()[0], grades(course.out)["ann_1"]["notes"]) == (
        "7",
        "Missing student ID.",
    )
    marker.student("ann").save("settled").save("student ID", text="a1")
    update(course)
    assert "Run `one-neuron grade` again" in grades(course.out)["ann_1"]["notes"]
    assert course.grade() == 0
    ann = grades(course.out)["ann_1"]
    assert (ann["total"], ann["typed_id"], ann["status"]) == ("9", "a1", "graded")


def test_the_teacher_can_choose_among_a_students_files(course, marker):
    save(course.submissions / "ann_1_13_hw-1.ipynb", worked(course.master, "a1", double=None))
    assert course.grade() == 0
    assert "7 of 10" in marker.student("ann").text
    marker.save("choice of file")
    assert "9 of 10" in marker.student("ann").text and "the one that you chose" in marker.text
    marker.save("settled")
    assert course.grade() == 0
    rows = [(row["total"], row["status"]) for row in read_rows(course.out / "grades.csv")]
    assert rows[:2] == [("9", "graded"), ("4", "superseded")]
    assert "9 of 10" in feedback(course, "ann")


@pytest.mark.parametrize(
    ("second", "status"),
    [
        ("2026-10-02-10-00-00_hw.ipynb", "awaiting marks"),
        ("2026-10-01-10-00-00_other.ipynb", "review"),
    ],
)
@pytest.mark.sample(1)
def test_a_later_attempt_needs_no_look_but_two_files_in_one_do(course, second, status):
    first = course.submissions / "Week_bo_attempt_2026-10-01-10-00-00_hw.ipynb"
    save(first, worked(course.master, "b3", double=None))
    save(first.with_name(f"Week_bo_attempt_{second}"), worked(course.master, "b3"))
    assert course.grade() == 0
    assert status in [
        r["status"] for r in read_rows(course.out / "grades.csv") if r["student"] == "bo"
    ]


def test_an_override_is_flagged_only_when_its_own_answer_changes(course, marker):
    marker.student("zo").save("override of double_check", points=1, reason="Right on paper.")
    zoe = zoe_resubmits(course, double=None, square="square = lambda x: x * x")
    assert (zoe["status"], zoe["total"]) == ("graded", "6.5")
    zoe = zoe_resubmits(course)
    assert (zoe["status"], zoe["total"]) == ("review", "6.5")
    assert "double_check, 1, still counts, but the answer has changed" in zoe["notes"]
    marker.student("zo").save("override of double_check", withdraw="")
    assert update(course) == ["9", "7.5"]


def test_an_override_from_an_old_window_is_for_the_answer_that_it_showed(course, marker):
    marker.student("zo")
    zoe_resubmits(course)
    marker.save("override of double_check", points=1, reason="Right on paper.")
    assert "the answer has changed" in marker.student("zo").text


def test_an_override_of_a_written_answer_stands_for_its_mark(course):
    Marker(course.out).student("ann").save("override of why", points=4, reason="Oral exam.")
    assert update(course)[0] == "10"
    assert grades(course.out)["ann_1"]["status"] == "graded"
    assert "override of 4" in read_rows(course.sheet)[0]["note"]


def test_an_override_of_a_renamed_question_is_not_dropped_in_silence(course, marker):
    marker.student("ann").save("override of why", points=4, reason="Oral exam.")
    cells = homework_cells()
    cells[-1].metadata.nbgrader["grade_id"] = "because"
    save_master(course.master, cells)
    assert course.grade() == 0
    assert "override of why, 4, is not counted" in grades(course.out)["ann_1"]["notes"]
    marker.student("ann").save("override of why", withdraw="")
    assert "override of why" not in marker.student("ann").text


def test_a_settled_submission_stays_settled_until_its_file_changes(course, marker):
    file = save(course.submissions / "ann_1_11_hw.ipynb", worked(course.master, "z2"))
    assert course.grade() == 0
    marker.student("ann").save("settled")
    assert course.grade() == 0
    assert [row["status"] for row in grades(course.out).values()] == ["graded", "review"]
    assert "Settled: Shared student ID" in grades(course.out)["ann_1"]["notes"]
    assert "Shared" not in feedback(course, "ann")
    file.write_text(file.read_text(encoding="utf-8") + "\n", encoding="utf-8")
    assert course.grade() == 0
    assert grades(course.out)["ann_1"]["status"] == "review"


def test_a_file_that_cannot_be_graded_takes_a_total_by_hand(course, marker):
    file = course.submissions / "ann_1_11_hw.ipynb"
    good = file.read_bytes()
    file.write_bytes(b"%PDF-1.7")
    assert course.grade() == 0
    marker.student("ann").save("settled")
    assert update(course)[0] == ""
    assert "Nothing needs a look" in marker.overview().text
    marker.student("ann").save("override of total", points=7, reason="Marked on paper.")
    assert update(course)[0] == "7"
    assert "Marked on paper." in feedback(course, "ann")
    file.write_bytes(good)
    assert course.grade() == 0
    ann = grades(course.out)["ann_1"]
    assert (ann["total"], ann["status"]) == ("9", "review")


def test_decisions_follow_a_renamed_file_and_its_old_page_goes(course):
    file = (course.submissions / "ann_1_11_hw.ipynb").rename(course.submissions / "hw (1).ipynb")
    assert course.grade() == 0
    Marker(course.out).student("hw").save("adjustment", points=1, reason="Found a slip of ours.")
    (course.out / "feedback/mine.html").write_text("The teacher's own page")
    file.rename(course.submissions / "ann.ipynb")
    assert course.grade() == 0
    assert course.totals() == ["7", "4"]
    pages = sorted(page.name for page in course.out.glob("feedback/*"))
    assert pages == ["ann.html", "mine.html", "zoë_2.html"]

    save(course.submissions / "ann.ipynb", worked(course.master, "a1", square=None))
    save(file, worked(course.master, "h3"))  # someone else, under the old name
    assert course.grade() == 0
    assert course.totals() == ["3", "6", "4"]


def test_marks_follow_anonymous_work_once_it_has_names(course):
    named = course.submissions / "ann_1_11_hw.ipynb"
    anonymous = named.rename(course.submissions / "anon_x9Yz2_11_hw.ipynb")
    shutil.rmtree(course.out)
    assert course.grade() == 0
    course.mark()
    anonymous.rename(named)
    assert course.grade() == 0
    assert course.totals() == ["8.5", "5"]


def test_another_student_with_the_same_file_takes_no_decision(course, marker):
    marker.student("ann").save("adjustment", points=1, reason="Found a slip of ours.")
    file = (course.submissions / "ann_1_11_hw.ipynb").rename(course.submissions / "bo_3_13_h.ipynb")
    assert course.grade() == 0
    assert course.totals() == ["6", "5.5"]
    file.rename(course.submissions / "ann_1_11_hw.ipynb")
    assert course.grade() == 0
    assert course.totals() == ["10", "5.5"]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("override of why", {"points": 5, "reason": "r"}, "from 0 to 4"),
        ("override of why", {"points": "nan", "reason": "r"}, "from 0 to 4"),
        ("override of why", {"points": 1, "reason": " "}, "Give a reason"),
        ("adjustment", {"points": -11, "reason": "r"}, "from -10 to 10"),
        ("adjustment", {"points": 1, "reason": "r" * 10_001}, "longer than 10,000"),
    ],
)
def test_a_bad_entry_is_refused(course, field, typed, message):
    with pytest.raises(CourseworkError, match=message):
        Marker(course.out).student("ann").save(field, **typed)


def test_a_folder_with_no_results_is_named_and_left_alone(tmp_path, capsys):
    assert run("mark", tmp_path) == 1
    assert "holds no results" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
