"""No mark or comment is ever lost."""

import json
import shutil
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from one_neuron.grading.storage import FORMAT
from one_neuron.submissions.csv_files import as_text, from_text
from tests.one_neuron.grading.classroom.marking.marker import Marker
from tests.one_neuron.grading.course_kit import (
    grades,
    homework_cells,
    read_rows,
    save,
    save_master,
    worked,
    write_rows,
)

COMMENT = "Très bien; “η”,\nmerci"


def page(course):
    return (course.out / "feedback/ann_1.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("separator", "encoding"),
    [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16"), (";", "utf-8-sig")],
)
@pytest.mark.sample(1)
def test_a_sheet_sorted_and_saved_by_a_spreadsheet(course, separator, encoding):
    rows = [
        {name.upper(): cell for name, cell in reversed(row.items())}
        | {"MARK": row["mark"].replace(".", ","), "Seen by": "me"}
        for row in reversed(course.marked_rows())
    ]
    write_rows(course.sheet, rows, separator, encoding)
    for _ in range(2):
        assert course.grade() == 0
        assert course.totals() == ["8.5", "5"]
        assert "Très bien; “" in page(course)
    assert [row["Seen by"] for row in read_rows(course.sheet, separator)] == ["me", "me"]
    assert grades(course.out)["ann_1"]["status"] == "graded"
    with zipfile.ZipFile(course.out / "feedback.zip") as archive:
        assert "bien; " in archive.read("to-ann_1_11_feedback.ipynb").decode()


def test_a_workbook_under_the_sheets_name_is_left_alone(course, capsys):
    shutil.copy(course.out / "feedback.zip", course.sheet)  # an xlsx file is a zip too
    assert course.grade() == 1
    assert "not a text file" in capsys.readouterr().err
    assert zipfile.is_zipfile(course.sheet)


def test_a_narrower_encoding_does_not_wear_away_a_stored_comment(course):
    course.mark()
    write_rows(course.sheet, read_rows(course.sheet), encoding="cp1252")
    assert course.grade() == 0
    assert COMMENT in page(course)


@pytest.mark.parametrize("loss", ["row", "sheet", "old copy", "record"])
@pytest.mark.sample(2)
def test_marks_outlive_the_loss_of(course, loss):
    blank = course.sheet.read_bytes()
    course.mark()
    {
        "row": lambda: write_rows(course.sheet, read_rows(course.sheet)[1:]),
        "sheet": course.sheet.unlink,
        "old copy": lambda: course.sheet.write_bytes(blank),
        "record": (course.out / "records/marks.json").unlink,
    }[loss]()
    assert course.grade() == 0
    assert course.totals() == ["8.5", "5"]
    assert read_rows(course.sheet)[0]["comment"] == COMMENT


def test_a_mark_can_be_changed_and_a_comment_withdrawn(course):
    course.mark()
    ann, zoe = read_rows(course.sheet)
    write_rows(course.sheet, [ann | {"mark": "0", "comment": ""}, zoe | {"mark": ""}])
    assert course.grade() == 0
    assert course.totals() == ["6", "4"]
    assert "bien" not in page(course)
    assert [row["status"] for row in grades(course.out).values()] == ["graded", "awaiting marks"]


def test_a_resubmission_keeps_the_mark_only_for_the_same_answer(course):
    course.mark()
    file = course.submissions / "ann_1_11_hw.ipynb"
    first = file.read_bytes()
    save(file, worked(course.master, "a1", square=None))
    assert course.grade() == 0
    assert course.totals() == ["4.5", "5"]
    assert grades(course.out)["ann_1"]["resubmitted"] == "resubmitted"

    save(file, worked(course.master, "a1", why="A better answer."))
    assert course.grade() == 0
    new, _, old = read_rows(course.sheet)
    assert (new["mark"], old["mark"], old["comment"]) == ("", "2.5", COMMENT)
    assert "Before: 2.5 Très bien" in new["note"]
    assert old["note"] == "Not counted: the answer is not the one that was marked."
    assert grades(course.out)["ann_1"]["status"] == "awaiting marks"

    file.unlink()
    file.with_name("ann_1_13_hw-1.ipynb").write_bytes(first)
    assert course.grade() == 0
    assert course.totals() == ["8.5", "5"]


def test_a_student_who_is_absent_from_one_run_is_kept(course, capsys):
    course.mark()
    away = (course.submissions / "ann_1_11_hw.ipynb").rename(course.folder / "away")
    assert course.grade() == 0
    assert course.totals() == ["8.5", "5"]
    assert "not in this download, and whose earlier files count: 1." in capsys.readouterr().out
    away.rename(course.submissions / "annmarried_1_19_hw.ipynb")
    assert course.grade() == 0
    assert course.totals() == ["8.5", "5"]


def test_marks_follow_a_renamed_file(course):
    file = (course.submissions / "ann_1_11_hw.ipynb").rename(course.submissions / "hw (1).ipynb")
    assert course.grade() == 0
    course.mark()
    file.rename(course.submissions / "ann.ipynb")
    assert course.grade() == 0
    assert course.totals() == ["8.5", "5"]


def test_a_corrected_master_is_run_again_and_keeps_the_marks(course, capsys):
    course.mark()
    cells = homework_cells()
    cells[5].source, cells[-1].source = "double", "A new rubric."
    cells[-1].metadata.nbgrader["points"] = 5
    save_master(course.master, cells)
    assert course.grade() == 0
    assert "2 run, 0 skipped" in capsys.readouterr().out
    assert course.totals() == ["8.5", "7"]
    assert read_rows(course.sheet)[0]["rubric"] == "A new rubric."
    assert grades(course.out)["ann_1"]["notes"] == "why was marked out of 4, not 5."


@pytest.mark.parametrize("mark", ["5", "-1", "02. Mai", "3/4", "nan"])
@pytest.mark.sample(2)
def test_an_impossible_mark_is_named_and_left_to_be_corrected(course, capsys, mark):
    ann, zoe = course.marked_rows()
    write_rows(course.sheet, [ann | {"mark": mark}, zoe])
    assert course.grade() == 1
    assert f"mark {mark!r} for ann_1, why is not a number from 0 to 4" in capsys.readouterr().err
    assert read_rows(course.sheet)[0]["mark"] == mark
    write_rows(course.sheet, [ann, zoe])
    assert course.grade() == 0
    assert course.totals() == ["8.5", "5"]


def test_a_mark_above_what_the_question_is_now_worth_is_not_counted(course, capsys):
    course.mark()
    cells = homework_cells()
    cells[-1].metadata.nbgrader["points"] = 2
    save_master(course.master, cells)
    assert course.grade() == 0
    ann = grades(course.out)["ann_1"]
    assert (ann["total"], ann["status"]) == ("6", "review")
    assert ann["notes"] == "Mark why again: it is not worth 2.5 any more."
    assert "1 mark no longer counts: “why” is now worth less" in capsys.readouterr().out
    assert "Settle it" not in Marker(course.out).student("ann").text


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda rows: [rows[0] | {"key": ""}], "Row 2 of"),
        (lambda rows: [{"student": "ann_1", "mark": "3"}], "lost one of its headings"),
        (
            lambda rows: [
                row | {"key": other["key"]} for row, other in zip(rows[::-1], rows, strict=True)
            ],
            "has the student zoë_2, but its key is for ann_1, why",
        ),
        (lambda rows: [rows[0] | {"question": "how"}], "has the question how, but its key"),
    ],
)
def test_a_sheet_that_cannot_be_trusted_is_left_alone(course, capsys, spoil, message):
    write_rows(course.sheet, spoil(course.marked_rows()), encoding="cp1252")
    before = course.sheet.read_bytes()
    assert course.grade() == 1
    assert message in capsys.readouterr().err
    assert course.sheet.read_bytes() == before


def test_a_name_that_a_spreadsheet_has_recoded_still_agrees_with_its_key(course):
    for file, name in zip(sorted(course.submissions.iterdir()), ["007", "Жанна"], strict=True):
        file.rename(file.with_name(f"{name}.ipynb"))
    assert course.grade() == 0
    first, second = course.marked_rows()
    write_rows(course.sheet, [first | {"student": "7"}, second], encoding="cp1252")
    assert course.grade() == 0
    assert course.totals() == ["8.5", "5"]


def test_two_rows_that_disagree_are_a_conflict(course):
    ann, zoe = course.marked_rows()
    write_rows(course.sheet, [ann, zoe, ann | {"mark": "3"}])
    assert course.grade() == 0
    assert course.totals() == ["6", "5"]
    assert read_rows(course.sheet)[0]["note"] == "Two marks disagree: 2.5 and 3. Enter one."


def test_marks_saved_as_a_workbook_are_not_passed_over(course, capsys):
    course.sheet.with_suffix(".xlsx").write_bytes(b"PK")
    assert course.grade() == 1
    assert "marks.xlsx is newer" in capsys.readouterr().err


def test_what_was_typed_into_the_grades_is_copied_before_it_is_replaced(course, capsys):
    (course.out / "grades.csv").write_text("my own totals")
    assert course.grade() == 0
    assert "grades.csv had been edited" in capsys.readouterr().err
    assert [f.read_text() for f in course.out.glob("records/copies/grades*")] == ["my own totals"]


def test_format_1_still_opens_and_a_newer_one_is_refused(course, capsys):
    """The key is written out, because marks stored by any release must find their answers."""
    entry = {"question": "why", "student": "ann_1", "answer": "", "out_of": "4", "mark": "3"}
    record = {
        "format": 1,
        "content": {"separator": ",", "entries": {"f3a3e66b045ba20821e6": entry}},
    }
    course.sheet.unlink()
    save(course.out / "records/marks.json", record)
    assert course.grade() == 0
    assert course.totals() == ["9", "4"]
    (course.out / "records/marks.json").write_text(json.dumps(record | {"format": FORMAT + 1}))
    assert course.grade() == 1
    assert "newer One Neuron" in capsys.readouterr().err


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("=+-@ ;\t\na(|"))
def test_text_is_defused_and_comes_back_whole(text):
    cell = as_text(text)
    assert from_text(cell) == text
    assert cell.lstrip()[:1] not in set("=+-@")
    assert not any(f"{separator}=" in cell for separator in ";\t\n")
