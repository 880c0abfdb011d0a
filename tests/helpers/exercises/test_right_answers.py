"""A right answer passes, however it is written."""

import importlib

import numpy as np
import pytest

from helpers.exercises import (
    lesson01,
    lesson02,
    lesson03,
    lesson04,
    lesson06,
    lesson08,
    lesson09,
    lesson11,
)
from lessontools.exercises import Choice, Code
from tests.lessons.course import EXERCISES


@pytest.mark.parametrize(
    "name", [name for name, exercise in EXERCISES.items() if not isinstance(exercise, Choice)]
)
@pytest.mark.sample(40)
def test_answers_in_every_style_pass(name):
    lesson, _, exercise = name.partition(".")
    answers = importlib.import_module(f"tests.helpers.exercises.answers.{lesson}").ANSWERS[exercise]
    assert len(answers) >= 3
    for answer in answers:
        assert EXERCISES[name].check(answer), answer


def test_cases_hold_whole_numbers_where_the_lesson_does():
    def count_mistakes(weights, X, targets, threshold):
        fires = X @ weights >= threshold
        return sum(targets & ~fires), sum(~targets & fires)

    def recommend(tastes, watched):
        new = np.flatnonzero(watched ^ 1)
        return new[tastes[np.linalg.norm(tastes - watched, axis=1).argmin(), new].argmax()]

    assert lesson03.count_mistakes.check(count_mistakes)
    assert lesson02.recommend.check(recommend)


def test_one_number_may_come_inside_an_array():
    def total_error(weights, inputs, targets):
        errors = targets.reshape(-1, 1) - (inputs @ weights)[:, None]
        return sum(errors**2) / 2

    assert lesson06.total_error.check(total_error)


def test_a_design_is_judged_as_on_paper():
    pixels = np.zeros(16)
    pixels[[13, 14]] = 0.1, 0.7
    assert lesson01.alarm.check([1 / 3, 1 / 3, 2 / 3, 1])
    assert lesson04.nand.check([4 / 3, -1 / 3, -1 / 3])
    assert lesson09.g_detector.check([pixels, -0.8])
    assert not lesson11.output_unit.check([0.3, -(0.1 + 0.2), -1])
    assert "sum is 3 against θ = 3.0000001" in lesson01.alarm.check([1, 1, 2, 3.0000001]).message


def test_no_case_for_a_recommendation_has_a_tie():
    def recommend(tastes, watched):
        nearest, next_nearest = np.sort(np.linalg.norm(tastes - watched, axis=1))[:2]
        assert next_nearest - nearest > 1e-6
        return lesson02.recommend.answer(tastes, watched)

    assert lesson02.recommend.check(recommend)


@pytest.mark.parametrize("name", [name for name, one in EXERCISES.items() if isinstance(one, Code)])
@pytest.mark.sample(10)
def test_no_case_rests_on_how_a_number_was_rounded(name):
    """Floats hold halves and quarters exactly. Any other number may be a shade off, either way."""
    exercise, rng = EXERCISES[name], np.random.default_rng(0)

    def nudged(value):
        if isinstance(value, list):
            return [*map(nudged, value)]
        if np.asarray(value).dtype.kind != "f":
            return value
        return value + (value * 1024 % 1 != 0) * rng.normal(0, 1e-12, np.shape(value))

    for _ in range(5):
        assert exercise.check(lambda *arguments: exercise.answer(*map(nudged, arguments)))


@pytest.mark.parametrize(
    "cost",
    [
        lambda granted, refused, penalty: penalty * np.mean(granted) + np.mean(refused),
        lambda granted, refused, penalty: np.mean(granted) + np.mean(refused) / penalty,
        lambda granted, refused, penalty: penalty * np.mean(granted) - np.mean(~refused),
        lambda granted, refused, penalty: sum((penalty * granted + refused) / (1 + penalty)),
    ],
)
def test_costs_may_be_counted_in_any_unit(cost):
    def cheapest(sums, good, candidates, penalty):
        return min(candidates, key=lambda c: cost((sums >= c) & ~good, (sums < c) & good, penalty))

    assert lesson08.cheapest_cut_off.check(cheapest)
