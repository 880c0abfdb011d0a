"""The masters release, and their handouts are fit to work."""

import re
import subprocess
import sys

import nbformat
import pytest
from traitlets.config import Config

from one_neuron import cli
from one_neuron.grading.assignment.master import Role
from one_neuron.grading.classroom.marking.rubric import read_rubric
from tests.assignments.students import MASTERS, PATHS, each_master


@each_master
@pytest.mark.sample(0)
def test_a_master_releases(number, tmp_path, capsys):
    """`release` itself proves full marks for the master, none for the blank, and no leak."""
    master = MASTERS[number]
    assert cli.main(["release", str(master.path), "--out", str(tmp_path)]) == 0
    assert "the blank earns nothing" in capsys.readouterr().out
    nbformat.validate(nbformat.read(tmp_path / master.path.name, as_version=4))


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_skipped_cell_defines_nothing_that_a_student_might_use(number):
    skipped = [c.released for c in MASTERS[number].cells if c.is_code and not c.runs]
    assert skipped and not re.search(r"^[a-zA-Z][\w, ]* = ", "\n".join(skipped), re.M)


@each_master
@pytest.mark.sample(1)
def test_an_assignment_can_be_done_with_numpy_alone(number):
    cells = [cell for cell in MASTERS[number].cells if cell.runs]
    lines = [
        "import sys",
        "sys.modules |= dict.fromkeys(['matplotlib', 'scipy', 'pandas', 'numba'])",
    ]
    lines += [cell.released if cell.role is Role.CHECK else cell.cell.source for cell in cells]
    source = "\n".join(lines).replace('STUDENT_ID = ""', 'STUDENT_ID = "s1"')
    subprocess.run([sys.executable, "-X", "utf8", "-"], input=source.encode(), check=True)


@each_master
def test_a_master_is_tidy_and_its_headings_add_up(number):
    master = MASTERS[number]
    assert master.asks_for_id and master.points == 25
    assert not any(cell.get("outputs") for cell in master.notebook.document["cells"])
    assert all(cell.heading.endswith(f"({cell.points:g} points)") for cell in master.graded)
    for cell, saved in zip(master.cells, master.notebook.document["cells"], strict=True):
        needs_jupyter = re.search(r"explorer|\*\*(Shift\+)?Enter", cell.released)
        is_left_out = needs_jupyter and not cell.runs  # of the web page
        assert saved["metadata"] == ({"tags": ["kernel"]} if is_left_out else {})
    for cell in master.graded:
        if cell.role is Role.WRITTEN:  # a line to tick for each point
            assert [line.points for line in read_rubric(cell).lines] == [1] * int(cell.points)


def test_the_masters_have_the_same_tools():
    cells = [cell for master in MASTERS.values() for cell in master.cells if cell.label == "tools"]
    assert len(cells) == 5 and len({cell.cell.source for cell in cells}) == 1


def test_real_nbgrader_releases_the_same_notebooks(tmp_path, monkeypatch):
    converters = pytest.importorskip("nbgrader.converters")
    from nbgrader.coursedir import CourseDirectory

    from benchmarks.grading import write_for_nbgrader

    monkeypatch.chdir(tmp_path)
    (tmp_path / "source/all").mkdir(parents=True)
    for master in MASTERS.values():
        write_for_nbgrader(master, tmp_path / "source/all")
    course = CourseDirectory(root=str(tmp_path), assignment_id="all")
    # As `nbgrader generate_assignment --no-db`, since its database is slow to make.
    config = Config({"SaveCells": {"enabled": False}})
    converters.GenerateAssignment(coursedir=course, no_database=True, config=config).start()
    for master in MASTERS.values():
        theirs = nbformat.read(tmp_path / "release/all" / master.path.name, as_version=4)
        assert [cell.source.strip() for cell in theirs.cells] == [
            cell.released.strip() for cell in master.cells
        ]


@pytest.mark.parametrize(
    ("missing", "words"),
    [("helpers.exercises.assignment", "is too old for this"), ("helpers", "is not installed")],
)
def test_a_handout_says_when_the_course_is_too_old_or_missing(missing, words):
    (tools,) = (cell.released for cell in MASTERS[1].cells if cell.label == "tools")
    without = f"""
import sys
class Without:
    def find_spec(name, *_):
        if name == {missing!r}:
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Without)
"""
    ended = subprocess.run([sys.executable, "-c", without + tools], capture_output=True, text=True)
    assert f"ImportError: One Neuron {words}" in ended.stderr
    assert ended.stderr.count("Traceback") == 1


def test_no_solution_or_hidden_check_is_in_the_packages():
    root = PATHS[0].parents[1]
    packages = ["helpers", "lessontools", "one_neuron"]
    files = [path for package in packages for path in (root / package).rglob("*.py")]
    installed = "".join(path.read_text("utf-8") for path in files)
    installed = installed.replace("def batch_step(dice: Random)", "")  # a skill, which asks its own
    for master in MASTERS.values():
        for cell in master.cells:
            for name in re.findall(r"^(?:def |# )(\w+)(?:\(| = \[)", cell.released, re.M):
                if cell.role is Role.ANSWER and "_" in name:
                    assert not re.search(rf"\b{name}\b", installed), name
    tool_files = (root / "lessontools/exercises/assignment").glob("*.py")
    tools = "".join(path.read_text("utf-8") for path in tool_files)
    withheld = [region for m in MASTERS.values() for cell in m.cells for region in cell.withheld]
    lines = {line.strip() for region in withheld for line in region.lines.values()}
    assert tools and not [line for line in lines if len(line) > 25 and line in tools]
