"""What `publish` refuses before it records anything, and how a lesson's pictures are stored."""

import bz2
import functools
import gzip
import io
import json
import lzma
import shutil
import tarfile
import zipfile
from pathlib import Path

import nbformat
import pytest

from one_neuron import cli
from one_neuron.course import read_course
from one_neuron.course.refresh import require_fresh
from one_neuron.grading.assignment.master import read_master
from one_neuron.grading.assignment.release import student_version
from one_neuron.publish.kit.colab_copies import write_colab_copies
from one_neuron.publish.kit.wheel import write_wheel
from one_neuron.publish.staging import stage
from tests.one_neuron.grading.course_kit import answer, check

ADDRESS = "https://example.org/neuron/"
MASTER = Path(__file__).parents[3] / "assignments" / "1_perceptron.ipynb"
SAMPLE = "20_a_leaky_ramp"
CHECK = "import my_exercises\nmy_exercises.leaky_ramp.check"


@pytest.fixture
def refusal(own, capsys):
    def publish():
        assert cli.main(["publish", "site", "--course", "mine", "--url", ADDRESS]) == 1
        said = capsys.readouterr()
        assert "Recording" not in said.out and not Path("site").exists()
        return said.err

    return publish


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        (["No title"], "cell 1 (“No title”): a lesson must open with its title"),
        (["# A\n![Map](map.png)"], "cell 1 (“# A”): it links map.png, which students lack"),
        (["# A", "1", "open('rain.csv')"], "cell 3 (“open('rain.csv')”): it fails.\nFileNotFound"),
        (["# A", "import broken"], "it fails at line 2 of broken.py.\nZeroDivisionError"),
        (["# A", "x = ...\nmistyped.check(x)"], "cell 2 (“x = ...”): it fails.\nNameError"),
        (["# A", f"{CHECK}(lambda s, k: max(s, k * s))"], "its answer is typed in"),
        (["# A", "1", "%matplotlib notebook"], "cell 3 (“%matplotlib notebook”): it switches"),
        (["# A", "import unseen"], "back end `agg`, whose plots cannot be stored"),
    ],
)
@pytest.mark.sample(2)
def test_a_mistake_is_named_with_its_file_and_cell(own, refusal, cells, complaint):
    own.write("rain.csv", "1")
    own.write("unseen.py", "import matplotlib\nmatplotlib.use('agg')")
    own.write("broken.py", "\n1 / 0")
    own.lesson(SAMPLE, *cells)
    said = refusal()
    assert said.startswith(f"{own.folder / SAMPLE}.ipynb, cell ") and complaint in said


@pytest.mark.parametrize(
    "settings",
    [
        {"lessons": ["exam"]},
        {"handouts": ["exam.ipynb"]},
        {"handouts": ["out"]},
        {"handouts": ["exam.zip"]},
        {"files": ["exam.json"]},
    ],
)
def test_a_master_is_refused_however_it_is_listed(own, refusal, settings):
    for name in ("exam.ipynb", "out/exam.ipynb", "exam.json"):
        own.write(name, MASTER.read_text("utf-8"))
    with zipfile.ZipFile(own.folder / "exam.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(MASTER, "exam.ipynb")
    own.describe(**{"lessons": [SAMPLE]} | settings)
    assert "holds an assignment's master" in refusal()


def zipped(data, name="exam.ipynb"):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


def tarred(data):
    member = tarfile.TarInfo("exam.ipynb")
    member.size = len(data)
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as archive:
        archive.addfile(member, io.BytesIO(data))
    return file.getvalue()


PACKINGS = {
    "zip": zipped,
    "tar": tarred,
    "tar.gz": lambda data: gzip.compress(tarred(data)),
    "tar.bz2": lambda data: bz2.compress(tarred(data)),
    "xz": lzma.compress,
    "dat": lambda data: zipped(zipped(data), "inner.zip"),
    "txt": lambda data: data.decode().encode("utf-16"),
}
HANDOUT = nbformat.writes(student_version(read_master(MASTER))).encode()


def hand_out(own, name, data):
    (own.folder / name).write_bytes(data)
    own.describe(["00_start_here"], handouts=[name])


@pytest.mark.parametrize("ending", PACKINGS)
def test_an_archive_is_looked_into(own, refusal, ending):
    hand_out(own, f"week.{ending}", PACKINGS[ending](MASTER.read_bytes()))
    assert "holds an assignment's master" in refusal()
    hand_out(own, f"week.{ending}", PACKINGS[ending](HANDOUT))
    assert stage(read_course(own.folder), Path("staged"), ADDRESS).handouts


def with_a_password(data):
    flags = data.index(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("week.zip", with_a_password(zipped(b"1")), "it has a password"),
        ("week.zip", zipped(HANDOUT)[:-99], "not a zip file"),
        ("week.gz", gzip.compress(HANDOUT)[:-99], "ended before"),
        ("week.dat", b"7z\xbc\xaf\x27\x1c", "only zip, tar"),
        ("week.rar", b"?", "only zip, tar"),
        ("week.zip", zipped(b"?", "repo/.git/objects/ab/cd"), "only zip, tar"),
        ("week.gz", functools.reduce(lambda data, _: gzip.compress(data), range(9), b""), "many"),
    ],
    ids=["password", "cut zip", "cut gzip", "7z", "rar", "git", "nested"],
)
def test_an_archive_that_cannot_be_looked_into_is_refused(own, refusal, name, data, cause):
    hand_out(own, name, data)
    said = refusal()
    assert "cannot be searched for solutions" in said and cause in said


def type_an_answer(notebook):
    next(cell for cell in notebook.cells if "YOUR CODE HERE" in cell.source).source = "w = [1, 2]"


def lose_the_cells_metadata(notebook):
    type_an_answer(notebook)
    for cell in notebook.cells:
        cell.metadata = {}


@pytest.mark.parametrize(
    "touch",
    [
        type_an_answer,
        lose_the_cells_metadata,
        lambda notebook: notebook.cells.append(nbformat.v4.new_code_cell("w = [1, 2]")),
        lambda notebook: notebook.cells[-1].outputs.append(nbformat.v4.new_output("stream")),
        lambda notebook: notebook.update(cells=[answer("a", "w = 1"), check("c", 1, "assert w")]),
    ],
    ids=["typed", "stripped", "added", "run", "nbgrader's, with no markers"],
)
def test_only_an_untouched_handout_may_have_answer_cells(own, refusal, touch):
    notebook = nbformat.reads(HANDOUT.decode(), 4)
    notebook.cells.append(nbformat.v4.new_code_cell(""))  # as Shift+Enter leaves at the end
    hand_out(own, "homework.ipynb", json.dumps(notebook).encode())
    assert stage(read_course(own.folder), Path("staged"), ADDRESS).handouts
    touch(notebook)
    hand_out(own, "homework.ipynb", json.dumps(notebook).encode())
    assert "is not an untouched handout" in refusal()


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_handouts_of_earlier_releases_are_given_out(own, number):
    stored = Path(__file__).parents[1] / f"grading/stored/format{number}/handout/hw.ipynb"
    hand_out(own, "hw.ipynb", stored.read_bytes())
    assert stage(read_course(own.folder), Path("staged"), ADDRESS).handouts


def test_a_worked_lesson_is_no_handout(own, refusal):
    own.lesson("sheet", "Practice", f"{CHECK}(lambda s, k: max(s, k * s))")
    own.describe([SAMPLE], handouts=["sheet.ipynb"])
    assert "sheet.ipynb, cell 2 (“import my_exercises”): its answer is typed in" in refusal()


@pytest.mark.sample(0)
def test_a_setting_that_cannot_be_drawn_is_named_before_other_lessons_are_recorded(own, capsys):
    own.describe(["00_start_here", SAMPLE])
    module = (own.folder / "my_explorers.py").read_text("utf-8")
    own.write("my_explorers.py", module.replace("-4 * leak", "1 / leak"))
    assert cli.main(["publish", "site", "--course", "mine", "--url", ADDRESS]) == 1
    said = capsys.readouterr()
    assert said.err.startswith(f"{SAMPLE}.ipynb, cell 4 (“my_explorers.ramp()”): This could not")
    assert "{'leak': 0.0}" in said.err and "Recorded" not in said.out


@pytest.mark.parametrize("out", ["mine", "."])
def test_the_folder_to_upload_never_holds_the_course_itself(own, capsys, out):
    assert cli.main(["publish", out, "--course", "mine", "--url", ADDRESS]) == 1
    assert "holds the course itself" in capsys.readouterr().err


def test_the_built_in_lessons_are_stored_fresh():
    for path in read_course().lessons:
        require_fresh(path, nbformat.read(path, 4))


def test_a_stale_built_in_lesson_is_refused_before_any_recording(own, refusal, monkeypatch):
    monkeypatch.setattr("one_neuron.publish.staging.BUILT_IN", own.folder)
    assert f'one-neuron refresh "{own.folder / SAMPLE}.ipynb"' in refusal()


def test_refresh_stores_what_interact_shows_and_no_widget(own):
    code = "import ipywidgets\n@ipywidgets.interact(a=(0, 4))\ndef show(a):\n    print(a * 21)"
    own.lesson("a", "# A", code, "ipywidgets.IntSlider()")
    assert cli.main(["refresh", "mine/a.ipynb"]) == 0
    stored = nbformat.read(own.folder / "a.ipynb", 4)
    assert [[out.text for out in cell.outputs] for cell in stored.cells[1:]] == [["42\n"], []]
    assert "widgets" not in stored.metadata


def test_refresh_keeps_a_lessons_own_metadata_and_its_plots_on_any_machine(own, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    plot = "import matplotlib.pyplot as plt\nplt.plot([0, 1])\nplt.show()"
    own.lesson("a", "# A", plot, f"%matplotlib inline\n{plot}")
    notebook = nbformat.read(own.folder / "a.ipynb", 4)
    kept = {
        "authors": [{"name": "Ada"}],
        "jupytext": {"formats": "ipynb,md"},
        "kernelspec": {"name": "elsewhere", "display_name": "Mine"},
        "rise": {"scroll": True},
    }
    notebook.metadata.update(kept, widgets={"state": {}})
    nbformat.write(notebook, own.folder / "a.ipynb")
    assert cli.main(["refresh", "mine/a.ipynb"]) == 0
    stored = nbformat.read(own.folder / "a.ipynb", 4)
    assert stored.metadata == kept | {"language_info": {"name": "python"}}
    assert ["image/png" in cell.outputs[0].data for cell in stored.cells[1:]] == [True, True]


def test_refresh_leaves_a_master_alone(own):
    copy = Path(shutil.copy(MASTER, own.folder))
    assert cli.main(["refresh", str(copy)]) == 1 and copy.read_bytes() == MASTER.read_bytes()


def test_links_pasted_pictures_and_libraries_reach_colab_and_the_kit(own, capsys):
    prose = (
        "# A\n[Work](out/work%201.pdf) ![Map](map.png) ![](attachment:p.png) [x](01_a_neuron.ipynb)"
    )
    own.lesson("a", prose, "def unused():\n    import sklearn, numpy")
    notebook = nbformat.read(own.folder / "a.ipynb", 4)
    notebook.cells[0].attachments = {"p.png": {"image/png": "AAAA"}}
    nbformat.write(notebook, own.folder / "a.ipynb")
    own.write("out/work 1.pdf", "")
    own.write("map.png", "")
    own.describe(["a"], files=["map.png"], handouts=["out"])
    staged = stage(read_course(own.folder), Path("staged"), ADDRESS)
    said = capsys.readouterr().out
    assert "01_a_neuron is not in the course, but is still mentioned in a (cell 1)." in said

    write_colab_copies(staged, Path("colab"), ADDRESS)
    install, first, _ = nbformat.read("colab/a.ipynb", 4).cells
    assert "scikit-learn\n" in install.source
    assert first.source == (
        f"# A\n[Work]({ADDRESS}files/out/work%201.pdf) ![Map]({ADDRESS}map.png) "
        "![](data:image/png;base64,AAAA) x"
    )
    with zipfile.ZipFile(write_wheel(Path("kit"), staged)) as wheel:
        (about,) = (name for name in wheel.namelist() if name.endswith("METADATA"))
        assert b"\nRequires-Dist: scikit-learn\n" in wheel.read(about)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("{{ picture 03-99 }}", "slide 1: its lesson has no code cell"),
        ("![](a.png)", "links a.png"),
    ],
)
def test_a_talk_that_names_what_is_not_there_is_refused(own, refusal, line, complaint):
    own.describe(["03_perceptron_rule"])
    own.write("talks/03_perceptron_rule.md", line)
    assert complaint in refusal()
