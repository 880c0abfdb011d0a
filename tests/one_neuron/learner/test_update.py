"""`one-neuron update` and `reset`, on the copies that the first release's `start` made."""

import json
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from one_neuron import cli
from one_neuron.course import BUILT_IN, read_course, settings
from one_neuron.learner import folder as learner_folder
from one_neuron.learner import start

FIRST_EDITION = Path(__file__).with_name("stored") / "first_edition.zip"
LESSON = Path("lessons", "03_perceptron_rule.ipynb")
CORRECTION = "A corrected sentence."


def texts(path):
    return [cell.source for cell in nbformat.reader.reads(path.read_bytes()).cells]


def files():
    return {path: path.read_bytes() for path in Path("lessons").rglob("*") if path.is_file()}


def old_copies():
    return sorted(path.read_bytes() for path in Path("lessons", "old_copies").glob("03*"))


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of one lesson and a glossary, in which the lesson has been corrected."""
    folder = tmp_path / "course"
    folder.mkdir()
    lesson = nbformat.read(BUILT_IN / LESSON.name, 4)
    lesson.cells[0].source = CORRECTION
    nbformat.write(lesson, folder / LESSON.name)
    (folder / "glossary.md").write_text("New words")
    (folder / "course.toml").write_text(f'title = "Short"\nlessons = ["{LESSON.stem}"]')
    for module in (learner_folder, settings, start):
        monkeypatch.setattr(module, "BUILT_IN", folder)
    monkeypatch.delenv("UV_RUN_RECURSION_DEPTH", raising=False)
    return folder


@pytest.fixture
def worked(opened, course):
    with zipfile.ZipFile(FIRST_EDITION) as stored:
        stored.extract(LESSON.name, "lessons")
    notebook = nbformat.read(LESSON, 4)
    notebook.cells[5].source = notebook.cells[5].source.replace("[..., ...]", "[0.1, 0.1]  # η")
    notebook.cells.insert(6, nbformat.v4.new_markdown_cell("My note"))
    nbformat.write(notebook, LESSON)
    return LESSON.read_bytes()


@pytest.mark.parametrize(
    ("edition", "is_stripped"), [("first", False), ("second", False), ("second", True)]
)
@pytest.mark.sample(1)
def test_untouched_copies_of_earlier_editions_become_todays_course(opened, edition, is_stripped):
    with zipfile.ZipFile(FIRST_EDITION.with_stem(f"{edition}_edition")) as stored:
        stored.extractall("lessons")
    for path in Path("lessons").glob("*.ipynb") if is_stripped else ():
        notebook = json.loads(path.read_bytes()) | {"metadata": {}}
        for cell in notebook["cells"]:
            del cell["id"]
        path.write_text(json.dumps(notebook))
    cli.main(["update"])
    for name, lesson in start.edition_of(read_course()).lessons.items():
        assert texts(Path("lessons", name)) == [cell.source for cell in lesson.cells]


def test_update_brings_a_new_lesson_and_leads_to_it(own, capsys):
    own.describe(["03_perceptron_rule"])
    cli.main(["start", "--course", "mine"])
    own.describe(["03_perceptron_rule", "20_a_leaky_ramp"])
    cli.main(["update"])
    assert "Added 20_a_leaky_ramp.ipynb.\nAdded my_exercises.py." in capsys.readouterr().out
    assert texts(LESSON)[-1].endswith("**Next:** [20 · A leaky ramp](20_a_leaky_ramp.ipynb)")


def test_a_renamed_variable_is_noted_above_the_cell_that_used_it(opened, capsys):
    lesson = Path("lessons", "02_learning_paradigms.ipynb")
    with zipfile.ZipFile(FIRST_EDITION) as stored:
        stored.extract(lesson.name, "lessons")
    notebook = nbformat.read(lesson, 4)
    place = [cell.id for cell in notebook.cells].index("02-10") + 1
    notebook.cells[place:place] = map(nbformat.v4.new_code_cell, ["print(weights)", "print(X)"])
    nbformat.write(notebook, lesson)
    cli.main(["update"])
    assert "A name in 1 cell of yours may now mean something else" in capsys.readouterr().out
    now = texts(lesson)
    assert "uses `weights`, and the course has changed" in now[now.index("print(weights)") - 1]
    assert now[now.index("print(X)") - 1] == "print(weights)"


@pytest.mark.parametrize("prefix", ["", "python -m uv run "])
def test_advice_can_be_pasted_as_it_stands(worked, capsys, monkeypatch, prefix):
    if prefix:
        monkeypatch.setenv("UV_RUN_RECURSION_DEPTH", "1")
    cli.main(["start", "--copy-only"])
    assert f'run: {prefix}one-neuron update "{LESSON.parent.resolve()}"' in capsys.readouterr().out


def test_start_notices_and_update_keeps_the_work_and_the_old_file(worked, capsys):
    cli.main(["start"])
    assert "one-neuron update" in capsys.readouterr().out
    assert LESSON.read_bytes() == worked

    Path("lessons", "glossary.md").write_text("Old words")
    cli.main(["update"])
    now = texts(LESSON)
    assert now[0] == CORRECTION and "[0.1, 0.1]  # η" in now[now.index("My note") - 1]
    assert old_copies() == [worked]
    assert Path("lessons", "glossary.md").read_text() == "New words"

    capsys.readouterr()
    before = files()
    cli.main(["start"])
    assert "update" not in capsys.readouterr().out.replace(str(Path.cwd()), "")
    cli.main(["update"])
    assert files() == before


@pytest.mark.parametrize(("reply", "is_updated"), [("", True), ("n", False)])
def test_at_a_terminal_start_offers_the_update(worked, opened, monkeypatch, reply, is_updated):
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: reply)
    cli.main(["start"])
    assert (texts(LESSON)[0] == CORRECTION, len(opened)) == (is_updated, 1)


@pytest.mark.parametrize("name", ["3", "03", "03_Perceptron_Rule", LESSON.name, str(LESSON)])
@pytest.mark.sample(2)
def test_reset_keeps_every_earlier_file(worked, course, name):
    cli.main(["reset", name])
    LESSON.write_bytes(b"wrecked")
    cli.main(["reset", name])
    assert LESSON.read_bytes() == start.edition_of(read_course(course)).files[LESSON.name]
    assert old_copies() == sorted([worked, b"wrecked"])


def test_no_name_is_not_lesson_00(opened):
    cli.main(["start"])
    for name in ("", ".", ".ipynb"):
        with pytest.raises(SystemExit, match="no lesson"):
            cli.main(["reset", name])


def test_both_work_from_inside_the_folder(worked, monkeypatch):
    with monkeypatch.context() as patch:
        patch.chdir("lessons")
        cli.main(["update"])
        cli.main(["reset", "3"])
    assert len(old_copies()) == 2 and not Path("lessons", "lessons").exists()


@pytest.mark.parametrize("content", [b"", b'{"cells": [{"cell_ty', b"[]", b"{}", b"\xff%PDF"])
@pytest.mark.sample(2)
def test_a_damaged_lesson_is_named_and_left_alone(worked, opened, capsys, content):
    LESSON.write_bytes(content)
    cli.main(["start"])
    assert "one-neuron reset 03" in capsys.readouterr().out and opened
    with pytest.raises(SystemExit, match="one-neuron reset 03"):
        cli.main(["update"])
    assert LESSON.read_bytes() == content


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["update", "elsewhere"], "no copies"),
        (["update", "course"], "no copies"),
        (["reset", "3", "course"], "no copies"),
        (["reset", "33"], "no lesson '33'"),
    ],
)
def test_a_wrong_name_changes_nothing(worked, course, words, complaint):
    before = files(), (course / LESSON.name).read_bytes()
    with pytest.raises(SystemExit, match=complaint):
        cli.main(words)
    assert (files(), (course / LESSON.name).read_bytes()) == before


@pytest.mark.parametrize("words", [["update"], ["reset", "3"]])
@pytest.mark.parametrize("writes_that_fit", [0, 1])
def test_a_full_disk_loses_no_work(worked, fill_disk, words, writes_that_fit):
    fill_disk(writes_that_fit)
    with pytest.raises(SystemExit, match="Free some space"):
        cli.main(words)
    assert set(files().values()) == {worked}
