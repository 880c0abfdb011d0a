"""The `new course` and `refresh` commands. Their modules load only when one of them runs."""

import argparse
from collections.abc import Callable
from pathlib import Path


def add_to(command: Callable[..., argparse.ArgumentParser]) -> None:
    about = "run lessons afresh, and store them with their pictures and without widgets"
    parser = command("refresh", about, _refresh)
    parser.add_argument(
        "paths", type=Path, nargs="+", metavar="LESSON", help="a notebook, or a course's folder"
    )


def add_to_new(command: Callable[..., argparse.ArgumentParser]) -> None:
    about = "write a course to make your own: its list of lessons, and a sample lesson"
    parser = command("course", about, _new_course)
    parser.add_argument("folder", type=Path, metavar="FOLDER")


def _new_course(arguments: argparse.Namespace) -> None:
    from one_neuron.course.new import write_course

    folder, names = arguments.folder, write_course(arguments.folder)
    print(
        f"Wrote {', '.join(names)} in {folder.resolve()}.\n"
        f'To edit them in JupyterLab:   one-neuron start "{folder}"\n'
        f'To see what a student gets:   one-neuron start trial --course "{folder}"\n'
        f'To write the web site:        one-neuron publish site --course "{folder}" --url ADDRESS'
    )


def _refresh(arguments: argparse.Namespace) -> None:
    from one_neuron.course import read_course
    from one_neuron.course.refresh import refresh

    for path in arguments.paths:
        for lesson in read_course(path).own_lessons if path.is_dir() else [path]:
            refresh(lesson)
            print(f"Stored {lesson.name}", flush=True)
