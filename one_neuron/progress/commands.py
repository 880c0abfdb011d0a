"""The `progress` command. The rest of the package loads only when it runs."""

import argparse
from collections.abc import Callable
from pathlib import Path

from one_neuron.submissions.options import add_students_option


def add_to(command: Callable[..., argparse.ArgumentParser]) -> None:
    about = "see what a class has got right in the lessons, and its commonest slips"
    parser = command("progress", about, _progress)
    add = parser.add_argument
    add("download", type=Path, metavar="DOWNLOAD", help="a folder, or the zip from your LMS")
    add("--out", type=Path, required=True, metavar="FOLDER", help="for the page and the table")
    add("--course", type=Path, metavar="FOLDER", help="a course of your own")
    add_students_option(parser)


def _progress(args: argparse.Namespace) -> None:
    from one_neuron.course import BUILT_IN, read_course
    from one_neuron.progress.report import write_progress

    write_progress(args.download, args.out, read_course(args.course or BUILT_IN), args.students)
