"""Run lessons, to record their explorers and to learn what their pages can do."""

import io
import json
import multiprocessing
import os
import sys
import zlib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import matplotlib

from lessontools.explorers import Explorer
from one_neuron.course import Course
from one_neuron.course.lessons import mistake, open_lesson
from one_neuron.errors import CourseworkError
from one_neuron.files import write_under_digest
from one_neuron.publish.explorers.recording import Recorder
from one_neuron.publish.pages.code_cells import CodeCell, code_cells
from one_neuron.publish.pages.exercise_help import Help
from one_neuron.publish.pages.full_run import FullRun
from one_neuron.publish.pages.page_trial import Trial, try_in_page


@dataclass(frozen=True)
class Recording:
    file: str  # within the site
    is_whole: bool


@dataclass(frozen=True)
class Findings:
    """What running a lesson showed, by the ids of its cells."""

    recordings: dict[str, Recording] = field(default_factory=dict)
    helps: dict[str, Help] = field(default_factory=dict)
    trial: Trial = field(default_factory=Trial)  # empty if the pages have no Python


def run_lessons(course: Course, site: Path, *, python: bool) -> Iterator[tuple[Path, Findings]]:
    """Write the recordings into `site`, with a lesson on each core."""
    work = partial(run_lesson, course=course, site=site.resolve(), python=python)
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(None, spawn, matplotlib.use, ("agg",)) as pool:
        yield from zip(course.lessons, pool.map(work, course.lessons), strict=True)


def run_lesson(lesson: Path, course: Course, site: Path, *, python: bool) -> Findings:
    """Record a lesson's explorers. If the pages will have `python`, find what it can run."""
    cells = code_cells(lesson)
    with working_folder(course):
        run, recordings = run_in_full(lesson, cells), {}
        for cell_id, explorer in run.explorers.items():
            try:
                recordings[cell_id] = record(explorer, site)
            except CourseworkError as error:
                raise _mistake(lesson, cell_id, str(error)) from None
    trial = try_in_page(cells, run.known, course) if python else Trial()
    return Findings(recordings, run.helps, trial)


def record(explorer: Explorer, site: Path) -> Recording:
    recorder = Recorder(explorer)
    packed = zlib.compress(json.dumps(recorder.record(), separators=(",", ":")).encode(), 9)
    return Recording(write_under_digest(site, "frames/{}.bin", packed), recorder.is_whole)


@contextmanager
def working_folder(course: Course) -> Iterator[None]:
    """Work beside a copy of the course's own modules and data, and print nothing."""
    unseen = io.StringIO()
    with (
        course.students_folder() as folder,
        chdir(folder),
        redirect_stdout(unseen),
        redirect_stderr(unseen),
    ):
        sys.path.insert(0, at := str(folder))
        try:
            yield
        finally:
            sys.path.remove(at)
            for name, module in list(sys.modules.items()):
                if str(vars(module).get("__file__") if module else "").startswith(at + os.sep):
                    del sys.modules[name]  # its file is about to go


def run_in_full(lesson: Path, cells: list[CodeCell]) -> FullRun:
    """Run these cells of a lesson. A cell that fails matters only if an explorer is then lost."""
    run = FullRun()
    for cell in cells:
        if not run.add(cell):
            cell_id, problem = next(
                iter(run.errors.items()), (cell.id, "end it with its explorer.")
            )
            raise _mistake(lesson, cell_id, problem)
    return run


def _mistake(lesson: Path, cell_id: str, problem: str) -> CourseworkError:
    cells = open_lesson(lesson).cells
    number = [cell.id for cell in cells].index(cell_id)
    return mistake(Path(lesson.name), number, cells[number], problem)
