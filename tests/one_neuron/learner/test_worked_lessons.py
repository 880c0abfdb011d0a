"""Lessons that release 0.3.0 copied and ran, with an answer in every exercise, and no pictures.

Each lesson's fourth answer is wrong, and the others are right.
"""

import csv
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import nbformat
import pytest

from lessontools.exercises import progress
from one_neuron import cli
from one_neuron.course import BUILT_IN
from one_neuron.notebooks.exercises import is_exercise, verdicts_in
from tests.lessons.kernel import notebook_runner
from tests.sampling import EXHAUSTIVE

WORKED = Path(__file__).with_name("stored") / "third_edition_worked.zip"
NAMES = zipfile.ZipFile(WORKED).namelist()


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """One learner's lessons as they were saved, and after `update`."""
    old, new = (tmp_path_factory.mktemp(name) / "ann" for name in ("old", "new"))
    shutil.unpack_archive(WORKED, old)
    shutil.copytree(old, new)
    assert cli.main(["update", str(new)]) == 0
    shutil.rmtree(new / "old_copies")
    return old, new


def verdicts(notebook):
    said = (verdict for cell in notebook.cells for verdict in verdicts_in(cell.get("outputs", ())))
    return {verdict.exercise: verdict.status for verdict in said}


@pytest.mark.parametrize("name", NAMES)
def test_update_gives_todays_lesson_with_every_answer_and_verdict_in_its_place(folders, name):
    old, new, today = (nbformat.read(folder / name, 4) for folder in (*folders, BUILT_IN))
    answers = {cell.id: cell for cell in old.cells if is_exercise(cell)}
    assert answers.keys() <= {cell.id for cell in today.cells}
    assert [(cell.id, cell.source) for cell in new.cells] == [
        (cell.id, answers.get(cell.id, cell).source) for cell in today.cells
    ]
    assert verdicts(new) == verdicts(old) and len(verdicts(old)) == len(answers)


def test_progress_reads_the_same_verdicts_before_and_after(folders, tmp_path, capsys):
    saved = [verdicts(nbformat.read(folders[0] / name, 4)).values() for name in NAMES]
    assert Counter(status for lesson in saved for status in lesson) == {
        "Right": 54,
        "Not right yet": 13,
    }
    tried = []
    for number, folder in enumerate(folders):
        out = tmp_path / str(number)
        assert cli.main(["progress", str(folder.parent), "--out", str(out)]) == 0
        [row] = csv.DictReader((out / "progress.csv").read_text("utf-8-sig").splitlines())
        tried.append({name: said for name, said in row.items() if said in ("right", "not right")})
        capsys.readouterr()
        progress(folder)
        assert capsys.readouterr().out.count("[x]") == 54
    assert tried[0] == tried[1]
    assert Counter(tried[0].values()) == {"right": 54, "not right": 13}


@pytest.mark.sample(0)
def test_old_and_updated_copies_run_and_earn_their_verdicts_again(folders):
    names = NAMES if EXHAUSTIVE else ["05_convergence_and_limits.ipynb"]
    with notebook_runner(folders[0]) as run:
        for notebook in [nbformat.read(folder / name, 4) for folder in folders for name in names]:
            before = verdicts(notebook)
            run(notebook)
            tried = {name: said for name, said in verdicts(notebook).items() if name in before}
            assert tried == before
