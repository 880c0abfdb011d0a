"""The `one-neuron` command."""

import argparse
import io
import re
import sys
from collections.abc import Callable, Sequence
from importlib import metadata

from one_neuron.course import commands as course
from one_neuron.errors import CourseworkError
from one_neuron.grading import commands as grading
from one_neuron.learner import commands as learner
from one_neuron.progress import commands as progress
from one_neuron.publish import commands as publish


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # not every terminal can show every name
        sys.stdout.reconfigure(errors="replace")
    parser = argparse.ArgumentParser(
        prog="one-neuron", description="A JupyterLab course on how a single neuron learns."
    )
    version = f"%(prog)s {metadata.version('one-neuron')}"
    parser.add_argument("--version", action="version", version=version)
    command = _adding_commands_to(parser, "COMMAND")
    for room in (learner, grading, progress, publish, course):
        room.add_to(command)
    new = command("new", "write a course, an assignment, a made-up class or a paper", None)
    kind = _adding_commands_to(new, "WHAT")
    for room in (course, grading, publish):
        room.add_to_new(kind)

    words = list(sys.argv[1:] if argv is None else argv)
    lab_options: list[str] = []
    if words[:1] == ["start"] and not {"-h", "--help", "--copy-only"} & set(words):
        words, lab_options = _split_off_lab_options(words)
    defaults = argparse.Namespace(lab_options=lab_options, for_teachers=True)
    return _run(parser.parse_args(words, defaults))


def _adding_commands_to(
    parser: argparse.ArgumentParser, placeholder: str
) -> Callable[..., argparse.ArgumentParser]:
    """The function by which a room declares a command. It returns the command's own parser."""
    commands = parser.add_subparsers(required=True, metavar=placeholder)

    def command(name: str, about: str, run: Callable[..., None] | None) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=about, description=about)
        own.set_defaults(run=run)
        return own

    return command


def _run(arguments: argparse.Namespace) -> int:
    """Run the chosen command, and show an error that the user can mend as a plain message."""
    try:
        if arguments.for_teachers:
            _require_teacher_extra()
        arguments.run(arguments)
        return 0
    except CourseworkError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{error.filename}: {error.strerror}" if error.filename else error, file=sys.stderr)
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command again to carry on.", file=sys.stderr)
        return 130
    return 1


def _require_teacher_extra() -> None:
    for requirement in metadata.requires("one-neuron") or ():
        found = re.fullmatch(r"([\w.-]+)[^;]*; extra == .teacher.", requirement)
        if found and not any(metadata.distributions(name=found[1])):
            raise CourseworkError(
                f"This command needs the `teacher` extra, and {found[1]} is missing. In a clone, "
                "run it as\n`python -m uv run --extra teacher one-neuron ...`, "
                'or first `pip install ".[teacher]"`.\n'
                "With a wheel, install it again with [teacher] after the file's name."
            )


def _split_off_lab_options(words: list[str]) -> tuple[list[str], list[str]]:
    """Split `start`'s words from JupyterLab's, or the 8899 of `--port 8899` would be a folder."""
    from jupyterlab.labapp import LabApp

    ours: list[str] = []
    theirs: list[str] = []
    side, is_value = ours, False
    for word in words:
        if not is_value:
            side = theirs if word.startswith("-") and word.split("=")[0] != "--course" else ours
        side.append(word)
        is_value = word.startswith("-") and "=" not in word and word.lstrip("-") not in LabApp.flags
    return ours, theirs
