"""What an earlier release wrote still opens whole.

Never rewrite a folder in `stored/`. When a format changes, add a folder beside it.
"""

import json
import shutil
from pathlib import Path

import pytest

from one_neuron.notebooks.cells import read_notebook
from tests.one_neuron.grading.classroom.marking.marker import Marker, feedback, update
from tests.one_neuron.grading.course_kit import Course, grades, read_rows, run, save, write_rows

STORED = Path(__file__).with_name("stored")


@pytest.fixture(params=sorted(folder.name for folder in STORED.glob("format*")))
def old(request, tmp_path):
    return Course(shutil.copytree(STORED / request.param, tmp_path / "course"))


@pytest.mark.parametrize("lost", ["marks.csv", "records/marks.json"])
@pytest.mark.sample(2)
def test_the_sheet_and_the_record_each_keep_every_mark(old, lost):
    before = grades(old.out)
    (old.out / lost).unlink()
    assert old.grade() == 0
    assert [old.totals()[0], old.totals()[-1]] == ["8.5", "5"]
    assert grades(old.out) == {name: row | before[name] for name, row in grades(old.out).items()}
    assert [(row["mark"], row["comment"], row["Seen by"]) for row in read_rows(old.sheet)] == [
        ("2.5", "Très bien; “η”,\nmerci", "me"),
        ("1", "", "me"),
        ("0.5", "For the first answer.", "me"),
    ]


@pytest.mark.sample(1)
def test_a_handout_is_still_known_to_be_untouched(old):
    handout = old.folder / "handout/hw.ipynb"
    assert read_notebook(handout.read_bytes()).released_as == "hw"
    sources = [cell["source"] for cell in json.loads(handout.read_bytes())["cells"]]
    assert run("release", old.master, "--out", handout.parent) == 0
    assert [cell["source"] for cell in json.loads(handout.read_bytes())["cells"]] == sources


def test_format_1_is_graded_once_and_then_marked(tmp_path, capsys):
    old = Course(shutil.copytree(STORED / "format1", tmp_path / "course"))
    record = (old.out / "records/marks.json").read_bytes()
    assert run("mark", old.out) == 1
    assert "`one-neuron grade` command once more" in capsys.readouterr().err
    ann, zoe, _ = read_rows(old.sheet)
    write_rows(old.sheet, [ann | {"comment": ""}, zoe | {"mark": "2"}])
    assert old.grade() == 0
    assert [(row["mark"], row["comment"]) for row in read_rows(old.sheet)[:2]] == [
        ("2.5", ""),
        ("2", ""),
    ]
    assert [copy.read_bytes() for copy in old.out.glob("records/copies/*.json")] == [record]
    Marker(old.out).answer("ann").save("mark", points=4)
    assert update(old) == ["10", "6"]


def test_format_2s_export_is_remembered_and_its_upload_withdrawn(tmp_path):
    old = Course(shutil.copytree(STORED / "format2", tmp_path / "course"))
    row = {"lms_id": "1", "name": "Ann", "ids": [], "grade": "", "cells": [], "late": True}
    export = {"lms": "Canvas", "header": ["Week 1 (7)"], "rows": [row], "maximum": 100.0}
    choices = {"file": "old.csv", "saved": "2027-01-02 08:00", "points": "scaled", "replace": True}
    content = {"export": export, "choices": choices, "offered": {"Week 1 (7): 1": [70.0]}}
    save(old.out / "records/gradebook.json", {"format": 2, "content": content})
    (old.out / "gradebook-filled.csv").write_text("Ann,1,70")
    assert update(old) == ["7.5", "5"]
    assert not (old.out / "gradebook-filled.csv").exists()
    fresh = old.folder / "export.csv"
    fresh.write_text("Student,ID,Section,Week 1 (7)\nPoints Possible,,,100\nAnn,1,A,70\n")
    assert run("mark", old.out, "--gradebook", fresh) == 0
    assert read_rows(old.out / "unmatched.csv")[-1]["here"] == "85"


def test_format_3_keeps_every_decision(tmp_path):
    old = Course(shutil.copytree(STORED / "format3", tmp_path / "course"))
    before = read_rows(old.out / "grades.csv")
    assert run("mark", old.out, "--update") == 0
    assert read_rows(old.out / "grades.csv") == before
    assert [(row["typed_id"], row["late"], row["status"]) for row in before] == [
        ("a1", "late", "graded"),
        ("a1", "", "superseded"),
        ("z2", "late", "graded"),
    ]
    assert "before any penalty" in feedback(old, "ann")
    assert len(read_rows(old.out / "gradebook-filled.csv")) == 2


def test_format_2_is_marked_with_no_run_and_keeps_every_decision(tmp_path):
    old = Course(shutil.copytree(STORED / "format2", tmp_path / "course"))
    before = grades(old.out)
    shutil.rmtree(old.out / "feedback")
    assert update(old) == ["8.5", "5"]
    assert grades(old.out) == {name: row | before[name] for name, row in grades(old.out).items()}
    assert "Only for whole numbers." in feedback(old, "ann")
    marker = Marker(old.out)
    assert marker.answer("zoe").page.select_one("[name=tick][checked]")
    assert "Two minuses" in marker.notebook("zoe").text
    marker.overview().save("extension", withdraw="")
    assert update(old) == ["8.5", "4"]
