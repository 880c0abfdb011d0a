"""The commands for assignments. The rest of the package loads only when one of them runs."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from one_neuron.errors import CourseworkError
from one_neuron.submissions.options import add_students_option

if TYPE_CHECKING:
    from one_neuron.grading.classroom.gradebook.grades_to_send import Choices


def add_to(command: Callable[..., argparse.ArgumentParser]) -> None:
    about = "check a master, and write the notebook that students get"
    release = command("release", about, _release)
    _add_shared_arguments(release, "folder for the student's notebook")
    add = release.add_argument
    add("--url", metavar="ADDRESS", help="your site's address, to add a cell for Google Colab")
    add("--gradebook", type=Path, metavar="EXPORT.csv", help="prove the master for these students")
    add("--column", metavar="NAME", help="the gradebook's column of the IDs that students type")

    about = "grade a class, and write grades, feedback and a report"
    grade = command("grade", about, _grade)
    _add_shared_arguments(grade, "folder for the results; use the same one each time")
    add = grade.add_argument
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder, or the zip from your LMS")
    add("--jobs", type=_count, metavar="N", help="submissions at a time (default: one a core)")
    add(
        "--no-sandbox", action="store_true", help="run students' code with your own rights (unsafe)"
    )
    add_students_option(grade)
    _add_upload_arguments(grade)

    about = "mark a graded class in the browser"
    mark = command("mark", about, _mark)
    add = mark.add_argument
    add("results", type=Path, metavar="RESULTS", help="the folder that `grade` wrote")
    add("--port", type=_port, metavar="N", help="for the page (default: the first free from 8888)")
    add("--no-browser", action="store_true", help="only print the page's address")
    add("--update", action="store_true", help="open no page: only write the results again")
    add("--merge", type=Path, metavar="COPY", help="take in the marks of another marker's copy")
    _add_upload_arguments(mark)


def add_to_new(command: Callable[..., argparse.ArgumentParser]) -> None:
    about = "write a master notebook with three sample questions"
    parser = command("assignment", about, _new_assignment)
    parser.add_argument("file", type=Path, metavar="FILE", help="such as week1.ipynb")

    about = "write a made-up class's work on a master, to practise grading with"
    parser = command("class", about, _new_class)
    parser.add_argument("master", type=Path, metavar="MASTER", help="such as week1.ipynb")
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="for the download and export")


def _add_upload_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("to write grades for upload").add_argument
    add("--gradebook", metavar="EXPORT.csv", help="a fresh export from Canvas or Moodle")
    add("--column", metavar="NAME", help="the gradebook's column to fill, if you are asked")
    add("--points", choices=("raw", "scaled"), help="what to upload if the maximums differ")
    add("--late-penalty-by", choices=("lms", "here"), help="which side takes the late penalty")
    about = "replace this student’s grade in the gradebook, or with `zeros` each 0; may be repeated"
    add("--replace", action="append", default=[], metavar="ID", help=about)
    add("--replace-grades", action="store_true", help="replace every grade in the gradebook")


def _add_shared_arguments(parser: argparse.ArgumentParser, about_out: str) -> None:
    add = parser.add_argument
    add("master", type=Path, metavar="MASTER", help="the notebook with solutions and checks")
    add("--out", type=Path, required=True, metavar="DIR", help=about_out)
    add("--timeout", type=_seconds, default=30.0, metavar="SECONDS", help="for each cell (30)")
    add("--memory", type=_count, default=2048, metavar="MB", help="for each notebook (2048)")
    about = "a file or folder that the notebook needs beside it; may be repeated"
    add("--include", type=Path, action="append", default=[], metavar="PATH", help=about)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _port(text: str) -> int:
    if _count(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port, from 1 to 65535")
    return int(text)


def _release(args: argparse.Namespace) -> None:
    from one_neuron.grading.assignment.release import release
    from one_neuron.grading.sandbox.setup import Limits
    from one_neuron.submissions.class_list import read_ids

    if args.column and not args.gradebook:
        raise CourseworkError("--column goes with --gradebook EXPORT.csv.")
    roster = read_ids(args.gradebook, args.column) if args.gradebook else None
    release(
        args.master, args.out, Limits(args.timeout, args.memory), args.include, args.url, roster
    )


def _grade(args: argparse.Namespace) -> None:
    from one_neuron.grading.assignment.master import read_master
    from one_neuron.grading.classroom.grade_class import grade
    from one_neuron.grading.sandbox.setup import Limits

    grade(
        read_master(args.master),
        args.submissions,
        args.out,
        Limits(args.timeout, args.memory),
        include=args.include,
        layout=args.students,
        choices=_choices(args),
        jobs=args.jobs,
        isolate=not args.no_sandbox,
    )


def _mark(args: argparse.Namespace) -> None:
    from one_neuron.grading.classroom import results_folder, stored_class
    from one_neuron.grading.classroom.gradebook.grades_to_send import read_gradebook

    out, gradebook = args.results, None
    stored_class.require_class(out)
    if choices := _choices(args):
        gradebook = read_gradebook(out, stored_class.load_class(out).master, choices)
    if args.merge:
        results_folder.merge(out, args.merge)
    elif not (args.update or gradebook):
        from one_neuron.grading.classroom.marking.page.server import serve

        serve(out, args.port, open_browser=not args.no_browser)
    results_folder.update(out, gradebook=gradebook)


def _new_assignment(args: argparse.Namespace) -> None:
    from one_neuron.grading.new_assignment import write_master

    path = write_master(args.file)
    print(f"Wrote {path}. It holds the solutions, so keep it private. Edit it in JupyterLab, then:")
    print(f'  one-neuron release "{path}" --out handout')


def _new_class(args: argparse.Namespace) -> None:
    from one_neuron.grading.assignment.master import read_master
    from one_neuron.grading.made_up_class import SIZE, write_class

    master, folder = args.master, args.folder
    write_class(read_master(master), folder)
    download, export = folder / "submissions.zip", folder / "export.csv"
    print(f"Wrote {download} and {export}, for {SIZE} made-up students.")
    print("Their work holds your solutions, so keep it private. To grade it:")
    print(f'  one-neuron grade "{master}" "{download}" --out results')


def _choices(args: argparse.Namespace) -> "Choices | None":
    from one_neuron.grading.classroom.gradebook.grades_to_send import Choices

    options = (args.column, args.points, args.replace_grades, args.replace, args.late_penalty_by)
    if any(options) and not args.gradebook:
        raise CourseworkError("The options for an upload go with --gradebook EXPORT.csv.")
    return Choices(args.gradebook, *options) if args.gradebook else None
