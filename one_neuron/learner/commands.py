"""The `start`, `update` and `reset` commands. Their modules load only when one of them runs."""

import argparse
import contextlib
import errno
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from lessontools.formatting import plural
from one_neuron.course import Course, is_course, read_course
from one_neuron.errors import CourseworkError
from one_neuron.learner.folder import (
    USUAL,
    course_of,
    course_of_copies,
    find_folder,
    remember_course,
)

FULL = (errno.ENOSPC, errno.EDQUOT)
UNDER_UV = "UV_RUN_RECURSION_DEPTH"  # `uv run` sets it


def add_to(command: Callable[..., argparse.ArgumentParser]) -> None:
    start = command("start", "copy the lessons and open them in JupyterLab", _start)
    start.description = (
        "Copy the lessons into FOLDER, keeping every file that is already there, and open "
        "JupyterLab. Other options, such as --port 8899, go to JupyterLab."
    )
    start.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")

    about = "bring your lessons up to date, keeping your work and a copy of each old file"
    update = command("update", about, _update)

    about = "start one lesson afresh, keeping a copy of the old file"
    reset = command("reset", about, _reset)
    reset.add_argument("lesson", metavar="LESSON", help="its number, or its file")

    for parser in (start, update, reset):
        parser.set_defaults(for_teachers=False)
        parser.add_argument("folder", metavar="FOLDER", nargs="?", type=Path)
        parser.add_argument(
            "--course",
            type=Path,
            metavar="COURSE",
            help="the folder of a teacher's own course; FOLDER remembers it",
        )


@contextlib.contextmanager
def _explaining(arguments: argparse.Namespace) -> Iterator[None]:
    """End the command with a plain message if the folder or the course cannot be used."""
    try:
        yield
    except CourseworkError as error:
        sys.exit(str(error))
    except OSError as error:
        cure = "Free some space" if error.errno in FULL else "Name another folder"
        sys.exit(
            f"The lessons cannot go in {arguments.folder or USUAL}: {error.strerror}. "
            f"No work was lost. {cure}, and run this again."
        )
    except KeyboardInterrupt:
        sys.exit(130)


def _start(arguments: argparse.Namespace) -> None:
    from one_neuron.learner.start import open_lab

    with _explaining(arguments):
        folder, lessons = find_folder(arguments.folder), []
        if is_course(folder):
            print(f"{folder.resolve()} is a course itself, so nothing is copied into it.")
            with contextlib.suppress(CourseworkError):  # its settings can be mended in JupyterLab
                lessons = read_course(folder).own_lessons
        else:
            course = course_of(folder, arguments.course)
            _prepare(course, folder, arguments)
            lessons = course.lessons
    if not arguments.copy_only:
        sys.stdout.flush()
        os.environ.pop(UNDER_UV, None)  # JupyterLab's terminal finds the command by itself
        open_lab(folder, lessons[0].name if lessons else "", arguments.lab_options)


def _prepare(course: Course, folder: Path, arguments: argparse.Namespace) -> None:
    from one_neuron.learner.start import copy_lessons, edition_of
    from one_neuron.learner.update import outdated_and_damaged, update

    edition = edition_of(course)
    copied = edition.lessons.keys() & copy_lessons(edition, folder)
    remember_course(folder, course)
    if copied and arguments.course:
        for remark in edition.remarks:
            print(remark)
    news = f"{plural(len(copied), 'lesson')} copied; files that were there are unchanged"
    print(f"Your lessons are in {folder.resolve()} ({news}).")
    outdated, damaged = outdated_and_damaged(edition, folder)
    for name in damaged:
        print(_about_damage(folder, name))
    if outdated:
        print(f"The course has a different version of {plural(len(outdated), 'file')} of yours.")
        # Ask now, as JupyterLab's messages would soon push any advice off the screen.
        if not arguments.copy_only and _agrees("Update your lessons, keeping all your work?"):
            update(edition, folder)
        else:
            print(f"To update your lessons, keeping your work, run: {_command('update', folder)}")


def _agrees(question: str) -> bool:
    with contextlib.suppress(EOFError):
        if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            return input(f"{question} [Y/n] ").strip().lower() in ("", "y", "yes")
    return False


def _update(arguments: argparse.Namespace) -> None:
    from one_neuron.learner.start import edition_of
    from one_neuron.learner.update import outdated_and_damaged, update

    with _explaining(arguments):
        folder = find_folder(arguments.folder)
        edition = edition_of(course_of_copies(folder, arguments.course))
        remember_course(folder, edition.course)
        update(edition, folder)
    if damaged := outdated_and_damaged(edition, folder)[1]:
        sys.exit("\n".join(_about_damage(folder, name) for name in damaged))


def _reset(arguments: argparse.Namespace) -> None:
    from one_neuron.learner.start import edition_of
    from one_neuron.learner.update import lesson_named, reset

    with _explaining(arguments):
        beside = Path(arguments.lesson).parent
        folder = find_folder(arguments.folder or (beside if beside != Path() else None))
        edition = edition_of(course_of_copies(folder, arguments.course))
        reset(edition, folder, lesson_named(edition, arguments.lesson))


def _about_damage(folder: Path, name: str) -> str:
    command = _command(f"reset {Path(name).stem}", folder)
    return f"{name} cannot be read as a notebook. For a fresh one, run: {command}"


def _command(words: str, folder: Path) -> str:
    """The whole command, as it must be typed in this terminal."""
    prefix = "python -m uv run " if UNDER_UV in os.environ else ""
    return f'{prefix}one-neuron {words} "{folder.resolve()}"'
