"""Lesson 05: the figures in its prose, its checks and its explorer."""

import itertools

import numpy as np
import pytest

from helpers import compiler, datasets, explorers, perceptron_rule, theory, train
from helpers.exercises import lesson05
from tests.lessontools.explorers.driving import seen, stroke


def run_on(X, y, epochs=1000):
    return train(X, y, perceptron_rule, learning_rate=1, epochs=epochs)


def test_the_margin_is_less_than_the_distance_on_the_page():
    neuron = theory.widest_separator(*datasets.gate("AND"))
    assert neuron.vector == pytest.approx(np.array([-3, 2, 2]) / 17**0.5)
    distance = neuron.weighted_sum([1, 1]) / np.linalg.norm(neuron.weights)
    assert theory.margin(*datasets.gate("AND")) < distance


def test_the_bound_for_or():
    X, y = datasets.gate("OR")
    assert theory.widest_separator(X, y).vector == pytest.approx(np.array([-1, 2, 2]) / 3)
    assert lesson05.or_bound.check(theory.mistake_bound(X, y))
    assert lesson05.or_bound.check((1.73 / 0.33) ** 2)
    assert not lesson05.or_bound.check(26) and not lesson05.or_bound.check(28)
    assert run_on(X, y).updates.sum() == 5


@pytest.mark.sample(0)
def test_sonar_converges():
    pytest.importorskip("numba")
    compiler.prepare()
    run = run_on(*datasets.sonar(), epochs=300_000)
    assert run.summary == "Converged after 276,347 epochs and 2,728,780 updates."


def test_the_gates_of_three_inputs():
    X = np.array(list(itertools.product([0, 1], repeat=3)))
    ones = X.sum(axis=1)
    gates = [ones >= 2, ones == 1, ones % 3 == 0, (X[:, 0] == 1) & (ones >= 2)]
    assert lesson05.learnable.check([theory.is_separable(X, gate) for gate in gates])
    assert ((X @ [1, 1, 1] - 2 >= 0) == gates[0]).all()
    assert ((X @ [2, 1, 1] - 3 >= 0) == gates[3]).all()


def test_three_points_agrees_with_linear_programming():
    places = [(0, 0), (0.1, 0.3), (0.2, 0.6), (0.7, 2.1), (0.1, 0)]
    verdicts = []
    for X in itertools.combinations(places, 3):
        for y in itertools.product([0, 1], repeat=3):
            verdicts.append(bool(lesson05.three_points.check(np.column_stack([X, y]))))
            assert verdicts[-1] != theory.is_separable(X, y)
    assert sum(verdicts) == 8


def test_verdict_needs_more_than_the_last_epoch(monkeypatch):
    def verdict(X, targets):
        vector, epoch = np.zeros(X.shape[1] + 1), 0
        while True:
            epoch += 1
            before, (vector, updates) = vector, lesson05.one_epoch(vector, X, targets)
            if (vector == before).all():
                return "cycling" if updates else "converged", epoch

    monkeypatch.setattr("lessontools.exercises.time_limit.SECONDS", 0.5)
    feedback = lesson05.verdict.check(verdict)
    assert "only every third epoch" in feedback.message
    assert "X = np.array([[0], [1], [3]])" in feedback.block


@pytest.mark.parametrize("limit", [100, 171])
def test_verdict_must_not_give_up_on_a_slow_table(limit):
    def verdict(X, targets):
        vector, seen = np.zeros(X.shape[1] + 1), []
        for epoch in range(1, limit + 1):
            seen.append(list(vector))
            vector, updates = lesson05.one_epoch(vector, X, targets)
            if updates == 0 or list(vector) in seen:
                return "cycling" if updates else "converged", epoch
        return "cycling", limit

    feedback = lesson05.verdict.check(verdict)
    assert bool(feedback) == (limit == 171)
    assert feedback or "separable, but slow" in feedback.message


@pytest.fixture
def explorer():
    explorer = explorers.separability()
    yield explorer
    explorer.close()


def press(explorer, *places):
    """A stroke through places given in the data's own units."""
    ax = explorer.figure.axes[0]
    stroke(explorer, ax.transLimits.transform(places).tolist())
    seen(explorer)


def click(explorer, *names):
    for name in names:
        explorer.controls[name].click()


def state(explorer):
    """How many points there are, and the chosen one."""
    return explorer.controls["point"].max, explorer.table[1][0]


def test_gates_give_the_lessons_figures(explorer):
    click(explorer, "load_and")
    assert explorer.sentence == "Separable. Converged after 6 epochs and 11 updates."
    assert explorer.table[1][1:] == ["1.73", "0.243", "51", "11"]
    click(explorer, "load_xor")
    assert explorer.sentence.startswith("Not separable")
    assert explorer.table[1][2:4] == ["none", "none"]


def test_pointer_moves_relabels_adds_and_removes(explorer):
    press(explorer, (1.5, 1.5), (1, 1.25))
    assert state(explorer) == (8, "(1, 1.25): 1")
    press(explorer, (1, 1.25))
    assert state(explorer) == (8, "(1, 1.25): 0")
    press(explorer, (-2, 2))
    assert state(explorer) == (9, "(-2, 2): 0")
    press(explorer, (1, 1.25), (4, 0))
    assert state(explorer)[0] == 8
    assert explorer.sentence.startswith("Separable")


def test_keyboard_does_the_same(explorer):
    explorer.set(point=7, across=1, up=1.25)
    assert state(explorer) == (8, "(1, 1.25): 1")
    click(explorer, "relabel", "add")
    assert state(explorer) == (9, "(0, 0): 0")
    click(explorer, *["remove"] * 10)
    assert state(explorer)[0] == 2 and "cannot be removed" in explorer.sentence
    click(explorer, "load_two_groups")
    assert state(explorer) == (8, "(0.5, 0.75): 1")


def test_closing_the_gap_raises_the_bound_until_no_line_is_left(explorer):
    bounds = []
    for step in range(20):
        explorer.set(across=0.5 - step / 16, up=0.75 - step / 16)
        *_, bound, updates = (cell.replace(",", "") for cell in explorer.table[1])
        if bound != "none":
            assert int(updates) <= int(bound)
            bounds.append(int(bound))
    assert bounds == sorted(bounds) and bounds[-1] > 100 * bounds[0]
    assert explorer.sentence.startswith("Not separable")


def test_own_data_is_moved_only_on_request():
    X, y = datasets.iris()
    explorer = explorers.separability(X, y)
    explorer.set(point=60).set(point=1)
    assert explorer.table[1] == ["(5.1, 1.4): setosa", "8.52", "0.432", "390", "10"]
    explorer.set(up=4.5)
    assert state(explorer) == (100, "(5.1, 4.5): setosa")
    assert explorer.sentence.startswith("Not separable")
    click(explorer, "load_your_data")
    assert explorer.sentence.startswith("Separable")
    assert X[0].tolist() == [5.1, 1.4]
    explorer.close()


@pytest.mark.parametrize("offset", [10, 1e7])
def test_a_slow_run_is_not_called_impossible(offset):
    X, y = datasets.gate("AND")
    explorer = explorers.separability(X + offset, y)
    assert explorer.sentence.startswith("Separable, so the perceptron will converge")
    assert not explorer.table[1][2].startswith("-")
    explorer.close()
