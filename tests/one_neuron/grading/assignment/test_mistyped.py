"""A slip in a marker stops `release`, and ordinary comments and headings do not."""

import json
import random
import re

import pytest

from one_neuron.errors import CourseworkError
from one_neuron.grading.assignment.master import read_master
from one_neuron.grading.assignment.release import student_version
from tests.one_neuron.grading.course_kit import answer, cell, check, run, save_master
from tests.sampling import EXHAUSTIVE

SOLUTION = "def f():\n    ### BEGIN SOLUTION\n    return SECRET\n    ### END SOLUTION"
HIDDEN = "assert f()\n### BEGIN HIDDEN TESTS\nassert SECRET\n### END HIDDEN TESTS"
SCHEME = "=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ==="
WRITTEN = "=== WRITTEN why: 2 points ===\nSECRET"
WITH_KIND_LINES = [
    cell("code", "### READ-ONLY data: folded\nx = 1"),
    cell("code", "### ANSWER a\ny = SECRET"),
    cell("code", f"### ANSWER part_b\n{SOLUTION}\n{SOLUTION}"),
    cell("code", f"### CHECK c: 2 points, folded\n{HIDDEN}"),
    cell("code", "### CHECK d: 1 point\nassert y"),
    cell("code", "### WRITTEN plot: 1.5 points\nprint(SECRET)"),
    cell("markdown", WRITTEN),
    cell("markdown", "### WRITTEN how: 3 points\nSECRET"),
    cell("markdown", f"=== TASK poster: 4 points ===\nDraw it.\n{SCHEME}"),
    cell("markdown", "### TASK talk: 4 points\nGive it."),
]
FROM_NBGRADER = [answer("a", SOLUTION), check("c", 2, HIDDEN), cell("markdown", WRITTEN)]
IS_MARKER = re.compile(r" *(###|===)")
STRAY_KEYS = " #=:-_.,3xS\t\u00a0\u200b\u0415"  # the last looks like an E


def slips(line):
    """Every way to get one key wrong, as a start, an end and what stands between them instead."""
    for at in range(len(line) + 1):
        yield from ((at, at + wiped, key) for key in STRAY_KEYS for wiped in (0, 1))
        yield at, at + 1, ""
        yield at, at + 1, line[at : at + 1] * 2
        yield at, at + 1, line[at : at + 1].swapcase()
        yield at, at + 2, line[at : at + 2][::-1]


def mistyped_versions(source):
    """With a slip in one marker, or the same slip in a BEGIN and in the END copied from it."""
    lines = source.split("\n")
    for number, line in enumerate(lines):
        if not IS_MARKER.match(line):
            continue
        before, after = lines[:number], lines[number + 1 :]
        yield "\n".join([*before, line + "\n".join(after)])
        for start, end, instead in slips(line):
            slipped = line[:start] + instead + line[end:]
            if points_in(slipped) not in ([], points_in(line)):
                continue  # another number of points is no slip that anyone could see
            yield "\n".join([*before, slipped, *after])
            if "BEGIN" in line:
                closing = re.sub(r"B\S*N|B\S*|\S*N", "END", slipped, count=1)
                yield "\n".join([*before, slipped, after[0], closing, *after[2:]])


def points_in(line):
    return [float(number) for number in re.findall(r"[:,]\s*(\d*\.?\d+) point", line)]


def read(folder, cells):
    path = folder / "hw.ipynb"
    path.write_text(json.dumps({"cells": cells}))
    return read_master(path)


@pytest.mark.parametrize("cells", [WITH_KIND_LINES, FROM_NBGRADER], ids=["ours", "nbgrader's"])
@pytest.mark.sample(1)
def test_after_any_slip_a_master_is_refused_or_keeps_its_secrets_and_points(tmp_path, cells):
    points, refused = read(tmp_path, cells).points, 0
    cases = [(n, text) for n, one in enumerate(cells) for text in mistyped_versions(one.source)]
    if not EXHAUSTIVE:
        cases = random.Random(0).sample(cases, 500)
    for place, source in cases:
        slipped = [*cells[:place], cells[place] | {"source": source}, *cells[place + 1 :]]
        try:
            master = read(tmp_path, slipped)
        except CourseworkError:
            refused += 1
            continue
        assert "SECRET" not in json.dumps(student_version(master)), source
        assert master.points == points, source
    assert 0 < refused < len(cases)


def region(name, edge="BEGIN"):
    return f"### {edge} {name}\nSECRET\n### END {name}"


@pytest.mark.parametrize(
    ("kind", "source", "words"),
    [
        ("markdown", "=== WRITTEN part b: 2 points ===\nSECRET", "a label of one word"),
        ("markdown", "=== WRITTEN 2 points ===\nSECRET", "a label of one word"),
        ("markdown", "=== WRITTEN\u00a0b: 2 points ===\nSECRET", "an invisible character"),
        ("markdown", "## WRITTEN b: 2 points\nSECRET", "is not understood"),
        ("markdown", "=== BEGIN RUBRIC ===\nSECRET\n=== END RUBRIC ===", "or MARK SCHEME"),
        ("markdown", "Start rubric\nSECRET\nEnd rubric", "or MARK SCHEME"),
        ("code", region("HIDEN TESTS"), "'### BEGIN HIDEN TESTS' is a mistyped marker"),
        ("code", region("TESTS"), "mistyped marker"),
        ("code", region("TESTS", "START"), "mistyped marker"),
        ("code", region("MODEL ANSWER"), "mistyped marker"),
        ("code", region("SOLUTON"), "mistyped marker"),
        ("code", "# SOLUTION BEGIN\nSECRET\n# SOLUTION END", "mistyped marker"),
    ],
)
@pytest.mark.parametrize("cells", [WITH_KIND_LINES, FROM_NBGRADER[:2]], ids=["ours", "nbgrader's"])
def test_release_names_the_line_and_its_mend(tmp_path, capsys, cells, kind, source, words):
    master = save_master(tmp_path / "hw.ipynb", [*cells, cell(kind, source)])
    assert run("release", master, "--out", tmp_path / "out") == 1
    said = capsys.readouterr().err
    assert f"In cell {len(cells) + 1}, " in said and words in said
    assert not (tmp_path / "out").exists()


ORDINARY_CODE = """\
# Check your answer
### Check that the line goes through 2 points
### CHECKPOINT
## ANSWER the question below in your own words
# Hidden tests
# 2nd solution
# Solution
# Begin with the weights at 0
# End of the loop
# BEGIN YOUR CODE
### START CODE HERE ###
ANSWER = 42
begin, end = solution
print("=== 2 points ===")
query = "BEGIN TRANSACTION;"
"""
ORDINARY_TEXT = r"""
# Written questions
## TASK 1 (2 points)
### Task two: 10 points
### Answers
### ANSWERS
## Mark scheme
## Solution
**ANSWER**
Check all 4 points.
Written work: 2 points
- correct plot: 2 points
\begin{aligned}
"""


@pytest.mark.parametrize("cells", [WITH_KIND_LINES, FROM_NBGRADER[:2]], ids=["ours", "nbgrader's"])
def test_ordinary_comments_and_headings_pass(tmp_path, cells):
    lines = [("code", line) for line in ORDINARY_CODE.splitlines()]
    lines += [("markdown", line) for line in ORDINARY_TEXT.splitlines()]
    master = read(tmp_path, [*cells, *(cell(kind, line) for kind, line in lines)])
    assert [one.released for one in master.cells[len(cells) :]] == [line for _, line in lines]


def test_a_master_that_is_stored_with_marks_opens_as_it_did(tmp_path):
    cells = [*WITH_KIND_LINES[:5], cell("markdown", "=== WRITTEN part b: 2 points ===\nSECRET")]
    assert read_master(save_master(tmp_path / "hw.ipynb", cells), is_stored=True).points == 3
