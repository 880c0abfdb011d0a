"""What the tests of all topics share: a sample of each skill's problems, and ways to read them."""

import ast
import re
from functools import cache

import numpy as np

from helpers import practice
from lessontools.exercises.compare import same
from tests.sampling import EXHAUSTIVE

NUMBERS = range(1, 201 if EXHAUSTIVE else 21)
SKILLS = {skill.name: skill for skill in practice.skills()}
NUMBER = r"[−-]?\d+(?:\.\d+)?"


@cache
def problems(name):
    return [SKILLS[name].problem(number) for number in NUMBERS]


def numbers_in(text):
    """Every number in some text, in order. Subscripts are not numbers."""
    return [float(one.replace("−", "-")) for one in re.findall(NUMBER, text, re.ASCII)]


def after(words, text):
    """The number, or the numbers in brackets, that follow these words."""
    found = re.search(rf"{re.escape(words)} ?(\(.*?\)|{NUMBER})", text)[1]
    return numbers_in(found) if found.startswith("(") else numbers_in(found)[0]


def rows_in(text):
    """The numbers in each line of a Markdown table, below its heading."""
    return [numbers_in(line) for line in text.splitlines() if line.startswith("|")][2:]


def dot(left, right):
    return round(sum(a * b for a, b in zip(left, right, strict=True)), 9)


def in_bold(problem):
    """The numbers in bold on the working's last line."""
    return numbers_in(" ".join(re.findall(r"\*\*(.*?)\*\*", problem.working.splitlines()[-1])))


def hold(problem, answer, slips):
    """The answer passes. Each slip that changes it is told its words, and no other answer is."""
    assert problem.check(answer), problem
    for wrong, words in slips:
        if not same(wrong, answer, 1e-7):
            assert words in problem.check(wrong).message, (problem, words)
    for wrong, cause in problem.exercise.slips:
        given = [one for one, words in slips if words in cause]
        assert any(same(wrong, one, 1e-7) for one in given), (problem, cause)


def hold_mends(problem, reference):
    """Run a bug problem's own listing with each mend. `reference` is given the example's values.

    Gives the mended function and the faulty one.
    """
    lines = re.search(r"(?s)```python\n(.*?)\n```", problem.question)[1].splitlines()
    assert max(map(len, lines)) <= 48
    told = problem.question.rpartition("```")[2]
    example = [ast.literal_eval(value) for value in re.findall(r"`\w+ = (.*?)`", told)]
    wanted = reference(*example)

    def run(lines):
        exec("\n".join(lines), {"np": np}, made := {})
        function = made.popitem()[1]
        return function, function(*(np.array(one) if np.ndim(one) else one for one in example))

    faulty, got = run(lines)
    assert same(after("it returns", told), got, 1e-8) and not same(got, wanted, 1e-8)
    assert same(after("should return", told), wanted, 1e-8)
    for letter, mend in problem.choices.items():
        place, code = int(after("line", mend)) - 1, mend.split("`")[1]
        indent = re.match(" *", lines[place])[0]
        function, then = run([*lines[:place], indent + code, *lines[place + 1 :]])
        if verdict := problem.check(letter):
            assert same(then, wanted, 1e-8)
            mended = function
        else:
            assert not same(then, wanted, 1e-8)
            assert same(after("returns", verdict.message), then, 1e-8)
    return mended, faulty


def items_in(text):
    """The items of a Markdown list."""
    return re.findall(r"^(?:\d\.|-) (.*)", text, re.M)


def points_in(text):
    return [numbers_in(one) for one in re.findall(r"\(.*?\)", text)]


def hold_options(problem, answer):
    """This list of options passes, the working gives it, and one wrong item is pointed to."""
    assert problem.check(answer), problem
    assert [
        one.strip(".").lower() for one in re.findall(r"\*\*(.*?)\*\*", problem.working)
    ] == answer
    for place, right in enumerate(answer):
        other = next(one for one in problem.exercise.options if one != right)
        message = problem.check([*answer[:place], other, *answer[place + 1 :]]).message
        assert numbers_in(message)[0] == place + 1
