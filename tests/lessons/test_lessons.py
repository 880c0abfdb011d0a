"""What holds for every lesson and every exercise. nbval checks the untouched notebooks."""

import dis
import inspect
import re

import nbformat
import pytest

from lessontools.exercises import Choice, Code
from tests.lessons.course import LESSONS, ROOT, exercises_of
from tests.lessons.kernel import notebook_runner
from tests.sampling import EXHAUSTIVE

CHECK = re.compile(r"^lesson\d\d\.(\w+)\.check\(", re.MULTILINE)
VARYING = {"kernel", "jupyterlab", "nbval-ignore-output"}  # a hint, progress, and one long run

each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: f"lesson{path.name[:2]}")


def names_made_and_needed(source):
    """The names that a cell assigns, and those that it, or a function of its, finds waiting."""
    made, needed = set(), set()

    def read(code, in_function):
        for step in dis.get_instructions(code):
            if step.opname == "STORE_NAME":
                made.add(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
                needed.update({step.argval} - (set() if in_function else made))
            elif inspect.iscode(step.argval):
                read(step.argval, in_function or not step.argval.co_name.startswith("<"))

    read(compile(source, "cell", "exec"), in_function=False)
    return made, needed


def exercise_cells(notebook):
    return [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ())]


@each_lesson
def test_lesson_is_stored_to_be_read(path):
    notebook = nbformat.read(path, as_version=4)
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", ())]
    assert "widgets" not in notebook.metadata
    assert not [kind for out in outputs for kind in out.get("data", ()) if "widget" in kind]
    assert not [out for out in outputs if out.get("name") == "stderr"]
    assert any(out.get("metadata", {}).get("one_neuron") == "explorer" for out in outputs)
    pictures = [out for out in outputs if "image/png" in out.get("data", ())]
    assert all(len(out.metadata["image/png"]["alt"]) > 30 for out in pictures)

    names = [CHECK.search(cell.source)[1] for cell in exercise_cells(notebook)]
    assert sorted(names) == sorted(exercises_of(path))
    assert len(names) >= (1 if path.name.startswith("00") else 4)
    for cell in exercise_cells(notebook):
        assert cell.outputs[-1].data["text/plain"].startswith("Not tried yet")
        assert "raises-exception" in cell.metadata.tags  # so that Run All goes on past a slip

    ids = [cell.id for cell in notebook.cells]  # updates find a learner's cells by these
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch(rf"{path.name[:2]}-\d+[a-z]?", id) for id in ids)
    first_code = [cell.cell_type for cell in notebook.cells].index("code")
    assert "No module named 'helpers'" in notebook.cells[first_code - 1].source
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\(([\w.]+)[#)]", text)
    assert "glossary.md" in links
    assert all((path.parent / link).exists() for link in links)


@each_lesson
def test_a_fold_hides_no_question_and_no_introduction(path):
    """A web page folds a predicted result, and the words after it up to a heading or prediction."""
    cells = nbformat.read(path, as_version=4).cells
    for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
        is_explorer = "explorers." in cell.source
        if "**Predict" in before.source.rpartition("\n\n")[2] and cell.get("outputs"):
            assert is_explorer or re.search(r"^#+ |\*\*Predict", after.source, re.M), after.id
    for cell in cells:
        for fold in re.findall(r"</summary>(.*?)</details>", cell.source, re.S):
            assert not re.search(r"\?(\s|$)|\*\*Predict", fold), cell.id


@each_lesson
def test_a_name_that_cells_share_is_made_by_one_cell(path):
    """Otherwise, what a cell says would depend on which others had run since."""
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    names = {cell.id: names_made_and_needed(cell.source) for cell in cells}
    shared = set().union(*(needed for _, needed in names.values()))
    makers = {name: [id for id, (made, _) in names.items() if name in made] for name in shared}
    assert {name: ids for name, ids in makers.items() if len(ids) > 1} == {}


@each_lesson
@pytest.mark.sample(2)
def test_slips_are_named(path):
    for name, exercise in exercises_of(path).items():
        assert exercise.name == name
        assert len({exercise.hint().message for _ in range(2)}) == 2
        assert exercise.solution().message
        if isinstance(exercise, Code):
            slips = [(slip, " ".join(inspect.getdoc(slip).split())) for slip in exercise.slips]
        elif isinstance(exercise, Choice):
            slips = list(exercise.others.items())
        else:
            slips = exercise.slips
        assert slips, name
        for slip, cause in slips:
            feedback = exercise.check(slip)
            assert feedback.status == "Not right yet", (name, cause)
            assert cause in feedback.message, name
        for nonsense in (None, "?", [[1], 2], {}, len, float("nan"), lambda *_: "?"):
            assert exercise.check(nonsense).status == "Not right yet", (name, nonsense)


DRIVE_EVERY_EXPLORER = f"""
import sys
sys.path.append({str(ROOT)!r})
from tests.lessontools.explorers.driving import ends, seen
from lessontools.explorers import Explorer

def drive_all(count, ends=ends, seen=seen):
    explorers = [thing for thing in Out.values() if type(thing) is Explorer]
    assert len(explorers) == count
    for explorer in explorers:
        for control in explorer.controls.values():
            for value in ends(control) if hasattr(control, "readout") else ():
                control.value = value
                seen(explorer)
        explorer.close()
"""


def said(cell):
    """Its words and its pictures."""
    bundles = [out.get("data", {"text/plain": out.get("text", "")}) for out in cell.outputs]
    return "".join(one.get(kind, "") for one in bundles for kind in ("text/plain", "image/png"))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("lessons") / "mes leçons").mkdir()
    with notebook_runner(folder) as run:
        yield run


@pytest.mark.parametrize("path", LESSONS if EXHAUSTIVE else LESSONS[1:2], ids=lambda it: it.stem)
def test_solutions_pass_when_typed_in_and_any_cell_can_be_run_again(path, run):
    notebook, exercises = nbformat.read(path, as_version=4), exercises_of(path)
    for cell in exercise_cells(notebook):
        check = CHECK.search(cell.source)
        cell.source = f"{exercises[check[1]].solution().block}\n{cell.source[check.start() :]}"
    # Backwards, so that each cell meets whatever the later ones have left behind.
    again = [
        (cell, nbformat.v4.new_code_cell(cell.source))
        for cell in reversed(notebook.cells)
        if cell.cell_type == "code" and not VARYING & set(cell.metadata.get("tags", ()))
    ]
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", ())]
    count = sum(out.get("metadata", {}).get("one_neuron") == "explorer" for out in outputs)
    notebook.cells.append(nbformat.v4.new_code_cell(f"{DRIVE_EVERY_EXPLORER}\ndrive_all({count})"))
    notebook.cells += [second for _, second in again]
    run(notebook)
    for cell in exercise_cells(notebook):
        assert said(cell).startswith("Right."), cell.source
        assert len(cell.outputs) == 1
    for first, second in again:
        assert said(second) == said(first), first.source
