"""Change each solution mechanically. A wrong mutant is refused, and is never told a wrong cause.

Whether a function is wrong is settled on many more cases than its check uses, from another seed.
"""

import inspect
import random
from copy import deepcopy
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from helpers import datasets, theory
from lessontools.exercises import time_limit
from lessontools.exercises.attempt import Attempt, Case, Settings
from lessontools.exercises.compare import same
from lessontools.exercises.kinds import Code, Value
from tests.helpers.exercises.mutation import mutants
from tests.lessons.course import EXERCISES
from tests.sampling import EXHAUSTIVE

pytestmark = pytest.mark.filterwarnings("ignore")


def names_of(kind):
    return [name for name, exercise in EXERCISES.items() if isinstance(exercise, kind)]


def mutant_functions(solution):
    for description, source in mutants(inspect.getsource(solution)):
        names = dict(solution.__globals__)
        exec(source, names)
        yield description, names[solution.__name__]


def call(function, arguments):
    return Attempt.of(function, Case(*arguments, gives=None, arrays=False), Settings())


def mutant_values(solution):
    for description, function in mutant_functions(solution):
        if (attempt := call(function, ())).returned:
            yield description, attempt.result


def behaves_like(function, other, cases):
    attempts = (call(function, case) for case in cases)
    return all(
        not one.fault and same(one.result, other(*deepcopy(one.case.arguments)), 1e-6)
        for one in attempts
    )


@pytest.mark.parametrize("name", names_of(Code))
@pytest.mark.sample(2)
def test_mutants_of_a_function(name, monkeypatch):
    monkeypatch.setattr(time_limit, "SECONDS", 0.3)
    exercise, generator = EXERCISES[name], np.random.default_rng(1)
    cases = [*exercise.cases, *exercise.noted.values()]
    cases += [exercise.draw(generator) for _ in range(300)]
    refused = 0
    for description, mutant in mutant_functions(exercise.answer):
        feedback = exercise.check(mutant)
        if feedback:
            assert behaves_like(mutant, exercise.answer, cases), description
        named = [one for one in exercise.slips if " ".join(one.__doc__.split()) == feedback.message]
        assert not named or any(behaves_like(mutant, one, cases) for one in named), description
        refused += not feedback
    assert refused >= 3


# Where the task asks for a rounded answer, or its working invites one.
ROUNDING = {
    "lesson05.or_bound": 0.7,
    "lesson08.screening": 0.0005,
    "lesson10.smallest_rate": 0.00006,
    "lesson11.two_deltas": 0.0005,
    "lesson12.logistic_update": 0.0005,
}


@pytest.mark.parametrize("name", names_of(Value))
@pytest.mark.sample(16)
def test_mutants_of_a_value(name):
    exercise = EXERCISES[name]
    for description, value in mutant_values(exercise.answer):
        right = same(value, exercise.answer(), ROUNDING.get(name, 1e-9))
        assert bool(exercise.check(value)) == right, description


def outputs(bias, weights, rows, threshold=0):
    def paper(number):
        return Fraction(number).limit_denominator(1000)

    return [paper(bias) + sum(map(paper, np.multiply(weights, x))) >= threshold for x in rows]


EIGHT = list(product([0, 1], repeat=3))
LETTERS = [
    np.roll([1 if pixel == "#" else -1 for pixel in grid], places)
    for grid in ("###..#...#...#..", "###.#...#.#.###.", "###.#...##..#...")
    for places in (0, 1)
]
WORKS = {
    "lesson01.alarm": lambda a: outputs(0, a[:3], EIGHT, a[3]) == [0, 0, 0, 1, 0, 1, 0, 1],
    "lesson04.nand": lambda a: outputs(a[0], a[1:], datasets.gate("NAND")[0], 1) == [1, 1, 1, 0],
    "lesson05.three_points": lambda a: (
        len({(x1, x2) for x1, x2, _ in a}) == 3
        and {t for *_, t in a} == {0, 1}
        and not theory.is_separable(np.array(a)[:, :2], np.array(a)[:, 2])
    ),
    "lesson05.proof_gaps": lambda a: a == [0 + 4, 1 + 4, ">=", "E", "<"],
    "lesson09.g_detector": lambda a: (
        len(a[0]) == 16
        and np.count_nonzero(a[0]) <= 2
        and outputs(a[1], a[0], LETTERS) == [0, 0, 1, 1, 0, 0]
    ),
    "lesson11.output_unit": lambda a: outputs(a[0], a[1:], [(0, 1), (0, 0), (1, 0)]) == [0, 1, 0],
    "lesson07.schedule": lambda a: min(a) > 0 and error_after(*a) < 0.126,
    "lesson10.buzz_reference": lambda a: np.shape(a)[:1] == (7200,) and fall_with(a) >= 30,
}


def error_after(first_rate, halving):
    inputs, targets = np.array(EIGHT[4:]), [0, 0, 0, 1]
    weights = np.zeros(3)
    for epoch, (x, target) in product(range(30), zip(inputs, targets, strict=True)):
        weights += first_rate / (1 + epoch / halving) * (target - weights @ x) * x
    return np.sum((targets - inputs @ weights) ** 2) / 2


def fall_with(reference):
    times, ecg = datasets.ecg()
    buzz = 0.5 * np.sin(2 * np.pi * 50 * times + 1) + 0.2 * np.sin(2 * np.pi * 150 * times + 2)
    weights, errors = np.zeros(reference[0].size), []
    for x, target in zip(reference.reshape(7200, -1), ecg + buzz, strict=True):
        errors.append(target - weights @ x)
        weights += 0.01 * errors[-1] * x
    return 10 * np.log10(np.mean(buzz[3600:] ** 2) / np.mean((errors - ecg)[3600:] ** 2))


@pytest.mark.parametrize("name", WORKS if EXHAUSTIVE else ["lesson01.alarm", "lesson04.nand"])
def test_mutants_of_a_design(name):
    exercise = EXERCISES[name]
    values = list(mutant_values(exercise.answer))
    verdicts = [
        (description, bool(exercise.check(value)), bool(WORKS[name](value)))
        for description, value in random.Random(0).sample(values, min(len(values), 25))
    ]
    assert [description for description, passes, works in verdicts if passes != works] == []
    assert not all(passes for _, passes, _ in verdicts)
