"""From an export to an upload, and through a model of each importer back into the gradebook.

The models follow the sources that docs/reference/submissions.md names.
"""

import csv
import io
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest

from one_neuron.submissions import lms
from one_neuron.submissions.csv_files import read_sheet
from one_neuron.submissions.lms.interface import Export, Lms, Row
from one_neuron.submissions.students import Student, Submission
from tests.one_neuron.grading.classroom.marking.marker import Marker, feedback, update
from tests.one_neuron.grading.course_kit import (
    Course,
    as_exported_now,
    grades,
    read_rows,
    run,
    write_rows,
)

LIBREOFFICE = Path(__file__).with_name("libreoffice")
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (70),Homework (77),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,5.00,10.00,(read only)
"Ng, Zoë",2,z2,zng,A,,-1,,50
"Doe, Ann",1,a1,adoe,A,ill,4.00,,80
"Roe, Kim",3,007,kroe,B,,3.00,7.00,60
"""
MOODLE = """\
\ufeffIdentifier,Full name,ID number,Status,Grade,Maximum grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 41,Ann Doe,a1,Submitted for grading - 2 hours late,,10.00,Yes,\
"Monday, 5 October 2026, 9:00 AM",-,
Participant 42,Zoë Ng,z2,Submitted for grading,,10.00,Yes,\
"Monday, 5 October 2026, 7:00 AM","Tuesday, 6 October 2026, 8:15 AM",See me
"""
GERMAN = """\
ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;\
Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar
Teilnehmer/in41;Ann Doe;Zur Bewertung abgegeben;;10,00;Ja;Montag, 5. Oktober 2026, 09:00;-;
Teilnehmer/in42;Zoë Ng;Zur Bewertung abgegeben;;10,00;Ja;Montag, 5. Oktober 2026, 07:00;-;
"""
TEAMS = """\
Identifier,Full name,ID number,Status,Group,Grade,Maximum grade,Grade can be changed,\
Last modified (grade)
Participant 41,Zoë Ng,z2,Submitted for grading,Blue: 2,,10.00,Yes,-
Participant 42,Ann Doe,a1,Submitted for grading,Red,,10.00,Yes,-
Participant 43,Kim Roe,k3,Submitted for grading,Red,,10.00,Yes,-
Participant 44,Lee Poe,l4,No submission,Green,,10.00,Yes,-
"""
BOTH = {("1", "77"): "8.5", ("2", "77"): "5"}
KEPT = "the gradebook holds another grade; to send yours, add --replace ID"
HERE = ("--late-penalty-by", "here")


def fill(course, text, *options, encoding="utf-8", side=HERE):
    (course.folder / "export.csv").write_text(text, encoding=encoding)
    as_exported_now(course.folder / "export.csv")
    return run("mark", course.out, "--gradebook", course.folder / "export.csv", *side, *options)


def upload(course):
    path = course.out / "gradebook-filled.csv"
    return list(csv.reader(io.StringIO(path.read_bytes().decode()))) if path.exists() else None


def canvas_posts(course):
    """Every cell that Canvas would act on, by user and assignment. A blank one erases a grade."""
    header, *rows = upload(course) or [["Student", "ID", "Section", "Nothing (0)"]]
    assert len(header) > 3
    assert header[:2] == ["Student", "ID"]
    section = header.index("Section")
    assert header[2:section] in ([], ["SIS Login ID"], ["SIS User ID", "SIS Login ID"])
    assert not any("Points Possible" in row[0] for row in rows)  # that row sets the maximum
    return {
        (row[1], header[place].rpartition("(")[2].rstrip(")")): row[place]
        for row in rows
        for place in range(section + 1, len(header))
    }


def moodle_posts(course, headings=("Identifier", "Grade", "Last modified (grade)")):
    """Each participant's grade and the time that guards it. Any comment would be written too."""
    header, *rows = upload(course)
    assert len(set(header) - set(headings)) == 1  # the name
    identifier, grade, modified = map(header.index, headings)
    return {row[identifier]: (row[grade], row[modified]) for row in rows}


def unmatched(course):
    return {row["student"]: row["reason"] for row in read_rows(course.out / "unmatched.csv")}


def rename(course, *names):
    for file, name in zip(sorted(course.submissions.iterdir()), names, strict=True):
        file.rename(course.submissions / name)
    assert course.grade() == 0
    course.mark()


def as_moodle(course, *names):
    names = names or ("Ann Doe_41", "Zoë Ng_42")
    rename(course, *(f"{name}_assignsubmission_file_hw.ipynb" for name in names))


def remark(course, mark):
    """Change Ann's written mark, to which her checks add 6."""
    ann, *others = read_rows(course.sheet)
    write_rows(course.sheet, [ann | {"mark": mark}, *others])


def with_anns(grade):
    return CANVAS.replace("4.00,,", f"4.00,{grade},")


@pytest.mark.parametrize(
    ("export", "encoding"),
    [
        (CANVAS, "utf-8-sig"),
        ("Grades, term 1\n\n" + CANVAS, "cp1252"),
        (CANVAS.replace(",", ";").replace(".", ","), "utf-16"),
        (CANVAS.replace(",1,a1", ",1.0,a1"), "utf-8"),
        (
            "LastName,FirstName,ID,SIS Login ID,Section,hw (77)\n    Points Possible,,,,,10.00\n"
            "Doe,Ann,1,adoe,A,\nNg,Zoë,2,zng,A,\n",
            "utf-8-sig",
        ),
    ],
    ids=["as exported", "with a title", "semicolons", "decimal ids", "names in two columns"],
)
@pytest.mark.sample(2)
def test_canvas_is_sent_our_grades_and_nothing_else(course, export, encoding):
    course.mark()
    assert fill(course, export, encoding=encoding) == 0
    assert canvas_posts(course) == BOTH
    assert grades(course.out)["zoë_2"]["late"] == "late"


@pytest.mark.parametrize("name", ["canvas-commas.csv", "canvas-semicolons.csv"])
def test_a_canvas_export_saved_by_libreoffice(course, name):
    course.mark()
    assert course.grade("--gradebook", LIBREOFFICE / name, *HERE) == 0
    assert canvas_posts(course) == BOTH
    assert "Ng, Zoë" in [row[0] for row in upload(course)]
    assert unmatched(course) == {"Roe, Kim 3": "in the gradebook, but no submission matches"}


def test_a_moodle_worksheet_saved_by_libreoffice(course):
    as_moodle(course)
    assert course.grade("--gradebook", LIBREOFFICE / "moodle.csv") == 0
    assert moodle_posts(course) == {
        "Participant 41": ("8.5", "-"),
        "Participant 42": ("5", "Tuesday, 6 October 2026, 8:15 AM"),
    }
    assert [row["late"] for row in grades(course.out).values()] == ["late", ""]


def test_marks_saved_by_libreoffice_in_cyrillic_reach_canvas(tmp_path, capsys):
    stored = Path(__file__).parents[2] / "stored/format1"
    course = Course(shutil.copytree(stored, tmp_path / "course"))
    shutil.copy(LIBREOFFICE / "marks-cyrillic.csv", course.sheet)
    assert course.grade("--gradebook", LIBREOFFICE / "canvas-commas.csv", *HERE) == 0
    assert capsys.readouterr().err.count("marks.csv as Windows-1251") == 1
    assert canvas_posts(course) == {("1", "77"): "8.5", ("2", "77"): "7.5"}
    assert "Очень хорошо" in (course.out / "feedback/zoe_2.html").read_text(encoding="utf-8")
    assert "Très bien" in (course.out / "feedback/ann_1.html").read_text(encoding="utf-8")


def test_an_unfinished_total_is_never_entered(course, capsys):
    assert fill(course, CANVAS) == 0
    assert upload(course) is None
    assert unmatched(course)["Doe, Ann 1"] == "written answers are not marked yet"
    course.mark()
    assert upload(course) is None  # the export may be days old by now
    assert "export the gradebook afresh" in capsys.readouterr().out


def test_after_a_total_changes_an_upload_needs_a_fresh_export(course, capsys):
    course.mark()
    assert fill(course, CANVAS) == 0
    Marker(course.out).answer("ann").save("comment", comment="No total changes.")
    for options in [(), ("--gradebook", course.folder / "export.csv")]:
        assert course.grade(*options) == 0
        assert canvas_posts(course) == BOTH
    remark(course, "4")
    update(course)
    assert upload(course) is None
    for _ in range(2):
        assert course.grade("--gradebook", course.folder / "export.csv") == 1
        assert "Export the gradebook again" in capsys.readouterr().err
        assert upload(course) is None
    assert fill(course, CANVAS) == 0
    assert canvas_posts(course)["1", "77"] == "10"


def test_a_grade_that_the_teacher_entered_is_kept_and_listed(course):
    course.mark()
    assert fill(course, with_anns("9.00")) == 0
    assert canvas_posts(course) == {("2", "77"): "5"}
    assert read_rows(course.out / "unmatched.csv")[0] == {
        "student": "Doe, Ann 1",
        "reason": KEPT,
        "in the gradebook": "9.00",
        "here": "8.5",
    }
    assert fill(course, with_anns("9.00"), "--replace-grades") == 0
    assert canvas_posts(course) == BOTH


@pytest.mark.parametrize("cell", ["EX", "N/A"])
def test_the_excused_and_the_unassigned_are_never_graded(course, cell):
    course.mark()
    assert fill(course, with_anns(cell), "--replace-grades") == 0
    assert canvas_posts(course) == {("2", "77"): "5"}


def test_a_grade_in_the_gradebook_changes_only_when_asked(course, capsys):
    course.mark()
    assert fill(course, CANVAS) == 0
    remark(course, "4")
    assert fill(course, with_anns("8.50")) == 0  # from our upload, or put back by hand
    assert unmatched(course)["Doe, Ann 1"] == KEPT
    for known_as in ("1", "A1", "adoe"):
        assert fill(course, with_anns("8.50"), "--replace", known_as) == 0
        assert canvas_posts(course)["1", "77"] == "10"
    assert fill(course, with_anns("8.50")) == 0  # to ask once is not to ask for ever
    assert ("1", "77") not in canvas_posts(course)
    assert fill(course, with_anns("10.00")) == 0
    assert ("1", "77") not in canvas_posts(course) and "Doe, Ann 1" not in unmatched(course)
    assert fill(course, CANVAS, "--replace", "99") == 1
    assert "have the id 99" in capsys.readouterr().err


def test_canvas_is_sent_nothing_until_it_is_clear_who_takes_the_penalty(course, capsys):
    course.mark()
    Marker(course.out).overview().save("late penalty", points=2, unit="points")
    assert fill(course, CANVAS, side=()) == 1
    assert "--late-penalty-by lms" in capsys.readouterr().err
    assert upload(course) is None
    assert fill(course, CANVAS) == 0
    assert canvas_posts(course)["2", "77"] == "3"
    assert fill(course, CANVAS, side=("--late-penalty-by", "lms")) == 0
    assert canvas_posts(course) == BOTH
    assert "before any penalty" in feedback(course, "zo")
    assert "The LMS takes any penalty" in Marker(course.out).overview().text

    reduced = CANVAS.replace("-1,,", "-1,4.00,")
    assert fill(course, reduced, side=()) == 0
    assert "may have had a penalty taken off" in unmatched(course)["Ng, Zoë 2"]
    assert fill(course, reduced, "--replace", "2", side=()) == 0
    assert canvas_posts(course) == BOTH


@pytest.mark.parametrize("side", ["lms", "here"])
def test_canvass_zero_for_missing_work_is_named_and_replaced_if_asked(course, side):
    """`Submission#score_missing` enters it at the deadline, and it stays when work comes."""
    course.mark()
    export = with_anns("9.00").replace("-1,,", "-1,0.00,").replace("7.00", "0.00")
    assert fill(course, export, side=("--late-penalty-by", side)) == 0
    assert upload(course) is None
    assert "missing work; to send yours, add --replace zeros" in unmatched(course)["Ng, Zoë 2"]
    assert fill(course, export, "--replace", "zeros", side=()) == 0
    assert canvas_posts(course) == {("2", "77"): "5"}  # Kim sent nothing, and keeps the zero


def test_moodle_is_asked_about_only_if_a_penalty_is_taken_here(course):
    as_moodle(course)
    assert fill(course, MOODLE, side=()) == 0
    Marker(course.out).overview().save("late penalty", points=2, unit="points")
    assert fill(course, MOODLE, side=()) == 1
    assert upload(course) is None


@pytest.mark.parametrize(
    ("cells", "agrees"), [("9,10", True), ("8,10", False), ("8.5,10.0", True), ("9.0,10.0", False)]
)
@pytest.mark.sample(2)
def test_a_grade_is_compared_as_moodle_rounds_it(course, cells, agrees):
    as_moodle(course)
    export = MOODLE.replace("late,,10.00", f"late,{cells}").replace("10.00", "10")
    assert fill(course, export) == 0
    assert list(moodle_posts(course)) == ["Participant 42"]
    assert unmatched(course) == ({} if agrees else {"Ann Doe 41": KEPT})


@pytest.mark.parametrize(
    ("export", "submitted", "draft"),
    [
        (MOODLE, "Submitted for grading", "Draft (not submitted)"),
        (MOODLE, "Submitted for grading", "Reopened"),
        (GERMAN, "Zur Bewertung abgegeben", "Entwurf (nicht abgegeben)"),
    ],
)
@pytest.mark.sample(1)
def test_a_draft_waits_for_a_look(course, export, submitted, draft):
    as_moodle(course)
    assert fill(course, export.replace(submitted, draft, 1)) == 0
    assert len(upload(course)) == 2 and "under review" in unmatched(course)["Ann Doe 41"]
    assert course.grade() == 0
    assert grades(course.out)["Ann Doe_41"]["notes"] == f"Its status in Moodle is “{draft}”."
    assert fill(course, export) == 0
    assert len(upload(course)) == 3


def test_moodle_in_german(course):
    as_moodle(course)
    assert fill(course, GERMAN) == 0
    assert moodle_posts(course, ("ID", "Bewertung", "Zuletzt geändert (Bewertung)")) == {
        "Teilnehmer/in41": ("8.5", "-"),
        "Teilnehmer/in42": ("5", "-"),
    }


def test_rows_that_moodle_would_skip_are_listed(course):
    as_moodle(course)
    export = MOODLE.replace("10.00", "8.00").replace("g,,8.00,Yes", "g,,8.00,No")
    assert fill(course, export, "--points", "raw") == 0
    assert upload(course) is None
    assert unmatched(course) == {
        "Ann Doe 41": "Moodle takes no grade above the maximum",
        "Zoë Ng 42": "locked or overridden in Moodle’s gradebook",
    }


def test_blind_marking_in_moodle(course):
    as_moodle(course, "Participant_41", "Participant_42")
    export = "Identifier,Status,Grade,Maximum grade,Last modified (grade)\n"
    export += "".join(f"Participant {n},Submitted for grading,,10.00,-\n" for n in (42, 41))
    assert fill(course, export) == 0
    assert moodle_posts(course) == {"Participant 41": ("8.5", "-"), "Participant 42": ("5", "-")}


@pytest.mark.parametrize("language", ["English", "translated"])
@pytest.mark.sample(1)
def test_each_member_gets_the_teams_grade_whatever_its_number(course, language):
    as_moodle(course, "Red_41", "Blue 2_42")
    headings = ("Identifier", "Grade", "Last modified (grade)")
    export = TEAMS
    if language == "translated":
        headings = ("Identifiant", "Note", "Modifiée")
        export = "Identifiant,Nom,Numéro,Statut,Groupe,Note,Maximum,Modifiable,Modifiée\n"
        export += TEAMS.partition("\n")[2]
    assert fill(course, export) == 0
    assert {who[-2:]: grade for who, (grade, _) in moodle_posts(course, headings).items()} == {
        "41": grades(course.out)["Blue 2_42"]["total"],
        "42": grades(course.out)["Red_41"]["total"],
        "43": grades(course.out)["Red_41"]["total"],
    }
    assert len(set(course.totals())) == 2
    assert {row["status"] for row in grades(course.out).values()} == {"graded"}


def test_a_folders_number_alone_gives_nobody_a_grade(course):
    as_moodle(course, "Blue_41", "Red_42")
    assert fill(course, MOODLE.replace("Ann Doe", "")) == 0
    assert upload(course) is None
    assert "has the file’s name and id" in unmatched(course)["Red_42"]


@pytest.mark.parametrize(
    ("names", "users"),
    [
        (["a1.ipynb", "zng.ipynb"], ["1", "2"]),
        (["Ann.ipynb", "ng_zoe_final.ipynb"], ["1", "2"]),
        (["a.ipynb", "kim.ipynb"], []),
        (["Ann Doe_41_assignsubmission_file_hw.ipynb", "ngzoë.ipynb"], ["1", "2"]),
        (["a_3_1_11_hw.ipynb", "ngzoë_2_12_hw.ipynb"], ["2"]),
        (["doeann_1_3_11_hw.ipynb", "team_9_2_12_hw.ipynb"], ["1", "2"]),
    ],
)
@pytest.mark.sample(2)
def test_a_row_is_filled_only_where_the_files_name_bears_it_out(course, names, users):
    rename(course, *names)
    assert fill(course, CANVAS.replace("7.00", "")) == 0
    assert canvas_posts(course) == {(user, "77"): BOTH[user, "77"] for user in users}


def test_an_id_that_the_teacher_supplies_needs_no_name_to_bear_it_out(course):
    rename(course, "a.ipynb", "kim.ipynb")
    Marker(course.out).student("a").save("student ID", text="a1")
    assert course.grade() == 0
    assert fill(course, CANVAS) == 0
    assert canvas_posts(course) == {("1", "77"): "8.5"}


def test_a_supplied_id_is_never_said_to_be_typed(course):
    Marker(course.out).student("ann").save("student ID", text="z2")
    assert course.grade() == 0
    assert fill(course, CANVAS) == 0
    ann, zoe = (row["notes"] for row in grades(course.out).values())
    assert "You supplied the ID z2, which belongs to Ng, Zoë" in ann and "typed by zoë_2" in ann
    assert zoe == "Shared student ID: also used for ann_1."
    assert "you supplied the ID z2" in Marker(course.out).student("ann").text


def test_a_new_lms_is_one_module_and_one_line(course, monkeypatch):
    def claim(contents):
        names = {upload: upload.name.split("~") for upload in contents if "~" in upload.name}
        return {
            upload: Submission(Student(f"slate {number}", name, "Slate", number), upload)
            for upload, (name, number, _) in names.items()
        }

    def read_export(path, column, titles):
        sheet = read_sheet(path, lambda rows: 0 if rows[0] == ["pupil", "score"] else None)
        rows = [Row(n, n, [], grade, [n]) for n, grade in sheet.rows.values()] if sheet else None
        return rows and Export("Slate", sheet.header, rows, None)

    slate = Lms(claim, read_export, lambda submission, rows: [rows[submission.student.lms_id]])
    monkeypatch.setitem(lms.KNOWN, "Slate", slate)
    rename(course, "Ann~7~hw.ipynb", "Zoë~8~hw.ipynb")
    assert fill(course, "pupil,score\n7,\n8,3\n") == 0
    assert upload(course) == [["pupil", "score"], ["7", "8.5"]]
    assert unmatched(course) == {"8 8": KEPT}


def test_two_files_for_one_row_fill_nothing(course):
    rename(course, "a1.ipynb", "adoe.ipynb")
    assert fill(course, CANVAS) == 0
    assert upload(course) is None


@pytest.mark.parametrize(
    ("export", "note"),
    [
        (CANVAS.replace("a1", "a7"), "Typed the ID a1, but the gradebook has a7."),
        (
            CANVAS.replace("a1", "a7").replace("007", "A1"),
            "Typed the ID a1, which belongs to Roe, Kim, but the gradebook has a7.",
        ),
        (CANVAS.replace("a1", "").replace("z2", ""), ""),
        (CANVAS.replace("a1", "1234").replace("adoe", "A1@example.org"), ""),
    ],
    ids=["mistyped", "a classmate's", "the export has no such IDs", "the start of an email"],
)
@pytest.mark.sample(2)
def test_a_typed_id_is_held_against_the_export(course, export, note):
    course.mark()
    assert fill(course, export) == 0
    ann = grades(course.out)["ann_1"]
    assert (ann["status"], ann["notes"]) == ("review" if note else "graded", note)
    if note:  # the grade waits until the teacher has looked
        assert len(canvas_posts(course)) == len(BOTH) - 1
        assert "under review" in (course.out / "unmatched.csv").read_text("utf-8-sig")
    else:
        assert canvas_posts(course) == BOTH


def test_an_unclear_column_or_maximum_is_asked_about(course, capsys):
    course.mark()
    export = CANVAS.replace("Homework", "Week 2").replace("10.00", "100.00")
    assert fill(course, export) == 1
    assert "--column. It has:\n  Quiz (70)\n  Week 2 (77)" in capsys.readouterr().err
    assert fill(course, export, "--column", "week2") == 1
    assert "out of 100, but the master is out of 10" in capsys.readouterr().err
    assert fill(course, export, "--column", "week 2", "--points", "scaled") == 0
    assert canvas_posts(course)["1", "77"] == "85"
    assert fill(course, export) == 0  # both are remembered
    assert canvas_posts(course)["1", "77"] == "85"
    assert fill(course, export, "--column", "Week 2 (77)", "--points", "raw") == 0
    assert canvas_posts(course) == BOTH


@pytest.mark.parametrize(
    ("export", "message"),
    [
        ("name,mark\nann,3\n", "not an export that can be filled"),
        ("Student,ID,Section,Assignment 1 (5)\nDoe,1,A,\n", "--column. It has:\n  Assignment 1"),
        (CANVAS.replace(",1,a1", ',"3,001",a1'), "'3,001' for an ID"),
        (CANVAS.replace(",1,a1", ",2,a1"), "2 rows"),
        (MOODLE.replace("Maximum grade", "Scale"), "graded on a scale"),
        (MOODLE.replace("(grade)", ""), "lost its column “Last modified (grade)”"),
    ],
    ids=["another file", "another assignment", "a grouped id", "twins", "a scale", "no time"],
)
def test_an_export_that_cannot_be_filled_safely_is_refused(course, capsys, export, message):
    assert fill(course, export) == 1
    assert message in capsys.readouterr().err
    assert upload(course) is None


def test_a_column_that_canvas_would_ignore_is_refused(course, capsys):
    export = CANVAS.replace("Homework", "Final Score perceptron")
    assert fill(course, export, "--column", "Final Score perceptron") == 1
    assert "any name with “Final Score” in it" in capsys.readouterr().err


def test_our_own_upload_is_not_taken_for_an_export(course, capsys):
    course.mark()
    assert fill(course, CANVAS) == 0
    assert course.grade("--gradebook", course.out / "gradebook-filled.csv") == 1
    assert "is written by this command" in capsys.readouterr().err
    assert canvas_posts(course) == BOTH


def test_canvas_feedback_opens_under_the_submitted_files_name(course, capsys):
    (course.submissions / "kim_3_13_hw.pdf").write_bytes(b"%PDF")
    course.mark()
    assert "feedback.zip has no page for kim_3" in capsys.readouterr().out
    with zipfile.ZipFile(course.out / "feedback.zip") as archive:
        names = archive.namelist()
        notebook = nbformat.reads(archive.read(names[0]).decode(), 4)
    assert names == ["to-ann_1_11_feedback.ipynb", "to-zoë_2_12_feedback.ipynb"]
    nbformat.validate(notebook)
    assert [cell.cell_type for cell in notebook.cells] == ["markdown"]
    assert "Très bien" in notebook.cells[0].source


def test_moodle_feedback_is_the_page_itself_and_goes_with_its_student(course):
    as_moodle(course)
    with zipfile.ZipFile(course.out / "feedback.zip") as archive:
        page = archive.read("Ann Doe_41_assignsubmission_file_/feedback.html")
    assert page == (course.out / "feedback/Ann Doe_41.html").read_bytes()
    rename(course, "ann.ipynb", "zoe.ipynb")
    assert not (course.out / "feedback.zip").exists()
