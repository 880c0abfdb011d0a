"""Each word is taught by its skill's lesson, and only its own meaning passes."""

import re
from itertools import product

import nbformat
import pytest

from tests.helpers.practice.sweep import SKILLS, problems
from tests.lessons.course import LESSONS

NAMES = [name for name, one in SKILLS.items() if one.make.__module__.endswith(".words")]
TAUGHT_AS = {
    "inhibition": "inhibit",
    "linear separability": "separable",
    "shattered set": "shattered",
    "validation set": "validation",
    "Widrow–Hoff rule": "Widrow–Hoff",
}


@pytest.mark.parametrize("name", NAMES)
def test_each_word_has_been_met(name):
    lessons = [nbformat.read(path, 4) for path in LESSONS if path.name[:2] <= SKILLS[name].lesson]
    text = " ".join(cell.source for one in lessons for cell in one.cells).lower().replace("*", "")
    for word in {word for problem in problems(name) for word in problem.boxes}:
        assert TAUGHT_AS.get(word, word).lower() in text


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.sample(1)
def test_only_the_worked_lines_pass(name):
    for problem in problems(name)[:10]:
        offered = dict(re.findall(r"\*\*(\w)\.\*\* (.*)", problem.question))
        worked = re.findall(r"\*\*(\w)\.\*\* \*(.*?)\*: (.*)", problem.working)
        letters, words, meanings = zip(*worked, strict=True)
        assert list(words) == problem.boxes and meanings == tuple(map(offered.get, letters))
        passing = [one for one in product(offered, repeat=3) if problem.exercise.verdict(one)]
        assert passing == [letters]
