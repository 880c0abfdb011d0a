"""`one-neuron progress` counts what students saved, whoever saved it and however it is named."""

import io
import json
import random
import zipfile
from functools import cache
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from helpers.exercises import lesson03
from lessontools.exercises import Feedback
from one_neuron.cli import main
from one_neuron.course import read_course
from one_neuron.progress.outline import read_outline
from scripts.worked_lessons import verdicts, worked
from tests.one_neuron.grading.course_kit import read_rows

SAVED = Path(__file__).with_name("saved")  # lesson 03's exercises, run by two earlier releases
LESSONS = {path.name[:2]: path for path in read_course().lessons}
SIGN = lesson03.update.check(lambda w, x, t, rate, cut: w + rate * (int(w @ x >= cut) - t) * x)


def lesson(number="03", **outputs):
    """A lesson with no pictures, and these outputs under the exercises of these names."""
    notebook = json.loads(LESSONS[number].read_bytes())
    for cell in [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]:
        source, cell["outputs"] = "".join(cell["source"]), []
        for name in [name for name in outputs if f".{name}.check(" in source]:
            cell.update(source=source.replace("...", "0"), outputs=outputs[name])
    return notebook


def right(name):
    return [verdicts(f"lesson03.{name}")[0]]


def packed(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return file.getvalue()


@pytest.fixture
def progress(tmp_path):
    def run(files, *options, status=0):
        (download := tmp_path / "class.zip").write_bytes(packed(files))
        assert main(["progress", str(download), "--out", str(tmp_path / "out"), *options]) == status
        if status:
            return None
        page = BeautifulSoup((tmp_path / "out/progress.html").read_bytes(), "html.parser")
        return {row["student"]: row for row in read_rows(tmp_path / "out/progress.csv")}, page

    return run


def statuses(row):
    return list(row.values())[5:]


def in_lesson_03(row):
    """The five exercises that every release of that lesson has had."""
    names = ("new_weights", "update", "when_to_stop", "epochs_needed", "count_mistakes")
    return [row[f"03_perceptron_rule: {name}"] for name in names]


@cache
def exercises(*numbers):
    return sum(len(read_outline(LESSONS[number]).exercises) for number in numbers)


def texts(page, selector):
    return [" ".join(found.get_text().split()) for found in page.select(selector)]


def as_colab_saves(notebook):
    cells = [{**cell, "metadata": {"id": "Xy"}} for cell in notebook["cells"]]
    for cell in cells:
        cell.pop("id")
        if "outputs" in cell:
            cell["outputs"] = [{**output, "metadata": {}} for output in cell["outputs"]]
    return {"nbformat": 4, "nbformat_minor": 0, "metadata": {"colab": {}}, "cells": cells[1:]}


def test_every_release_and_editor_gives_the_same_verdicts(progress):
    today = lesson(
        new_weights=right("new_weights"),
        update=[SIGN.output()],
        epochs_needed=[lesson03.epochs_needed.check(77).output()],
    )
    files = {f"{path.stem}.ipynb": path.read_bytes() for path in SAVED.glob("*.json")}
    files |= {"today.ipynb": today, "colab.ipynb": as_colab_saves(today)}
    files["notepad.ipynb.txt"] = json.dumps(today).encode("utf-8-sig")
    rows, page = progress(files)
    assert list(rows) == ["colab", "format1", "format2", "notepad", "today"]
    for row in rows.values():
        assert in_lesson_03(row) == ["right", "not right", "not tried", "not right", "not tried"]
    first, second = page.select("#again .topic")
    assert texts(first, "h3, .place, .part li") == [
        "Exercise 2: the rule in Python",
        "Go back to 03 · The perceptron rule › From a nudge to a rule",
        f"4 {SIGN.slip}",
    ]
    assert texts(first, ".waiting li") == ["1 Wrong in other ways."]  # in format 1's words
    assert texts(second, ".part li") == [] and texts(second, ".waiting li") == ["5 It is not 77."]
    assert "each student’s own word" in page.text


def test_what_is_no_verdict_is_not_counted_as_one(progress):
    error = {"output_type": "error", "ename": "SyntaxError", "evalue": "", "traceback": []}
    printed = {"output_type": "stream", "name": "stdout", "text": "Right. I think."}
    notebook = lesson(
        new_weights=[lesson03.new_weights.solution().output(), printed],
        update=[error],
        when_to_stop=[lesson03.when_to_stop.check(...).output()],
        epochs_needed=[lesson03.epochs_needed.check(77).output(), *right("epochs_needed")],
    )
    rows, _ = progress({"ann.ipynb": notebook})
    assert in_lesson_03(rows["ann"]) == [
        "not checked",
        "not right",
        "not checked",
        "right",
        "not tried",
    ]


def test_the_furthest_copy_counts_and_who_is_behind(progress):
    done = lesson(update=right("update"), new_weights=right("new_weights"))
    files = {
        "ann/a.ipynb": done,
        "ann/old_copies/z.ipynb": lesson(epochs_needed=right("epochs_needed")),
    }
    files |= {"bob/a.ipynb": done, "cy/a.ipynb": lesson("04"), "di/a.ipynb": b'{"cells": ['}
    rows, page = progress(files)
    assert [(row["right"], row["behind"]) for row in rows.values()] == [
        *[("3", ""), ("2", ""), ("0", "behind"), ("", "")]
    ]
    assert statuses(rows["cy"]) == ["not handed in"] * exercises("03") + ["not tried"] * exercises(
        "04"
    )
    assert "damaged" in rows["di"]["notes"] and "di/a.ipynb" in texts(page, "#unread")[0]
    assert texts(page, "#lessons h3") == ["03 · The perceptron rule"]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("{who}_50{n}_900{n}{k}_{file}.ipynb", "{who}_50{n}"),
        ("{who}_LATE_50{n}_900{n}{k}_Untitled{k}.ipynb", "{who}_50{n}"),
        ("{who} Li_7{n}_assignsubmission_file/{file}.ipynb", "{who} Li_7{n}"),
        ("Week 4_{who}_attempt_2027-01-02-10-00-0{n}_{file}.ipynb", "{who}"),
        ("class/{who}/lessons/{file}.ipynb", "{who}"),
        ("{who}/week {k}/anything{k}.ipynb", "{who}"),
        ("week{k}/{who}.ipynb", "{who}"),
        ("{file}/{who}.ipynb", "{who}"),
        ("week{k}/{who}/work.ipynb", "{who}"),
        ("submission_{n}/{file}.ipynb", "submission_{n}"),
        ("L0{k}_{who}.ipynb", "{who}"),
        ("class/{who}_{file} ({k}).ipynb", "{who}"),
        ("Lesson {k} - {who}.ipynb", "{who}"),
        ("{who}-0{k}.ipynb", "{who}"),
    ],
)
@pytest.mark.sample(5)
def test_each_file_finds_its_student(progress, path, name):
    sent = [
        ("ann", 1, "01"),
        ("ann", 1, "02"),
        ("ann", 1, "03"),
        ("ann", 1, "04"),
        ("bob", 2, "03"),
    ]
    files = {
        path.format(who=who, n=n, k=int(number), file=LESSONS[number].stem): lesson(number)
        for who, n, number in sent
    }
    is_by_week = path.startswith(("week{k}/", "{file}/"))
    rows, _ = progress(files, *["--students", "by-name"] * is_by_week)
    handed_in = {student: statuses(row).count("not tried") for student, row in rows.items()}
    assert handed_in == {
        name.format(who="ann", n=1): exercises("01", "02", "03", "04"),
        name.format(who="bob", n=2): exercises("03"),
    }


def test_groups_and_nameless_copies_are_kept_apart(progress):
    three = lesson()
    files = {f"{group}/{who}/x.ipynb": three for group in ("mon", "tue") for who in ("al", "bo")}
    files |= {f"03_perceptron_rule{copy}.ipynb": three for copy in ("", " (1)")}
    assert list(progress(files, "--students", "all-different")[0]) == [
        *("03_perceptron_rule", "03_perceptron_rule (1)", "mon/al", "mon/bo", "tue/al", "tue/bo")
    ]


@pytest.mark.parametrize(
    ("names", "doubt"),
    [
        ({"ann": "03", "late/di": "03", "late/ed": "03"}, "late/di.ipynb and late/ed.ipynb may be"),
        ({"cy_gates": "04", "cy_rule": "03"}, "do not show which are one student’s"),
        ({"s_03": "03", "s_04": "04", "s_05": "03"}, "do not show which are one student’s"),
    ],
)
@pytest.mark.sample(1)
def test_names_that_can_be_read_two_ways_are_asked_about(progress, tmp_path, capsys, names, doubt):
    files = {f"{name}.ipynb": lesson(number) for name, number in names.items()}
    progress(files, status=1)
    assert doubt in capsys.readouterr().err and not (tmp_path / "out").exists()
    assert list(progress(files, "--students", "all-different")[0]) == list(names)


@pytest.mark.parametrize("folder", ["", "ann/", "class/ann/lessons/"])
def test_the_copies_that_update_keeps_are_their_students(progress, folder):
    files = {f"{folder}{LESSONS[number].name}": lesson(number) for number in ("03", "04")}
    for number in (1, 2):
        name = f"{folder}old_copies/{LESSONS['03'].stem}_2027-01-02_{number}.ipynb"
        files[name] = lesson(update=right("update"))
    assert [row["right"] for row in progress(files)[0].values()] == ["1"]


def test_zips_from_the_web_page_are_a_student_each(progress):
    own = packed({LESSONS[number].name: lesson(number) for number in ("03", "04")})
    rows, _ = progress({"ann.zip": own, "bob/my-work.zip": own, "cy_3_13_my-work.zip": own})
    assert list(rows) == ["ann", "bob", "cy_3"]
    assert all("not handed in" not in statuses(row) for row in rows.values())


def test_cleared_outputs_are_not_behind_and_a_blank_left_in_is_unfinished(progress):
    done, begun = lesson(update=right("update"), new_weights=right("new_weights")), lesson()
    for cell in begun["cells"]:
        source = "".join(cell["source"])
        if ".update.check(" in source:
            cell.update(
                source=f"error = 1\n{source}", outputs=[lesson03.update.check(...).output()]
            )
        elif ".new_weights.check(" in source:
            cell["source"] = f"# An earlier release's remark\n{source}"
    cleared = lesson(update=[], new_weights=[])
    files = {"ann": done, "al": done, "amy": done, "bob": cleared, "cy": begun}
    rows, _ = progress({f"{name}.ipynb": notebook for name, notebook in files.items()})
    assert (rows["bob"]["behind"], rows["cy"]["behind"]) == ("", "behind")
    assert [status for status in statuses(rows["cy"]) if status != "not tried"] == ["unfinished"]


def test_only_a_slip_that_the_check_named_is_shown_as_one(progress):
    def card(message):
        return lesson(update=[Feedback("Not right yet", message).output()])

    stopped = card("Your function was stopped: it ran for 2 s, as a loop that never ends would be.")
    files = {"ann.ipynb": stopped, "bob.ipynb": stopped}
    files |= {f"{n}.ipynb": card(f"Your function raised NameError at `{n}`: no.") for n in "xyz"}
    _, page = progress(files)
    assert texts(page, "#again .part li") == []
    assert texts(page, "#again .waiting li") == [
        *("3 Your function raised NameError.", "2 Your function was stopped.")
    ]


@pytest.mark.parametrize("name", ["progress.csv", "progress.html"])
def test_a_file_of_the_teachers_own_is_not_overwritten(progress, tmp_path, capsys, name):
    progress({"ann.ipynb": lesson()})
    assert list(progress({"bob.ipynb": lesson()})[0]) == ["bob"]
    (tmp_path / "out" / name).write_text("my notes")
    progress({"ann.ipynb": lesson()}, status=1)
    assert f"{name} may hold work of your own" in capsys.readouterr().err
    assert (tmp_path / "out" / name).read_text() == "my notes"


def test_a_students_own_zip(progress):
    own = {"lessons/a.ipynb": lesson(update=right("update")), "lessons/glossary.md": b"#"}
    own |= {"lessons/.ipynb_checkpoints/a.ipynb": b"", "lessons/Untitled.ipynb": {"cells": []}}
    files = {"ann_1_11_work.zip": packed(own), "bob_2_12_work.zip": b"PK", "cy_3_13_a.pdf": b"%PDF"}
    rows, _ = progress(files)
    assert {
        name: (row["right"], row["notes"].partition(": ")[2]) for name, row in rows.items()
    } == {
        "ann_1": ("1", "It is not one of this course’s lessons."),
        "bob_2": ("", "The file is neither a folder nor a whole zip file."),
        "cy_3": ("", "It is not a notebook."),
    }


def test_what_a_student_wrote_stays_text(progress):
    words = '"><script>alert(1)</script>\ud800'
    card = {"output_type": "display_data", "data": {"text/plain": f"Not right yet. {words}"}}
    rows, page = progress({"=1+1<b>.ipynb": lesson(update=[card])})
    assert list(rows) == ["'=1+1<b>"] and not page("script")
    assert "<script>" in page.select_one("i[title]")["title"]


@pytest.mark.sample(0)
def test_every_lesson_is_told_from_the_others(progress):
    chance = random.Random(0)
    files = {f"ann/{n}.ipynb": worked(path, chance, 1) for n, path in enumerate(LESSONS.values())}
    rows, _ = progress(files | {"bob/x.ipynb": lesson()})
    assert statuses(rows["ann"]) == ["right"] * (count := exercises(*LESSONS)) and count >= 57


def test_a_course_of_ones_own(progress, tmp_path, capsys):
    def own(title, outputs):
        text = {"cell_type": "markdown", "metadata": {}, "source": f"# {title}\n## Sides"}
        source = f"area = {0 if outputs else None}\nsquare.check(area)"
        code = {**text, "cell_type": "code", "source": source, "execution_count": None}
        code["metadata"] = {"tags": ["exercise"]}
        cells = [text, code | {"outputs": outputs}]
        return {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}

    (tmp_path / "course.toml").write_text('title = "Shapes"\nlessons = ["flat", "solid"]')
    for name in ("flat", "solid"):
        (tmp_path / f"{name}.ipynb").write_text(json.dumps(own(name, [])))
    card = right("update")[0] | {"metadata": {"lessontools": {"exercise": "shapes.square"}}}
    files = {"ann/a.ipynb": own("solid", [card]), "bob/a.ipynb": own("flat", [])}
    rows, _ = progress(files, "--course", str(tmp_path))
    assert (rows["ann"]["flat: square"], rows["ann"]["solid: square"]) == ("not handed in", "right")
    assert rows["bob"]["flat: square"] == "not tried"

    assert main(["progress", str(tmp_path / "class.zip"), "--out", str(tmp_path / "other")]) == 1
    assert "add --course FOLDER" in capsys.readouterr().err and not (tmp_path / "other").exists()
