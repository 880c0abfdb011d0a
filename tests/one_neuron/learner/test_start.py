"""`one-neuron start`, and the wheel that carries the lessons."""

import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

import nbformat
import pytest

from one_neuron import cli
from one_neuron.course import read_course
from one_neuron.learner import start

ROOT = Path(__file__).parents[3]
NAMES = sorted(path.name for path in (ROOT / "notebooks").iterdir() if path.is_file())
NAMES.remove("course.toml")
EDITION = start.edition_of(read_course())
FRESH = EDITION.files


@pytest.fixture(autouse=True)
def read_once(monkeypatch):
    """These tests all start the built-in course, which takes longer to read than to copy."""
    monkeypatch.setattr(start, "edition_of", lambda course: EDITION)


def test_lessons_are_copied_blank_and_a_learners_work_is_kept(opened):
    cli.main(["start"])
    assert sorted(path.name for path in Path("lessons").iterdir()) == NAMES
    cells = nbformat.read(Path("lessons", NAMES[1]), as_version=4).cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)

    Path("lessons", NAMES[1]).write_text("my work")
    Path("lessons", NAMES[0]).unlink()
    cli.main(["start"])
    assert Path("lessons", NAMES[1]).read_text() == "my work"
    assert Path("lessons", NAMES[0]).exists()


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        (["--port", "8899"], "lessons", ["--port", "8899"]),
        (["my work", "--no-browser", "--port=1"], "my work", ["--no-browser", "--port=1"]),
        (["--no-browser", "mine", "--port", "1"], "mine", ["--no-browser", "--port", "1"]),
        (["--port=1", "mine"], "mine", ["--port=1"]),
        (["--port", "1", "mine"], "mine", ["--port", "1"]),
    ],
)
@pytest.mark.sample(2)
def test_options_go_to_jupyterlab(opened, words, folder, options):
    cli.main(["start", *words])
    assert opened == [(Path(folder), NAMES[0], options)]


@pytest.mark.parametrize(
    ("folder", "below", "words"),
    [("lessons", ".", []), ("lessons", ".", ["lessons"]), ("my work", "old_copies", [])],
)
@pytest.mark.sample(1)
def test_inside_the_lessons_start_opens_those(opened, monkeypatch, folder, below, words):
    cli.main(["start", folder])
    lessons = Path(folder).resolve()
    (lessons / below).mkdir(exist_ok=True)
    monkeypatch.chdir(lessons / below)
    cli.main(["start", *words])
    assert opened[1][0] == lessons and len(list(lessons.rglob(NAMES[0]))) == 1


def test_a_downloaded_lesson_does_not_make_its_folder_the_lessons(opened):
    Path(NAMES[3]).write_bytes(FRESH[NAMES[3]])
    cli.main(["start"])
    assert opened[0][0] == Path("lessons")


def test_lessons_within_lessons_are_not_guessed_between(opened, monkeypatch):
    cli.main(["start", "lessons"])
    cli.main(["start", "lessons/lessons"])
    monkeypatch.chdir("lessons")
    for words in (["start"], ["update"], ["reset", "3"]):
        with pytest.raises(SystemExit, match="lessons both in"):
            cli.main(words)
        assert cli.main([*words, "."]) == 0


def test_a_file_is_not_a_folder(opened):
    Path("notes").write_text("mine")
    with pytest.raises(SystemExit, match="cannot go in notes"):
        cli.main(["start", "notes"])
    assert (Path("notes").read_text(), opened) == ("mine", [])


def test_a_full_disk_leaves_only_whole_lessons(opened, fill_disk):
    fill_disk(2)
    with pytest.raises(SystemExit, match="No space left"):
        cli.main(["start"])
    copies = {path.name: path.read_bytes() for path in Path("lessons").iterdir()}
    assert copies == {name: FRESH[name] for name in NAMES[:2]}


def test_first_starts_at_once_all_open_whole_lessons(opened):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(cli.main, [["start"]] * 3)) == [0, 0, 0]
    copies = {path.name: path.read_bytes() for path in Path("lessons").iterdir()}
    assert copies == {name: FRESH[name] for name in NAMES}


def test_version(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"one-neuron {metadata.version('one-neuron')}\n"


def test_the_wheel_carries_the_lessons_and_no_master(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        notebooks = sorted(
            name for name in wheel.namelist() if name.endswith(".ipynb") or "/lessons/" in name
        )
        notebooks.remove("one_neuron/course/sample/20_a_leaky_ramp.ipynb")
        wheel.extractall(tmp_path)
    talks = [f"talks/{talk.name}" for talk in ROOT.glob("notebooks/talks/*.md")]
    names = sorted([*NAMES, *talks, "course.toml"])
    assert notebooks == [f"one_neuron/lessons/{name}" for name in names]
    code = (
        "from one_neuron import course; from helpers import explorers\n"
        "explorers.perceptron_steps(); print(course.BUILT_IN)"
    )
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert Path(found.strip()).samefile(tmp_path / "one_neuron" / "lessons")


def test_copy_only_starts_no_server(opened):
    cli.main(["start", "--copy-only", "mine"])
    assert (len(list(Path("mine").iterdir())), opened) == (len(NAMES), [])
