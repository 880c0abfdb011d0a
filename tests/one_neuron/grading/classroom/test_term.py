"""Whole terms, played at random beside a plain model.

The latest work counts, the last decision stands or a conflict is shown, and no upload changes a
grade unasked.
"""

import itertools
import os
import random
import shutil
import time
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from one_neuron.grading.classroom.marking.page.forms import read_form
from one_neuron.grading.classroom.marking.page.marked_class import MarkedClass
from tests.one_neuron.grading.course_kit import (
    as_exported_now,
    grades,
    read_rows,
    run,
    save,
    worked,
    write_rows,
)
from tests.sampling import EXHAUSTIVE

TERMS = range(24 if EXHAUSTIVE else 4)
CHECKS = {"ann_1": 6, "zoë_2": 4}
MARKS = ["1", "2.5", "4", ""]  # few, so that they often come round again
OVERRIDE = "override of double_check"
VALUES = {"mark": MARKS, "comment": ["Good.", "Why?", ""], OVERRIDE: ["0.5", "1", ""]}
IN_THE_SHEET = ("mark", "comment")
PENALTY = 2


@dataclass(frozen=True, eq=False)
class Decision:
    thing: tuple[str, str, str]  # the student, their answer's text if that matters, and the field
    value: str | None  # None: a repeat, which may raise a conflict but never win
    saw: frozenset


@dataclass
class Sheet:
    """marks.csv as it stands in a spreadsheet's window."""

    rows: list[dict]
    saw: set
    first_rows: list[dict]


@dataclass
class Folder:
    """One marker's copy of the results, and what the model says that it knows."""

    out: Path
    answers: dict[str, str]
    known: set = field(default_factory=set)
    sheet: Sheet | None = None
    old_sheets: list = field(default_factory=list)
    old_page: tuple | None = None
    graded: set = field(default_factory=lambda: {0})  # the downloads, by their place in time

    def thing(self, student, name):
        return student, "" if name == OVERRIDE else self.answers[student], name

    def latest(self, thing):
        own = {each for each in self.known if each.thing == thing}
        return {each for each in own if not any(each in other.saw for other in own)}


class Term:
    def __init__(self, course, seed, capsys):
        self.course, self.random, self.capsys = course, random.Random(seed), capsys
        self.steps, self.windows = [], itertools.count()
        answers = {row["student"]: row["answer"] for row in read_rows(course.sheet)}
        self.downloads, self.fields = [(course.submissions, answers["ann_1"])], list(VALUES)
        self.lms = "Canvas"
        copy = shutil.copytree(course.out, course.folder / "theirs")
        self.folders = [Folder(out, dict(answers)) for out in (course.out, copy)]
        for folder in self.folders:
            self.open_sheet(folder)

    def play(self, steps, weights):
        for step in self.random.choices(list(weights), list(weights.values()), k=steps):
            folder = self.random.choice(self.folders)
            self.steps.append(f"{folder.out.name}: {step.__name__}")
            step(folder)

    def pick(self, choices):
        choice = self.random.choice(list(choices))
        self.steps[-1] += f" {choice}"
        return choice

    def command(self, folder, *arguments):
        self.capsys.readouterr()
        assert run(*arguments) == 0, self.capsys.readouterr().err
        self.told = self.capsys.readouterr().err
        sheet = {row["student"]: row for row in read_rows(folder.out / "marks.csv")[:2]}
        for (student, row), name in itertools.product(grades(folder.out).items(), VALUES):
            assert sheet[student]["answer"] == folder.answers[student], self.steps
            checked = "" if row["double_check"] in ("0", "2") else row["double_check"]
            shown = {"mark": row["why"], "comment": sheet[student]["comment"], OVERRIDE: checked}
            values = {each.value for each in folder.latest(folder.thing(student, name))}
            if f"Two changes to the {name}" in row["notes"]:
                assert len(values) > 1, self.steps
                assert (row["status"], shown[name]) == ("review", "")
            else:
                assert {shown[name]} == (values - {None} or {""}), self.steps

    def update(self, folder):
        self.command(folder, "mark", folder.out, "--update")

    def send(self, folder, subject, name, version=None, **typed):
        store = MarkedClass(folder.out).store
        version = store.version(subject, name) if version is None else version
        form = typed | {"subject": subject, "field": name, "version": " ".join(version)}
        form["view"] = next(self.windows)
        change = read_form({name: [str(text)] for name, text in form.items()}, store, 10)
        store.add([change])
        return [change.id]

    def open_page(self, folder):
        student, name, marked = self.pick(CHECKS), self.pick(self.fields), MarkedClass(folder.out)
        [result] = [each for each in marked.results.values() if each.student.name == student]
        subject = result.student.key if name == OVERRIDE else result.written["why"].key
        version = marked.store.version(subject, name)
        folder.old_page = (folder.thing(student, name), subject, version, frozenset(folder.known))

    def mark_in_an_old_window(self, folder):
        """The window stays open, and has seen only its own changes since it was opened."""
        if folder.old_page:
            thing, subject, version, saw = folder.old_page
            name = thing[2]
            value = self.pick(VALUES[name])
            typed = {"points": value, "comment": value, "reason": "Fair.", "out_of": 4}
            typed |= {"withdraw": ""} if name == OVERRIDE and not value else {}
            version = self.send(folder, subject, name, version, **typed)
            folder.known.add(decision := Decision(thing, value, saw))
            folder.old_page = (thing, subject, version, saw | {decision})
            self.update(folder)

    def mark_on_the_page(self, folder):
        old_page = folder.old_page
        self.open_page(folder)
        self.mark_in_an_old_window(folder)
        folder.old_page = old_page or folder.old_page

    def open_sheet(self, folder):
        rows = read_rows(folder.out / "marks.csv")
        folder.sheet = Sheet(rows, set(folder.known), [dict(row) for row in rows])
        folder.old_sheets.append([dict(row) for row in rows])

    def mark_in_the_open_sheet(self, folder):
        sheet, place, name = folder.sheet, self.pick(range(2)), self.pick(IN_THE_SHEET)
        row = sheet.rows[place]
        row[name] = self.pick(value for value in VALUES[name] if value != row[name])
        thing = (row["student"], row["answer"], name)
        # An emptied cell that was empty at first is just like an older copy's: it changes nothing.
        is_unclear = row[name] == sheet.first_rows[place][name] == ""
        is_first = not any(each.thing == thing for each in folder.known - sheet.saw)
        # To type what the folder has come to hold anyway is just like saving the sheet twice.
        held = [each.value for each in folder.latest(thing) - sheet.saw]
        if not is_unclear:
            value = None if row[name] in held else row[name]
            folder.known.add(Decision(thing, value, frozenset(sheet.saw)))
        self.save_sheet(folder, sheet.rows, thing if is_first else None)
        if is_unclear and name == "mark" and grades(folder.out)[thing[0]]["why"]:
            assert thing[1] != folder.answers[thing[0]] or thing[0] in self.told, self.steps

    def sort_a_sheet_without_its_keys(self, folder):
        path = folder.out / "marks.csv"
        whole, (first, second, *rest) = path.read_bytes(), read_rows(path)
        keys = [{"key": row["key"], "mark": self.pick(MARKS)} for row in (first, second)]
        write_rows(path, [second | keys[0], first | keys[1], *rest])
        assert run("mark", folder.out, "--update") == 1, self.steps
        path.write_bytes(whole)
        self.update(folder)

    def mark_in_a_fresh_sheet(self, folder):
        self.open_sheet(folder)
        self.mark_in_the_open_sheet(folder)

    def save_an_old_sheet(self, folder):
        rows = folder.old_sheets[self.pick(range(len(folder.old_sheets)))]
        self.save_sheet(folder, rows)

    def save_sheet(self, folder, rows, known_to_be_fresh=None):
        now = {row["key"]: row for row in read_rows(folder.out / "marks.csv")}
        for row, name in itertools.product(rows, IN_THE_SHEET):
            thing = (row["student"], row["answer"], name)
            if now.get(row["key"], {}).get(name) != row[name] and thing != known_to_be_fresh:
                folder.known.add(Decision(thing, None, frozenset()))
        folder.old_sheets.append([dict(row) for row in rows])
        write_rows(folder.out / "marks.csv", rows)
        self.update(folder)

    def merge(self, folder):
        [other] = [each for each in self.folders if each is not folder]
        folder.known |= other.known
        self.command(folder, "mark", folder.out, "--merge", other.out)

    def regrade(self, folder, *options, day=None):
        """Any download. Moodle numbers no file, so one that comes out of order needs a look."""
        days = range(len(self.downloads))
        if self.lms == "Moodle":
            days = [day for day in days if day in folder.graded or day > max(folder.graded)]
        folder.graded.add(day := day or self.pick(days))
        folder.answers["ann_1"] = self.downloads[max(folder.graded)][1]
        download = self.downloads[day][0]
        self.command(folder, "grade", self.course.master, download, "--out", folder.out, *options)

    def resubmit(self, folder):
        """Ann's new file comes alone, or with Zoë's, which stays as it is."""
        day, answer = len(self.downloads), self.pick(["Because of the signs.", "A second thought."])
        download = self.course.folder / f"day {day}"
        name = {"Canvas": f"ann_1_{20 + day}_hw", "Moodle": "ann_1_assignsubmission_file_hw"}
        notebook = worked(self.course.master, "a1", why=answer)
        notebook.metadata.day = day
        os.utime(save(download / f"{name[self.lms]}.ipynb", notebook), (0, time.time() + 60 * day))
        if self.pick([True, False]):
            shutil.copy2(next(self.course.submissions.glob("zo*")), download)
        self.downloads.append((download, answer))
        self.regrade(folder, day=day)


class TermWithGradebook(Term):
    """Zoë is late. The LMS holds what was entered, and shows it less its own penalty, rounded."""

    def __init__(self, course, seed, capsys, lms, taken_by):
        super().__init__(course, seed, capsys)
        self.lms, self.taken_by, self.fields = lms, taken_by, ["mark"]
        self.entered = dict.fromkeys(CHECKS)
        self.send(self.folders[0], "class", "late penalty", points=PENALTY, unit="points")
        for _ in range(6):
            self.steps.append("first marks")
            self.mark_on_the_page(self.folders[0])
        self.merge(self.folders[1])
        self.fresh_uploads = {}  # by folder, who may be replaced; until the LMS changes

    def shown(self, student):
        if (grade := self.entered[student]) is None:
            return ""
        if self.lms == "Moodle":
            return str(int(grade + 0.5))
        return f"{max(0, grade - PENALTY * (student == 'zoë_2' and self.taken_by == 'lms')):.2f}"

    def export(self):
        if self.lms == "Canvas":
            rows = "Student,ID,Section,Homework (7)\nPoints Possible,,,10.00\n"
            rows += "Ann,1,A,{}\nZoë,2,A,{}\n"
        else:
            rows = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)\n"
            rows += (
                "Participant 1,ann,Submitted for grading,{},10,-\n"
                "Participant 2,zoë,Submitted for grading - late,{},10,-"
            )
        path = self.course.folder / "export.csv"
        path.write_text(rows.format(*map(self.shown, CHECKS)), encoding="utf-8")
        return as_exported_now(path)

    def due(self, folder, student):
        """What should be entered, so that the penalty is taken once. None if it is not final."""
        if mark := grades(folder.out)[student]["why"]:
            is_ours = student == "zoë_2" and self.taken_by == "here"
            return CHECKS[student] + float(mark) - PENALTY * is_ours
        return None

    def sent(self, folder):
        path = folder.out / "gradebook-filled.csv"
        rows = [list(row.values()) for row in read_rows(path)] if path.exists() else []
        return {f"{name}_{n}": float(row[-1]) for row in rows for name, n in [_whose(row)]}

    def fill(self, folder):
        replaced = self.pick([[], [], ["ann_1"], ["zoë_2"]])
        zeros = self.pick([[], ["--replace", "zeros"]])
        options = ["--gradebook", self.export(), "--late-penalty-by", self.taken_by]
        options += [word for student in replaced for word in ("--replace", student[-1])] + zeros
        replaced = replaced + [s for s in CHECKS if zeros and self.entered[s] == 0]
        if self.pick([True, False, False]):
            self.regrade(folder, *options)
        else:
            self.command(folder, "mark", folder.out, *options)
        due = {student: self.due(folder, student) for student in CHECKS}
        wanted = [s for s in CHECKS if due[s] and (self.entered[s] is None or s in replaced)]
        assert self.sent(folder) == {student: due[student] for student in wanted}, self.steps
        listed = [row["student"][-1] for row in read_rows(folder.out / "unmatched.csv")]
        for student in [s for s in CHECKS if due[s] and s not in wanted]:
            as_shown = (lambda grade: int(grade + 0.5)) if self.lms == "Moodle" else float
            is_right = as_shown(self.entered[student]) == as_shown(due[student])
            cannot_tell = student == "zoë_2" and self.taken_by == "lms"
            assert (student[-1] in listed) == (cannot_tell or not is_right), self.steps
        self.fresh_uploads[folder.out] = replaced

    def upload(self, folder):
        if (replaced := self.fresh_uploads.get(folder.out)) is not None:
            for student, grade in self.sent(folder).items():
                assert grade == self.due(folder, student), self.steps
                assert self.entered[student] is None or student in replaced, self.steps
                self.entered[student] = grade
            self.fresh_uploads.clear()

    def fill_and_upload(self, folder):
        self.fill(folder)
        self.upload(folder)

    def grade_by_hand(self, folder):
        student, mark = self.pick(CHECKS), self.pick(MARKS)
        self.entered[student] = CHECKS[student] + float(mark) if mark else None
        self.fresh_uploads.clear()

    def give_zero_for_missing_work(self, folder):
        student = self.pick(CHECKS)
        self.entered[student] = self.entered[student] or 0
        self.fresh_uploads.clear()


def _whose(row):
    return ("ann", 1) if "1" in row[0] + row[1] else ("zoë", 2)


@pytest.mark.parametrize("seed", TERMS)
@pytest.mark.sample(1)
def test_the_last_decision_stands_or_a_conflict_is_shown(course, capsys, seed):
    term = Term(course, seed, capsys)
    weights = {term.mark_on_the_page: 5, term.open_page: 1, term.mark_in_an_old_window: 4}
    weights |= {term.sort_a_sheet_without_its_keys: 1, term.regrade: 2}
    weights |= {term.mark_in_a_fresh_sheet: 5, term.mark_in_the_open_sheet: 3}
    term.play(40, weights | {term.save_an_old_sheet: 2, term.merge: 5, term.resubmit: 2})


@pytest.mark.parametrize("seed", TERMS[::3])
@pytest.mark.parametrize(
    ("lms", "taken_by"), [("Canvas", "lms"), ("Canvas", "here"), ("Moodle", "here")]
)
@pytest.mark.sample(1)
def test_no_upload_changes_a_grade_unasked(course, capsys, lms, taken_by, seed):
    if lms == "Moodle":
        for file, name in zip(sorted(course.submissions.iterdir()), CHECKS, strict=True):
            file.rename(file.with_name(f"{name}_assignsubmission_file_hw.ipynb"))
        assert course.grade() == 0
    term = TermWithGradebook(course, seed, capsys, lms, taken_by)
    weights = {term.mark_on_the_page: 6, term.merge: 1, term.resubmit: 1, term.grade_by_hand: 3}
    weights |= {term.give_zero_for_missing_work: 2, term.regrade: 1}
    term.play(30, weights | {term.fill: 3, term.upload: 3, term.fill_and_upload: 3})
