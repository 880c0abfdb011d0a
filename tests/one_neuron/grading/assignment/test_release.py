import json
import re
import subprocess
import sys

import nbformat
import pytest

from tests.one_neuron.grading.course_kit import (
    answer,
    cell,
    check,
    find,
    grades,
    hidden,
    homework_cells,
    labelled,
    run,
    save,
    save_master,
    solution,
    worked,
    written,
)

ADD = answer("add", solution("def add(a, b):", "return sum([a, b], start=0)"))
ADD_CHECK = check("add_check", 1, "assert add(1, 2) == 3")


def skipped(made):
    made.metadata.tags = ["skip-execution"]
    return made


def test_only_the_masters_tag_skips_a_cell(tmp_path):
    cells = homework_cells()
    cells.insert(3, skipped(cell("code", "del size; 1 / 0", "explorer", locked=True)))
    master = save_master(tmp_path / "hw.ipynb", cells)
    assert run("release", master, "--out", tmp_path / "handout") == 0

    notebook = worked(master)
    assert find(notebook, "explorer").metadata.pop("tags") == ["skip-execution"]
    skipped(find(notebook, "double"))
    save(tmp_path / "class/ann.ipynb", notebook)
    assert run("grade", master, tmp_path / "class", "--out", tmp_path / "out") == 0
    assert grades(tmp_path / "out")["ann"]["total"] == "6"


def test_the_students_notebook_keeps_nothing_secret(tmp_path, capsys):
    cells = homework_cells()
    labelled(cells, "double").outputs = [nbformat.v4.new_output("stream", text="STORED OUTPUT")]
    labelled(cells, "double").metadata.note = "PRIVATE NOTE"
    cells[1].source = 'STUDENT_ID = "TEACHER"'
    labelled(cells, "why").attachments = {"model.png": {"image/png": "TU9ERUw="}}
    cells[0].attachments = {"logo.png": {"image/png": "TE9HTw=="}}
    cells[0].source += "\n![logo](attachment:logo.png)"
    task = "Draw it.\n=== BEGIN MARK SCHEME ===\nAXES LABELLED\n=== END MARK SCHEME ==="
    master = save_master(tmp_path / "hw.ipynb", [*cells, cell("markdown", task, "t", 1, task=True)])

    assert run("release", master, "--out", tmp_path / "out") == 0

    text = (tmp_path / "out/hw.ipynb").read_text()
    secrets = ["twice over", "7717", "9931", "like signs", "AXES", "STORED", "PRIVATE", "TEACHER"]
    assert [secret for secret in [*secrets, "TU9ERUw", "BEGIN"] if secret in text] == []
    notebook = nbformat.reads(text, 4)
    nbformat.validate(notebook)
    assert find(notebook, "double").source == (
        "def double(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    )
    assert find(notebook, "why").source == "YOUR ANSWER HERE"
    assert find(notebook, "double_check").metadata.editable is False
    assert list(notebook.cells[0].attachments) == ["logo.png"]
    assert "6 from checks, 5 for you to mark" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([ADD, check("c", 1, "assert add(1, 2) == 4, 'sums'")], "'sums'`: AssertionError sums"),
        ([ADD, check("c", 1, "add(1, 2) == 4")], "(c), at `add(1, 2) == 4`: AssertionError"),
        ([ADD, check("c", 2, "add(1, 0)")], "c earns 1 of its 2 points"),
        ([ADD, ADD_CHECK, check("free", 1, "assert callable(add)")], "earns points from free"),
        (
            [cell("code", 'STUDENT_ID = ""'), ADD, check("c", 1, "assert STUDENT_ID[0] == 's'")],
            "with the ID '20260042'",
        ),
        ([ADD, ADD_CHECK, cell("code", "# return sum([a, b], start=0)")], "same text in cell 3"),
        ([ADD, check("c", 1, "### begin hidden tests\nadd(1, 2)")], "mistyped marker"),
        ([ADD, check("c", 1, "### BEGIN HIDDEN TESTS\nadd(1, 2)")], "has no END"),
        ([ADD, check("c", 1, "add(1, 2)\n### END HIDDEN TESTS")], "no BEGIN"),
        ([ADD, ADD_CHECK, cell("code", hidden("assert True"))], "the cell is not a check"),
        ([ADD_CHECK, cell("code", solution("def f():", "pass"))], "the cell is not an answer"),
        ([ADD, ADD_CHECK, ADD_CHECK], "2 cells have the label 'add_check'"),
        ([ADD, check("total", 1, "add(1, 0)")], "its own column 'total'"),
        ([ADD, check("c", -1, "add(1, 0)")], "`points` must be a number"),
        ([ADD, check("c", 1, "### AUTOTEST add(1, 2)")], "AUTOTEST"),
        ([ADD, skipped(check("c", 1, "add(1, 0)"))], "cannot be skipped"),
        ([cell("code", "1 + 1")], "No cell gives points"),
    ],
)
@pytest.mark.sample(8)
def test_a_faulty_master_is_refused(tmp_path, capsys, cells, message):
    master = save_master(tmp_path / "hw.ipynb", [nbformat.from_dict(dict(c)) for c in cells])
    assert run("release", master, "--out", tmp_path / "out") == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_placeholder_comment_is_no_leak(tmp_path):
    stub = "# ... ENTER YOUR CODE HERE ..."
    cells = [
        cell("code", stub),
        answer("think", stub),
        written("essay", 1, stub, kind="code"),
        answer("add", solution(f"def add(a, b):\n    {stub}", f"{stub}\n    return a + b")),
        ADD_CHECK,
    ]
    assert run("release", save_master(tmp_path / "hw.ipynb", cells), "--out", tmp_path / "o") == 0


def test_linked_pictures_are_copied_and_other_links_are_named(tmp_path, capsys):
    for name in ("course/art/a b.png", "course/logo.svg", "course/key.ipynb", "outside.png"):
        save(tmp_path / name, name)
    links = (
        "![a](art/a%20b.png) <img src='logo.svg'> [key](key.ipynb) ![b](../outside.png) "
        "![c](lost.jpg) [web](https://example.org/x.png) [up](#top) `f[1](x.y)`"
    )
    cells = [cell("markdown", links), written("essay", 1, "![model](model.png)")]
    master, out = save_master(tmp_path / "course/hw.ipynb", cells), tmp_path / "a/handout"
    assert run("release", master, "--out", out) == 0
    copied = {path.name for path in (tmp_path / "a").rglob("*.*")}
    assert copied == {"hw.ipynb", "a b.png", "logo.svg"}
    named = re.findall(r"links (\S+), which", capsys.readouterr().out)
    assert named == ["key.ipynb", "../outside.png", "lost.jpg"]


def test_another_master_among_the_included_files_is_refused(tmp_path, capsys):
    master, other = save_master(tmp_path / "hw.ipynb"), save_master(tmp_path / "data/hw2.ipynb")
    assert run("release", master, "--out", tmp_path / "out", "--include", other.parent) == 1
    assert f"{other} holds an assignment's master" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_release_never_overwrites_the_master(tmp_path, capsys):
    master = save_master(tmp_path / "hw.ipynb")
    before = master.read_bytes()
    assert run("release", master, "--out", tmp_path) == 1
    assert "left alone" in capsys.readouterr().err
    assert master.read_bytes() == before


def test_an_old_nbgrader_notebook_with_a_data_file_and_no_id(tmp_path, capsys):
    data = tmp_path / "number.txt"
    data.write_text("41")
    cells = [
        cell("code", "n = int(open('number.txt').read())"),
        answer("next", "following = n + 1"),
        check("next_check", 1, "assert following == 42"),
        written("essay", 1, "Anything."),
    ]
    for made in cells:
        del made["id"]
    old = {"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": cells}
    master, handout = save(tmp_path / "ps1.ipynb", old), tmp_path / "handout"

    assert run("release", master, "--out", handout) == 1
    assert "--include" in capsys.readouterr().err
    assert run("release", master, "--out", handout, "--include", tmp_path) == 1
    assert "would show" in capsys.readouterr().err
    assert run("release", master, "--out", handout, "--include", data) == 0
    assert (handout / "number.txt").read_text() == "41"

    notebook = json.loads((handout / "ps1.ipynb").read_text())
    notebook["cells"][1]["source"] = "following = 1 + n"
    for name in ("ann", "bob"):
        save(tmp_path / "class" / name / "ps1.ipynb", notebook)
    arguments = (tmp_path / "class", "--out", tmp_path / "out", "--include", data)
    assert run("grade", master, *arguments) == 0
    rows = grades(tmp_path / "out").values()
    assert [(row["total"], row["status"]) for row in rows] == [("1", "graded")] * 2
    assert run("grade", handout / "ps1.ipynb", *arguments) == 1
    assert "student's version" in capsys.readouterr().err


def test_a_missing_extra_is_named(monkeypatch, capsys):
    monkeypatch.setattr("importlib.metadata.distributions", lambda name: [])
    assert run("release", "hw.ipynb", "--out", "out") == 1
    assert "--extra teacher" in capsys.readouterr().err


def test_the_commands_module_loads_nothing_else_of_grading():
    code = "import sys, one_neuron.grading.commands; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if name.startswith("one_neuron.grading.")] == [
        "one_neuron.grading.commands"
    ]
    assert not {"jinja2", "psutil", "nbformat"} & set(loaded)


def test_a_column_without_a_gradebook_is_refused(tmp_path, capsys):
    master = save_master(tmp_path / "hw.ipynb")
    assert run("release", master, "--out", tmp_path / "out", "--column", "ID") == 1
    assert "goes with --gradebook" in capsys.readouterr().err
