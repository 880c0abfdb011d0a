"""Time the step to the next answer in Chromium, beside the same step in nbgrader's formgrader.

Usage: python -m benchmarks.marking
"""

import contextlib
import io
import secrets
import shutil
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from nbgrader.api import Gradebook

from benchmarks.grading import ASSIGNMENTS, PROGRAMS, make_class, timed
from benchmarks.timing import duration, table
from one_neuron.files import digest
from one_neuron.grading.assignment.master import read_master
from one_neuron.grading.classroom import results_folder
from one_neuron.grading.classroom.marking.decisions import COMMENT, MARK, Mark
from one_neuron.grading.classroom.marking.store import Store, new_change
from one_neuron.grading.classroom.stored_class import GradedClass, load_class
from one_neuron.submissions.students import Student
from scripts.lab import WAIT, chromium
from scripts.marking_page import marking_page
from scripts.ports import spare_port

SIZES = (150, 1500)
RUN = 4  # the notebooks that are really graded; the classes are copies of their results
STEPS = 40
PACE = 0.25  # seconds between answers, so that the results are rewritten along the way
ANSWER = (
    "At $\\eta = 1$ the run **cycles**, as $w \\leftarrow w + \\eta (t - o) x$ comes back. " * 8
    + "\n\n| η | epochs |\n|---|---|\n| 0.01 | 14 |\n| 0.03 | 9 |\n\n"
)
# From a tick and Enter, with no pause between them, to the frame after the next answer's.
STEP = """() => new Promise((resolve) => {
  const started = performance.now();
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - started) / 1000)));
  }).observe(document.body, { childList: true });
  for (const key of ["1", "Enter"]) document.dispatchEvent(new KeyboardEvent("keydown", { key }));
})"""


def enlarge(graded: Path, out: Path, size: int) -> None:
    """Each student has an answer of their own. Half are marked, each with its own comment."""
    small = load_class(shutil.copytree(graded, out))
    (out / "marks.csv").unlink()
    results = []
    for number in range(size):
        model, name = small.results[number % RUN], f"student{number:04}"
        submission = replace(
            model.submission, student=Student(name, name), return_as=f"{name}_hw.ipynb"
        )
        written = {
            label: replace(answer, text=ANSWER + name, key=digest(name, label), is_blank=False)
            for label, answer in model.written.items()
        }
        results.append(replace(model, submission=submission, written=written))
    Store(out).add(
        new_change(answer.key, field, value, [])
        for result in results[::2]
        for answer in result.written.values()
        for field, value in [(MARK, Mark("2", "4")), (COMMENT, f"Say more, {result.student.name}.")]
    )
    with contextlib.redirect_stdout(io.StringIO()):
        results_folder.update(out, GradedClass(small.master, results))


def ours(browser, out: Path) -> list[str]:
    started = time.perf_counter()
    with marking_page(out) as served, browser.new_page() as page:
        page.set_default_timeout(WAIT)
        page.goto(served.address)
        opening = time.perf_counter() - started
        page.keyboard.press("Enter")
        page.wait_for_selector("#mark")
        steps = []
        for _ in range(STEPS):
            time.sleep(PACE)
            steps.append(page.evaluate(STEP))
    key = next(iter(load_class(out).results[-1].written.values())).key
    Store(out).add([new_change(key, MARK, Mark("1", "4"), [])])
    started = time.perf_counter()
    subprocess.run([PROGRAMS / "one-neuron", "mark", out, "--update"], stdout=subprocess.DEVNULL)
    return [*spread(steps), duration(opening), duration(time.perf_counter() - started)]


def formgrader(browser, folder: Path, master_name: str) -> list[str]:
    timed(folder, "nbgrader", "autograde", "work")
    with Gradebook(f"sqlite:///{folder / 'gradebook.db'}") as book:
        ids = sorted(each.id for each in book.notebook_submissions(master_name, "work"))
    port, token = spare_port(), secrets.token_hex()
    root, options = (
        f"http://127.0.0.1:{port}",
        [f"--IdentityProvider.token={token}", "--allow-root"],
    )
    command = [PROGRAMS / "jupyter-server", "--ip=127.0.0.1", f"--port={port}", *options]
    server = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True)
    try:
        next(line for line in server.stderr if "is running at" in line)
        with browser.new_page() as page:
            page.set_default_timeout(WAIT)
            page.route(lambda url: not url.startswith(root), lambda route: route.abort())
            page.goto(f"{root}/formgrader/submissions/{ids[0]}/?token={token}")
            steps = []
            for before in ids[:-1] * 3:
                started = time.perf_counter()
                address = f"{root}/formgrader/submissions/{before}/next"
                assert page.goto(address, wait_until="domcontentloaded").ok
                steps.append(time.perf_counter() - started)
    finally:
        server.terminate()
        server.communicate()
    return [*spread(steps), "", ""]


def spread(steps: list[float]) -> list[str]:
    return [duration(median(steps)), duration(quantiles(steps, n=20, method="inclusive")[-1])]


def main() -> None:
    master = read_master(ASSIGNMENTS / "1_perceptron.ipynb")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        make_class(master, folder, RUN)
        timed(folder, "one-neuron", "grade", master.path, "submitted", "--out", "results")
        for size in SIZES:
            enlarge(folder / "results", folder / str(size), size)
        with chromium() as browser:
            rows = [
                [f"`one-neuron mark`, {size:,} students", *ours(browser, folder / str(size))]
                for size in SIZES
            ]
            theirs = formgrader(browser, folder, master.path.stem)
        rows.append([f"nbgrader's formgrader, {RUN} students", *theirs])
    heading = ["Page", "Next answer, median", "95th percentile", "Opening", "Results after a mark"]
    table(heading, rows)


if __name__ == "__main__":
    main()
