"""The `publish` and `new paper` commands. Their modules load only when one of them runs."""

import argparse
import secrets
from collections.abc import Callable
from pathlib import Path


def add_to(command: Callable[..., argparse.ArgumentParser]) -> None:
    about = "write a web site with the lessons, copies for Colab and a kit for students"
    parser = command("publish", about, _publish)
    parser.add_argument("out", type=Path, metavar="OUT", help="folder for the site")
    parser.add_argument(
        "--url",
        type=_address,
        required=True,
        metavar="ADDRESS",
        help="where students will find it, such as https://example.org/neuron",
    )
    parser.add_argument("--course", type=Path, metavar="FOLDER", help="a course of your own")


def add_to_new(command: Callable[..., argparse.ArgumentParser]) -> None:
    about = "write a paper of practice problems to print, and its worked answers"
    parser = command("paper", about, _new_paper)
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="a new folder")
    about = "lessons or skills, such as: 3-5 7 hebb_weights (default: the whole course)"
    add("--on", nargs="+", default=[], metavar="TOPIC", help=about)
    add("--questions", type=int, default=8, metavar="N", help="on each paper (8)")
    add("--versions", type=int, default=1, metavar="N", help="each with its own numbers (1)")
    add("--seed", type=int, metavar="N", help="to make the same papers again")
    add("--course", type=Path, metavar="FOLDER", help="a course of your own")


def _new_paper(args: argparse.Namespace) -> None:
    from one_neuron.course import chosen_course
    from one_neuron.publish.practice.paper import write_papers

    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    course = chosen_course(args.course)
    names = write_papers(args.folder, course, args.on, args.questions, args.versions, seed)
    print(
        f"Wrote {', '.join(names)} in {args.folder.resolve()}. Print them from a browser.\n"
        "Anyone who has the course can make the same problems, with their answers."
    )


def _address(text: str) -> str:
    from one_neuron.colab.install_cell import site_address

    try:
        return site_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _publish(args: argparse.Namespace) -> None:
    from one_neuron.course import chosen_course
    from one_neuron.publish.site import publish

    publish(args.out, args.url, chosen_course(args.course))
    print(
        f"The site is in {args.out.resolve()}. Upload all of that folder to {args.url}\n"
        f'To read it first, run `python -m http.server -b 127.0.0.1 -d "{args.out}"`, '
        "and open http://127.0.0.1:8000"
    )
