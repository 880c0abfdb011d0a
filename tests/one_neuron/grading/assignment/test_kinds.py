"""A master that is written in its cells' own text, with its points and solutions said once."""

import re
from pathlib import Path

import nbformat
import pytest

from one_neuron import cli
from one_neuron.errors import CourseworkError
from one_neuron.grading.assignment.master import Role, read_master
from tests.one_neuron.grading.course_kit import (
    answer,
    cell,
    check,
    find,
    grades,
    hidden,
    run,
    save,
    save_master,
    worked,
    written,
)

TOOLS = 'STUDENT_ID = ""\nimport numpy as np, helpers.exercises.assignment as _tools'
ANSWER = "### ANSWER a\nx = 2"
CHECK = "### CHECK c: 2 points\nassert x == 2"


def master_of(folder, *sources):
    """A source that begins with "md " is Markdown."""
    cells = [
        cell("markdown", text[3:]) if text.startswith("md ") else cell("code", text)
        for text in sources
    ]
    return save_master(folder / "hw.ipynb", cells)


def why(points, *lines):
    scheme = "\n".join(["=== BEGIN MARK SCHEME ===", *lines, "=== END MARK SCHEME ==="])
    return f"md === WRITTEN why: {points} points ===\n\nBecause.\n{scheme}"


def test_a_new_assignment_releases_and_grades_as_it_stands(tmp_path, capsys):
    assert cli.main(["new", "assignment", str(tmp_path / "week 1.2")]) == 0
    master = tmp_path / "week 1.2.ipynb"
    before = master.read_bytes()
    assert cli.main(["new", "assignment", str(master)]) == 1
    assert "left alone" in capsys.readouterr().err and master.read_bytes() == before
    assert run("release", master, "--out", tmp_path / "handout") == 0
    assert "5 from checks, 2 for you to mark" in capsys.readouterr().out
    text = (tmp_path / "handout" / master.name).read_text("utf-8")
    nbformat.validate(nbformat.reads(text, 4))
    assert "worth 7 points" in text and "mistakes (3 points)" in text
    assert not [word for word in ("###", "===", "solution(", "overshoot") if word in text]

    update = "new_weights = weights + rate * ({}) * x"
    mistakes = "def mistakes(sums, targets):\n    return sum((sums {} 0) != targets)"
    for name, error, tie in (
        ("ann", "target - weights @ x", ">="),
        ("bob", "weights @ x - target", ">"),
    ):
        answers = {"update_answer": update.format(error), "mistakes_answer": mistakes.format(tie)}
        save(tmp_path / f"class/{name}.ipynb", worked(master, name, **answers))
    assert run("grade", master, tmp_path / "class", "--out", tmp_path / "out") == 0
    rows = grades(tmp_path / "out").values()
    assert [(row["update"], row["mistakes"]) for row in rows] == [("2", "3"), ("0", "2")]
    assert "It should be t − s" in (tmp_path / "out/feedback/bob.html").read_text("utf-8")


@pytest.mark.sample(0)
def test_the_tutorials_question_releases_as_it_says(tmp_path, capsys):
    page = (Path(__file__).parents[4] / "docs/teachers/writing-assignments.md").read_text("utf-8")
    master = tmp_path / "week1.ipynb"
    cli.main(["new", "assignment", str(master)])
    notebook = nbformat.read(master, 4)
    for kind, source in re.findall(r"```(markdown|python)\n(.*?)\n```", page, re.S):
        notebook.cells.append(cell("code" if kind == "python" else kind, source))
    assert run("release", save(master, notebook), "--out", tmp_path / "handout") == 0
    assert "\n".join(capsys.readouterr().out.splitlines()[-4:-1]) in page


def test_each_line_gives_its_kind_and_settings(tmp_path):
    path = master_of(
        tmp_path,
        "md ## TASK one\n### Task two: 10 points\nCHECK all of it.",
        "### READ-ONLY slider: folded, skipped\nANSWER = 1 / 0  # CHECK that it is skipped",
        ANSWER,
        "###CHECK c-1 :  .5 point \n# Check that x is 2\nassert x == 2",
        "### WRITTEN plot: 1.5 points\nprint(x)",
        "md === TASK poster: 10 points ===\nDraw it.",
    )
    assert [(c.role, c.label, c.points, c.runs) for c in read_master(path).cells] == [
        (Role.PLAIN, "", 0, False),
        (Role.LOCKED, "slider", 0, False),
        (Role.ANSWER, "a", 0, True),
        (Role.CHECK, "c-1", 0.5, True),
        (Role.WRITTEN, "plot", 1.5, True),
        (Role.TASK, "poster", 10, False),
    ]
    handout = worked(path)
    assert find(handout, "slider").metadata.jupyter == {"source_hidden": True}
    assert find(handout, "a").metadata.tags == ["raises-exception"]
    assert find(handout, "poster").source == "Draw it."


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("# ANSWER b\ny = 1", "is not understood"),
        ("### Answer b\ny = 1", "is not understood"),
        ("### ANSWER\ny = 1", "is not understood"),
        ("y = 1\n### ANSWER b", "its first line"),
        ("### check d: 2 points\nx", "is not understood"),
        ("### CHEKC d: 2 points\nx", "is not understood"),
        ("### CHECK d 2 points\nx", "cell 3, '### CHECK d 2 points' is not understood"),
        ("md === WRITTEN why - 2 pts ===\nSecret.", "is not understood"),
        ("### CHECK d (2 points)\nx", "is not understood"),
        ("md WRITTEN why: 2 points\nSecret.", "is not understood"),
        ("md === Written why ===\nSecret.", "is not understood"),
        ("md <!-- WRITTEN why: 2 points -->\nSecret.", "is not understood"),
        ("md === ANSWER why ===\nSecret.", "Text is WRITTEN"),
        ("md # All\n## Empty (? points)", "whose cells give none"),
        ("### CHECK d\nx", "as in `: 2 points`"),
        ("### CHECK d: 1,5 points\nx", "not '1'"),
        ("### ANSWER b: 2 points\ny = 1", "not '2 points'"),
        ("### CHECK c: 1 point\nx", "2 cells have the label 'c'"),
        ("### CHECK d: 1 point\nx == _tools.solution(x)", "HIDDEN TESTS"),
        ("### CHECK d: 1 point\n" + hidden("_tools.solution(y)"), "no answer above sets `y`"),
    ],
)
def test_a_line_that_is_nearly_right_is_refused(tmp_path, source, words):
    with pytest.raises(CourseworkError) as raised:
        read_master(master_of(tmp_path, ANSWER, CHECK, source))
    assert words in str(raised.value)


def test_in_nbgraders_masters_such_a_line_is_a_comment(tmp_path):
    cells = [answer("a", "### ANSWER HERE\nx = 2"), cell("code", "# CHECK it"), check("c", 1, "x")]
    read = read_master(save_master(tmp_path / "hw.ipynb", cells)).cells
    assert [one.label for one in read] == ["a", "", "c"]


def test_a_solution_is_the_masters_own_whatever_the_student_set(tmp_path):
    compare = "assert np.array_equal({0}, _tools.solution({0}))"
    master = master_of(
        tmp_path,
        TOOLS,
        "### READ-ONLY data\nw = np.array([1, len(STUDENT_ID)])",
        "### ANSWER one\ndef twice(x): return 2 * x",
        "### ANSWER two\nw[0] += twice(3)\nprint('SECRET', w)",
        "### CHECK moved: 1 point\n" + hidden(compare.format("w")),
        "### ANSWER three\nw = twice(w)",
        "### CHECK doubled: 3 points\n" + hidden(compare.format("w") + "\n_tools.POINTS"),
    )
    right = {"one": "def twice(x): return x + x", "two": "w[0] = 7", "three": "w = w * 2"}
    save(tmp_path / "class/ann.ipynb", worked(master, "ann12", **right))
    wrong = {"one": "def twice(x): return x", "two": "w[0] += twice(3)", "three": "w = twice(w)"}
    save(tmp_path / "class/bob.ipynb", worked(master, "bob", **wrong))
    assert run("grade", master, tmp_path / "class", "--out", tmp_path / "out") == 0
    assert [row["total"] for row in grades(tmp_path / "out").values()] == ["4", "0"]
    assert "SECRET" not in (tmp_path / "out/feedback/bob.html").read_text("utf-8")


@pytest.mark.parametrize("right", ["f", "solution(f)"])
def test_an_answer_is_never_compared_with_itself(tmp_path, capsys, right):
    test = "from helpers.exercises.assignment import *\n"
    test += f"check_function(f, [], hidden=Hidden(1, dict(one=[(1,)]), right={right}))"
    master = master_of(tmp_path, "### ANSWER a\nf = abs", "### CHECK c: 1 point\n" + hidden(test))
    assert run("release", master, "--out", tmp_path / "out") == 1
    assert "_tools.solution(name)" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("sources", "words"),
    [
        (["md ## One (3 points)", ANSWER, CHECK], "“One (3 points)” give 2"),
        (["md # All [2 pts]\n## One", ANSWER, CHECK, "md ## Two", why(1)], "“All [2 pts]” give 3"),
        ([ANSWER, CHECK, "md # Top\n## Forgotten: 1 mark", "y = 1"], "give 0"),
        ([why(3, "- 1 point: a", "- 1 point: b")], "why is worth 3, but its rubric has 2"),
        ([why(1, "- 1 point: a", "- 1 point: b")], "why is worth 1, but its rubric has 2"),
        ([why(1, "- -2 points: no units")], "its rubric has 2"),
    ],
)
def test_points_that_disagree_are_refused(tmp_path, capsys, sources, words):
    assert run("release", master_of(tmp_path, *sources), "--out", tmp_path / "out") == 1
    assert words in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_points_that_agree_in_any_usual_way_are_released(tmp_path):
    rubrics = [
        "2 points: whole\n1 point: half",
        "-1 point: a\n-2 points: b",
        "No lines.\n# Part: 9 points",
    ]
    cells = [cell("markdown", "# Lines (6 points total)\n# Through 3 points (4 points)")]
    cells += [written("a", 2, rubrics[0]), cell("markdown", "# Go on: 2 points on a line")]
    cells += [written("b", 2, rubrics[1]), cell("markdown", "# Last (? points)")]
    master = save_master(tmp_path / "hw.ipynb", [*cells, written("c", 2, rubrics[2])])
    assert run("release", master, "--out", tmp_path / "out") == 0
    assert "Last (2 points)" in (tmp_path / "out/hw.ipynb").read_text("utf-8")


CANVAS = """Student;ID;SIS User ID;SIS Login ID;Section
    Points Possible;;;;
Fine, Ann;1;s12;a1;A
Zero, Bob;2;s10;b2;A
Fails, Cy;3;s13;c4;A
Student, Test;4;;t5;A
"""


@pytest.mark.parametrize(
    ("data", "start"),
    [
        ("b, w = 0.5, np.array([1, 2])", "np.array([b, *w])"),
        ("def _start(): return np.array([0.5, 1, 2])\nprint('w = [1, 2], b = 0.5.')", "_start()"),
    ],
)
@pytest.mark.sample(1)
def test_a_master_is_proved_for_each_student_of_a_gradebook(tmp_path, capsys, data, start):
    master = master_of(
        tmp_path,
        TOOLS,
        f"### READ-ONLY data\nerror = int(STUDENT_ID[-1]) if len(STUDENT_ID) < 4 else 1\n{data}",
        f"### ANSWER new\nnew = {start} + error * 6 / (3 - error)",
        "### CHECK update: 1 point\n" + hidden("assert np.allclose(new, _tools.solution(new))"),
    )
    (export := tmp_path / "export.csv").write_text(CANVAS)
    release = ("release", master, "--out", tmp_path / "out", "--gradebook", export)
    assert run(*release) == 1 and not (tmp_path / "out").exists()
    told = capsys.readouterr()
    assert "“SIS User ID”" in told.out and "are left out: Student, Test." in told.out
    assert "for 2 of 3 students" in told.err and "Ann" not in told.err
    assert "Zero, Bob (s10): new only repeats given values: 0.5, 1, 2" in told.err
    assert "Fails, Cy (s13): cell 3 (new)" in told.err and "ZeroDivisionError" in told.err
    assert run(*release, "--column", "Number") == 1
    assert "no IDs under “Number”" in capsys.readouterr().err
    assert run(*release, "--column", "sis login id") == 0
    assert "under each of 7 IDs" in capsys.readouterr().out
