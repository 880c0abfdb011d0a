"""A teacher's own course: its settings, and what `start`, `update` and `reset` make of it."""

import json
import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import nbformat
import pytest

from one_neuron import cli
from one_neuron.course import BUILT_IN, read_course
from one_neuron.course.lessons import read_lessons
from one_neuron.course.modules import with_modules
from one_neuron.errors import CourseworkError

SAMPLE = "20_a_leaky_ramp"


def text_of(name):
    return "\n".join(cell.source for cell in nbformat.read(Path("lessons", name), 4).cells)


@pytest.fixture
def unrun(monkeypatch):
    """Spares a kernel for each lesson that is copied, in a test that is not about answers."""
    monkeypatch.setattr("one_neuron.course.refresh.refuse_answers", lambda *_: None)


def test_the_built_in_course_lists_every_lesson_and_needs_no_mending():
    course = read_course()
    assert course.lessons == sorted(BUILT_IN.glob("*.ipynb"))
    lessons, remarks = read_lessons(course)
    assert remarks == []
    for path, lesson in lessons.items():
        assert lesson.cells == nbformat.read(path, 4).cells


def test_a_new_course_has_every_lesson_and_a_sample_and_overwrites_nothing(opened, capsys):
    assert cli.main(["new", "course", "mon cours"]) == 0
    sample = Path("mon cours", f"{SAMPLE}.ipynb").resolve()
    assert read_course(sample.parent).lessons == [*read_course().lessons, sample]
    sample.write_text("my work")
    assert cli.main(["new", "course", "mon cours"]) == 1
    assert "already has" in capsys.readouterr().err and sample.read_text() == "my work"


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ('title = "A"\nlessons = ["a" "b"]', "line 2.*missing comma"),
        ('lessons = ["00_start_here"]', "needs a title"),
        ('title = "A"', "lists no lessons"),
        ('title = "A"\nlesson = []', "no setting `lesson`"),
        ('title = "A"\nlessons = "00_start_here"', "square brackets"),
        ('title = "A"\nlessons = [3]', "holds 3"),
        ('title = "A"\nlessons = ["03_perceptron"]', "Did you mean '03_perceptron_rule'"),
        ('title = "A"\nlessons = ["01_a_neuron", "01_a_neuron.ipynb"]', "stands twice"),
        ('title = "A"\nlessons = ["index"]', "rename the lesson"),
        ('title = "A"\nlessons = ["Week 1"]', "rename the lesson"),
        ('title = "A"\nfiles = ["../secret.csv"]', "inside the course's folder"),
        ('title = "A"\nfiles = ["."]', "inside the course's folder"),
        ('title = "A"\nfiles = ["data"]', "does not exist"),
        ('title = "A"\nfiles = ["index.ipynb"]', "a lesson or a handout"),
    ],
)
def test_a_mistake_in_the_settings_is_named(own, settings, complaint):
    own.lesson("index", "# Index")
    own.lesson("Week 1", "# Week 1")
    own.write("course.toml", settings)
    with pytest.raises(SystemExit, match=f"course.toml: .*{complaint}"):
        cli.main(["start", "--course", "mine"])
    assert not Path("lessons").exists()


def test_settings_as_notepad_saves_them(own):
    own.write("course.toml", '\ufefftitle = "Réseaux"\r\nlessons = ["01_a_neuron.ipynb"]\r\n')
    assert read_course(own.folder / "course.toml").title == "Réseaux"


def test_only_the_modules_that_lessons_import_go_with_them(own):
    own.lesson("a", "# A", "%matplotlib inline\nfrom tools import first", "import numpy")
    own.write("tools/__init__.py", "")
    own.write("tools/first.py", "def f():\n    from . import second\n    import shared")
    for name in ("tools/second.py", "tools/unused.py", "shared.py", "exam_answers.py"):
        own.write(name, "")
    own.describe(["a"])
    course = with_modules(read_course(own.folder))
    expected = ["shared.py", "tools/__init__.py", "tools/first.py", "tools/second.py"]
    assert sorted(map(course.name_of, course.files)) == expected


@pytest.mark.parametrize("name", ["helpers", "random"])
def test_a_module_that_would_hide_another_is_refused(own, name):
    own.lesson(SAMPLE, "# A", f"import {name}")
    own.write(f"{name}.py", "")
    with pytest.raises(CourseworkError, match=f"Rename .*{name}.py"):
        with_modules(read_course(own.folder))


@pytest.mark.parametrize("words", [["--course", "mine"], ["--course=mine"]])
@pytest.mark.usefixtures("unrun")
def test_start_gives_the_course_and_nothing_else(own, opened, words, capsys):
    own.lesson("03_perceptron_rule", "# Ours\n\nSee [the bias](04_bias_units.ipynb#Top).")
    own.lesson("notes", "# Private")
    own.write("data/rain.csv", "1,2")
    own.describe([SAMPLE, "03_perceptron_rule", "05_convergence_and_limits"], files=["data"])
    cli.main(["start", "--port", "1", *words, "--no-browser"])
    assert opened == [(Path("lessons"), f"{SAMPLE}.ipynb", ["--port", "1", "--no-browser"])]
    assert sorted(path.name for path in Path("lessons").rglob("[!.]*.*")) == [
        *("03_perceptron_rule.ipynb", "05_convergence_and_limits.ipynb", f"{SAMPLE}.ipynb"),
        *("glossary.md", "my_exercises.py", "my_explorers.py", "rain.csv"),
    ]
    assert text_of("03_perceptron_rule.ipynb") == "# Ours\n\nSee the bias."
    assert "04_bias_units is not in the course" in capsys.readouterr().out
    last = text_of("05_convergence_and_limits.ipynb")
    assert "**Next:**" not in last and ".ipynb" not in last


def test_a_teacher_is_told_where_a_dropped_lesson_is_still_named(own):
    own.lesson("a", "# A\nUse Lesson 09's digits.", "# lessons 01, 09, 10 and\t11", "10 + 13")
    own.lesson("10_ours", "# Ours\nSee lesson 11, and lesson 3 of the book.")
    own.write("glossary.md", "In lesson 07, a curvature.")
    own.describe(["a", "10_ours"])
    remarks = read_lessons(read_course(own.folder))[1]
    assert [
        line.split(" is not in the course, but is still mentioned in ") for line in remarks
    ] == [
        ["01_a_neuron", "a (cell 2)."],
        ["07_learning_rate", "glossary.md."],
        ["09_character_recognition", "a (cells 1, 2)."],
        ["11_beyond_one_neuron", "a (cell 2), 10_ours (cell 1)."],
        [remarks[-1]],
    ]


EXERCISE = "from lessontools.exercises import Value\nsix = Value(6)"


def test_no_command_gives_a_learner_a_typed_in_answer(own):
    own.lesson("a", "# A", EXERCISE, "x = ...\nx = 6\nsix.check(x)")
    own.describe(["a"])
    with pytest.raises(SystemExit, match="a.ipynb, cell 3 .*its answer is typed in"):
        cli.main(["start", "--course", "mine"])
    assert not Path("lessons").exists()

    own.lesson("a", "# A", "input()", EXERCISE, "x = ...\nsix.check(x)")
    assert cli.main(["start", "--course", "mine"]) == 0
    own.lesson("a", "# A", EXERCISE, "x = 6\nsix.check(x)")
    for command in (["update"], ["reset", "a"]):
        with pytest.raises(SystemExit, match="its answer is typed in"):
            cli.main(command)
    assert cli.main(["start"]) == 0 and "x = 6" not in text_of("a.ipynb")


@pytest.mark.parametrize(
    ("setup", "tags", "complaint"),
    [
        (EXERCISE, [], None),
        (EXERCISE.replace("(6)", "(5)"), [], "put back the bug"),
        ("import not_installed", [], "NameError"),
        (EXERCISE, ["skip-execution"], "its check did not run"),
    ],
)
@pytest.mark.sample(1)
def test_a_bug_to_mend_is_given_only_if_it_is_known_to_be_there(own, setup, tags, complaint):
    own.lesson("a", "# A", setup, "x = 2 + 3\nsix.check(x)")
    notebook = nbformat.read(own.folder / "a.ipynb", 4)
    notebook.cells[-1].metadata.tags = ["exercise", *tags]
    nbformat.write(notebook, own.folder / "a.ipynb")
    own.describe(["a"])
    with pytest.raises(SystemExit, match=complaint) if complaint else nullcontext():
        cli.main(["start", "--course", "mine"])
    assert Path("lessons/a.ipynb").exists() == (complaint is None)


def test_ctrl_c_while_a_lesson_runs_ends_start_quietly(own):
    press = "import os, signal, time\nos.kill(os.getppid(), signal.SIGINT)\ntime.sleep(99)"
    own.lesson("a", "# A", press, "x = ...\nsix.check(x)")
    own.describe(["a"])
    code = "from one_neuron import cli; cli.main(['start', '--copy-only', '--course', 'mine'])"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (130, "") and not Path("lessons").exists()


def test_start_on_the_course_itself_only_opens_it(own, opened):
    before = sorted(own.folder.iterdir())
    cli.main(["start", "mine"])
    assert opened == [(Path("mine"), f"{SAMPLE}.ipynb", [])]
    assert sorted(own.folder.iterdir()) == before


@pytest.mark.usefixtures("unrun")
def test_update_and_reset_follow_the_course_that_the_folder_was_given(own, capsys, monkeypatch):
    own.lesson("03_perceptron_rule", "# Ours")
    cli.main(["start", "--course", "mine"])
    lesson = Path("lessons", f"{SAMPLE}.ipynb")
    lesson.write_text(lesson.read_text("utf-8").replace("return ...", "return s"), "utf-8")
    own.write("my_exercises.py", "# corrected")
    cli.main(["start"])
    assert "a different version of 1 file" in capsys.readouterr().out

    original = own.folder / lesson.name
    own.write(lesson.name, original.read_text("utf-8").replace("remembers", "recalls"))
    with monkeypatch.context() as patch:
        patch.chdir("lessons")
        cli.main(["update"])
        cli.main(["reset", "3"])
    assert "recalls" in text_of(lesson.name) and "return s\n" in text_of(lesson.name)
    assert text_of("03_perceptron_rule.ipynb") == "# Ours"
    assert Path("lessons", "my_exercises.py").read_text() == "# corrected"
    assert len(list(Path("lessons").glob("*.ipynb"))) == 2

    shutil.move("mine", "moved")
    with pytest.raises(SystemExit, match="not there now. Add --course"):
        cli.main(["update"])
    cli.main(["update", "--course", "moved"])
    assert cli.main(["reset", "20"]) == 0 and "return ..." in text_of(lesson.name)


def test_a_number_that_fits_two_lessons_resets_neither(own):
    own.lesson("03_extra", "# Extra")
    own.describe(["03_perceptron_rule", "03_extra"])
    cli.main(["start", "--course", "mine"])
    with pytest.raises(SystemExit, match="more than one"):
        cli.main(["reset", "3"])


def test_a_lesson_from_an_editor_that_gives_no_ids_is_never_out_of_date(own, capsys):
    own.lesson(SAMPLE, "# Old", "1", "1", "x = ...\nm.x.check(x)")
    notebook = json.loads((own.folder / f"{SAMPLE}.ipynb").read_bytes()) | {"nbformat_minor": 0}
    for cell in notebook["cells"]:
        del cell["id"]
    own.write(f"{SAMPLE}.ipynb", json.dumps(notebook))
    cli.main(["start", "--course", "mine"])
    cli.main(["update"])
    assert "nothing to update" in capsys.readouterr().out
    cells = nbformat.read(Path("lessons", f"{SAMPLE}.ipynb"), 4).cells
    assert len({cell.id for cell in cells}) == 4 and "exercise" in cells[-1].metadata.tags
