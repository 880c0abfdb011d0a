"""Two windows, two markers, the sheet and `grade` all at once: nothing is lost."""

import shutil

import pytest

from tests.one_neuron.grading.classroom.marking.marker import Marker, feedback, update
from tests.one_neuron.grading.course_kit import (
    as_exported_now,
    grades,
    homework_cells,
    read_rows,
    run,
    save,
    save_master,
    worked,
    write_rows,
)


def test_two_windows_that_disagree_are_a_conflict_until_one_is_kept(course):
    one, other = Marker(course.out).answer("ann"), Marker(course.out).answer("ann")
    one.save("mark", points=1).save("mark", points=2)
    other.save("mark", points=3).save("comment", comment="Good.")
    assert update(course)[0] == "6"
    assert grades(course.out)["ann_1"]["status"] == "review"
    assert "Two marks disagree" in read_rows(course.sheet)[0]["note"]
    assert "Two changes to the mark for why disagree" in one.overview().text
    one.answer("ann").keep("2")
    assert update(course)[0] == "8"
    assert grades(course.out)["ann_1"]["status"] == "graded"
    assert "Good." in feedback(course, "ann")


def test_passing_through_anothers_mark_does_not_replace_it(course):
    one, other = Marker(course.out).answer("ann"), Marker(course.out).answer("ann")
    one.save("mark", points=1)
    other.save("mark", points=1)
    assert update(course)[0] == "7"
    other.save("mark", points=2)
    assert "changed in two places" in one.answer("ann").text


def test_a_total_in_conflict_is_not_uploaded(course):
    export = course.folder / "export.csv"
    export.write_text("Student,ID,Section,Homework (7)\nPoints Possible,,,10\nAnn,1,A,\n")
    course.mark()
    assert course.grade("--gradebook", export, "--late-penalty-by", "here") == 0
    assert (course.out / "gradebook-filled.csv").exists()
    for points, window in enumerate([Marker(course.out).student("ann") for _ in range(2)]):
        window.save("adjustment", points=points, reason="Bonus.")
    assert course.grade("--gradebook", as_exported_now(export)) == 0
    assert not (course.out / "gradebook-filled.csv").exists()


def test_an_open_sheet_does_not_undo_the_page(course):
    course.mark()
    ann, zoe = read_rows(course.sheet)
    Marker(course.out).answer("ann").save("mark", points=4).save("comment", comment="")
    update(course)
    write_rows(course.sheet, [ann, zoe | {"mark": "2"}])
    assert update(course) == ["10", "6"]
    assert "bien" not in feedback(course, "ann")


def test_the_sheet_and_the_page_can_conflict_and_the_sheet_can_settle_it(course):
    rows = course.marked_rows()
    Marker(course.out).answer("ann").save("mark", points=4)
    write_rows(course.sheet, rows)
    assert update(course) == ["6", "5"]
    assert "in marks.csv" in Marker(course.out).answer("ann").text
    ann, zoe = read_rows(course.sheet)
    write_rows(course.sheet, [ann | {"mark": "3"}, zoe])
    assert update(course) == ["9", "5"]


def test_an_older_sheet_saved_over_a_correction_is_a_conflict(course):
    ann, zoe = course.marked_rows()
    write_rows(course.sheet, [ann | {"mark": "1"}, zoe])
    update(course)
    older = course.sheet.read_bytes()
    ann, zoe = read_rows(course.sheet)
    write_rows(course.sheet, [ann | {"mark": "4"}, zoe])
    assert update(course) == ["10", "5"]
    course.sheet.write_bytes(older)
    assert update(course) == ["6", "5"]
    assert "Two marks disagree: 4 and 1" in read_rows(course.sheet)[0]["note"]


def test_a_sheet_that_stays_open_can_go_on_to_other_rows(course):
    ann, zoe = course.marked_rows()
    write_rows(course.sheet, [ann, zoe | {"mark": ""}])
    update(course)
    write_rows(course.sheet, [ann, zoe])
    assert update(course) == ["8.5", "5"]


@pytest.mark.parametrize("marks", [["4"], [""], ["4", "3"]])
@pytest.mark.sample(1)
def test_a_merge_brings_a_correction_and_does_not_undo_it(course, marks):
    course.mark()
    copy = shutil.copytree(course.out, course.folder / "theirs")
    for mark in marks:
        ann, zoe = read_rows(copy / "marks.csv")
        write_rows(copy / "marks.csv", [ann | {"mark": mark}, zoe])
        assert run("mark", copy, "--update") == 0
    for ours, theirs in [(course.out, copy), (copy, course.out)]:
        assert run("mark", ours, "--merge", theirs) == 0
        assert grades(ours)["ann_1"]["why"] == marks[-1]
        assert grades(ours)["ann_1"]["status"] != "review"


def test_a_cell_emptied_in_a_sheet_that_stayed_open_gets_a_note(course, capsys):
    ann, zoe = course.marked_rows()
    course.mark()
    write_rows(course.sheet, [ann | {"mark": "", "comment": ""}, zoe])
    assert course.grade() == 0
    assert "not withdrawn them: the mark for ann_1, why; the comment" in capsys.readouterr().err
    assert update(course) == ["8.5", "5"]
    ann, zoe = read_rows(course.sheet)
    write_rows(course.sheet, [ann | {"mark": "", "comment": ""}, zoe])
    assert update(course) == ["6", "5"]
    assert "bien" not in feedback(course, "ann")


def test_a_mark_for_an_answer_that_was_replaced_meanwhile_is_kept_apart(course):
    marker = Marker(course.out).answer("ann")
    save(course.submissions / "ann_1_11_hw.ipynb", worked(course.master, "a1", why="Better."))
    assert course.grade() == 0
    marker.save("mark", points=1)
    assert update(course)[0] == "6"
    new, _, old = read_rows(course.sheet)
    assert (new["mark"], old["mark"], old["answer"]) == ("", "1", "Because of the signs.")
    assert "The earlier one had the mark 1" in Marker(course.out).answer("ann").text


def test_two_markers_merge_their_copies(course, capsys):
    copy = shutil.copytree(course.out, course.folder / "theirs")
    Marker(course.out).answer("ann").save("mark", points=1).save("comment", comment="Ours.")
    Marker(copy).answer("ann").save("mark", points=1).save("comment", comment="Theirs.")
    ann, zoe = read_rows(copy / "marks.csv")
    write_rows(copy / "marks.csv", [ann, zoe | {"mark": "2"}])
    for _ in range(2):
        assert run("mark", course.out, "--merge", copy) == 0
        assert course.totals() == ["7", "6"]
    assert "Ours" not in feedback(course, "ann") and "Theirs" not in feedback(course, "ann")
    Marker(course.out).answer("ann").keep("Theirs.")
    assert run("mark", course.out, "--merge", copy) == 0
    assert "Theirs." in feedback(course, "ann")
    assert f"{copy}: 0." in capsys.readouterr().out


def test_a_merge_says_what_it_did(course, capsys):
    course.mark()
    copy = shutil.copytree(course.out, course.folder / "theirs")
    cells = homework_cells()
    cells[-1].metadata.nbgrader["points"] = 6
    assert run("grade", save_master(course.master, cells), course.submissions, "--out", copy) == 0
    Marker(copy).answer("ann").save("mark", points=1).answer("zo").save("mark", points=2)
    Marker(course.out).answer("zo").save("mark", points=3)
    assert run("mark", course.out, "--merge", copy) == 0
    told = capsys.readouterr().out
    assert told.count("Replaced") == 1 and "the mark for ann_1, why: 2.5 is now 1" in told
    assert "on the marking page: 1." in told and "out of 12. Yours, out of 10" in told
    choices = Marker(course.out).answer("zo").page.select(".conflict button")
    assert {one.b.text: f"from {copy}" in one.text for one in choices} == {"2": True, "3": False}


def test_a_correction_is_merged_though_the_file_was_renamed_meanwhile(course):
    file = (course.submissions / "ann_1_11_hw.ipynb").rename(course.submissions / "a (1).ipynb")
    assert course.grade() == 0
    course.mark()
    copy = shutil.copytree(course.out, course.folder / "theirs")
    file.rename(course.submissions / "ann.ipynb")
    assert course.grade() == 0
    Marker(copy).answer("a").save("mark", points=4)
    assert run("mark", course.out, "--merge", copy) == 0
    assert course.totals() == ["10", "5"]


def test_another_class_is_not_merged(course, capsys):
    copy = shutil.copytree(course.out, course.folder / "theirs")
    for file in course.submissions.iterdir():
        file.write_bytes(b"%PDF")
    assert course.grade() == 0
    assert run("mark", course.out, "--merge", copy) == 1
    assert "no submission in common" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("ending", "message"),
    [('{"id": "ha', ""), ("nonsense\n", "damaged line"), ('{"format": 99}\n', "newer One Neuron")],
)
def test_only_a_line_that_was_never_finished_is_passed_over(course, capsys, ending, message):
    Marker(course.out).answer("ann").save("mark", points=1)
    [log] = course.out.glob("records/marking/*")
    with log.open("a") as file:
        file.write(ending)
    assert run("mark", course.out, "--update") == bool(message)
    assert message in capsys.readouterr().err
    assert course.totals()[0] == ("6" if message else "7")
