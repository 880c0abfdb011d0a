"""A teacher with only a wheel makes a course, and a student works its exercise by every route."""

import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from nbclient import NotebookClient
from playwright.sync_api import expect

from scripts.lab import WAIT
from scripts.web import served

ROOT = Path(__file__).parents[2]
LESSON = "20_a_leaky_ramp"
WRONG, RIGHT = "max(s, 0)", "max(s, 0) + leak * min(s, 0)"
PRIVATE = "Not for students"
SETTINGS = f"""
title = "Ramps & co"
lessons = ["{LESSON}"]
handouts = ["week 1.txt"]
"""
COMMAND = """
import os, sys, one_neuron.cli
assert one_neuron.cli.__file__.startswith(os.environ["PYTHONPATH"])
sys.exit(one_neuron.cli.main())
"""
IN_COLAB = """
import sys, types
sys.modules["google.colab"] = types.ModuleType("google.colab")
get_ipython().register_magic_function(lambda line: None, "line", "pip")  # the kit is on the path
"""

pytestmark = [pytest.mark.browser, pytest.mark.sample(0)]


def install(wheel, folder):
    """The environment of a Python that finds this wheel's packages first."""
    with ZipFile(wheel) as archive:
        archive.extractall(folder)
    return os.environ | {"PYTHONPATH": str(folder)}


def one_neuron(environment, folder, *words):
    command = [sys.executable, "-c", COMMAND, *words]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("teacher")
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(home), versions=["standard"]))
    teacher = install(wheel, home / "installed")
    one_neuron(teacher, home, "new", "course", "mon cours")
    course = home / "mon cours"
    (course / "course.toml").write_text(SETTINGS)
    (course / "week 1.txt").write_text("Read the lesson.")
    master = (ROOT / "assignments" / "1_perceptron.ipynb").read_text("utf-8")
    (course / "exam.ipynb").write_text(master.replace("Assignment 1", PRIVATE), "utf-8")
    (course / "marks.py").write_text(f"# {PRIVATE}")
    one_neuron(teacher, home, "publish", "site", "--course", course, "--url", "https://example.org")
    return home / "site"


@pytest.fixture(scope="module")
def student(site, tmp_path_factory):
    return install(next(site.glob("kit/*.whl")), tmp_path_factory.mktemp("kit"))


def verdict(notebook, folder, environment):
    exercise = notebook.cells[-1]
    exercise.source = exercise.source.replace("...", RIGHT)
    NotebookClient(notebook, timeout=120).execute(cwd=str(folder), env=environment)
    return exercise.outputs[-1].data["text/plain"]


def test_in_the_published_page(site, browser):
    with served(site) as address, browser.new_context() as window:
        page = window.new_page()
        page.set_default_timeout(WAIT)
        page.goto(address)
        assert page.title() == "Ramps & co"
        page.locator("article").get_by_role("link", name="handouts", exact=True).click()
        with page.expect_download() as download:
            page.get_by_role("link", name="week 1.txt").click()
        assert Path(download.value.path()).read_text() == "Read the lesson."

        page.goto(f"{address}{LESSON}.html")
        page.locator(".explorer").scroll_into_view_if_needed()
        page.locator(".explorer input[type=range]").press("End")
        expect(page.locator(".explorer")).to_contain_text("With a leak of 1,", timeout=WAIT)
        cell = page.locator(".cell:has(.exercise)")
        blank = cell.locator("textarea").input_value()
        for answer, words in ((WRONG, "Not right yet. Nothing leaks"), (RIGHT, "Right. A pos")):
            cell.locator("textarea").fill(blank.replace("...", answer))
            cell.get_by_role("button", name="Check").click()
            expect(cell.locator(".results")).to_contain_text(words, timeout=WAIT)


def test_in_the_kit(student, tmp_path):
    one_neuron(student, tmp_path, "start", "--copy-only")
    lessons = tmp_path / "lessons"
    given = [f"{LESSON}.ipynb", "glossary.md", "my_exercises.py", "my_explorers.py"]
    assert sorted(path.name for path in lessons.iterdir()) == given
    assert verdict(nbformat.read(lessons / given[0], 4), lessons, student).startswith("Right.")


def test_in_the_copy_for_colab(site, student, tmp_path):
    notebook = nbformat.read(site / "colab" / f"{LESSON}.ipynb", 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(IN_COLAB))
    assert verdict(notebook, tmp_path, student).startswith("Right.")


def test_nothing_else_in_the_teachers_folder_is_published(site):
    assert PRIVATE in (site.parent / "mon cours" / "exam.ipynb").read_text("utf-8")
    contents = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    for packed in (*site.glob("kit/*.whl"), *site.glob("python/course-*")):
        with ZipFile(packed) as archive:
            assert {"my_exercises.py", "kinds.py"} <= {Path(n).name for n in archive.namelist()}
            contents += map(archive.read, archive.namelist())
    assert not any(PRIVATE.encode() in content for content in contents)
