"""Lesson 04: the figures in its prose, its checks and its explorer."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from matplotlib.figure import Figure

from helpers import Neuron, datasets, explorers, perceptron_rule, plots, train
from helpers.exercises import lesson04
from helpers.explorers.lesson04_bias_unit import EPOCHS
from lessontools.formatting import bracket
from tests.lessontools.explorers.driving import seen


def run_on(gate, rate, start=None, exact=True, epochs=100):
    X, y = datasets.gate(gate)
    return train(X, y, perceptron_rule, learning_rate=rate, epochs=epochs, start=start, exact=exact)


@pytest.fixture
def explorer():
    explorer = explorers.bias_unit()
    yield explorer
    explorer.close()


def test_which_gates_are_learnt(explorer):
    def learnt(threshold, side):
        return {
            gate
            for gate in datasets.GATES
            if explorer.set(gate=gate, threshold=threshold).table[side][1] == "converged"
        }

    assert learnt(1, 2) == learnt(0, 2) == set(datasets.GATES) - {"XOR", "XNOR"}
    at_one, at_zero = learnt(1, 1), learnt(0, 1)
    assert (len(at_one), len(at_zero)) == (7, 6)
    assert "OR" in at_one and "NOR" in at_zero and "NAND" not in at_one | at_zero


def test_the_rate_matters_only_away_from_a_zero_start(explorer):
    explorer.set(gate="AND", threshold=0, start_w1=2, start_w2=-2)
    for rate, epochs in [(0.05, 62), (0.1, 32), (100, 4)]:
        assert f"in {epochs} epochs" in explorer.set(learning_rate=rate).sentence
    explorer.set(start_w1=0, start_w2=0)
    frames = {seen(explorer.set(learning_rate=rate))[0] for rate in (0.05, 0.1, 0.7, 100)}
    assert len(frames) == 1
    assert "6 epochs and 11 updates" in explorer.sentence


@pytest.mark.parametrize("gate", ["AND", "NOR", "XOR"])
@pytest.mark.sample(1)
def test_the_explorer_gives_the_result_on_paper(explorer, gate):
    for threshold, rate, w1 in [(1, 0.1, 0), (0, 0.12, -1.75), (1, 0.07, 0.25)]:
        explorer.set(gate=gate, threshold=threshold, learning_rate=rate, start_w1=w1)
        for row, b in zip(explorer.table[1:], (None, 0), strict=True):
            run = run_on(gate, rate, Neuron([w1, 0], b, threshold), epochs=EPOCHS)
            assert row[1:3] == [run.outcome, bracket(run.neuron.vector)]
            assert row[4] == str(run.mistakes[-1])


def test_the_explorer_keeps_back_the_answer_to_exercise_2(explorer):
    assert explorer.set(gate="NAND").table[2][1:3] == ["converged", "yours to find, in exercise 2"]
    assert explorer.set(threshold=0).table[2][2].startswith("(")


def test_the_slowest_runs_still_reach_a_verdict():
    corners = itertools.product(datasets.GATES, (0, 1), (None, 0), (-2, 2), (-2, 2))
    for gate, threshold, b, w1, w2 in corners:
        start = Neuron([20 * w1, 20 * w2], b, 20 * threshold)  # η = 0.05, in whole numbers
        run = run_on(gate, 1, start, exact=False, epochs=EPOCHS)
        assert run.outcome in ("converged", "cycling")


def test_rounding_lets_a_tie_pass():
    in_floats, on_paper = (run_on("AND", 0.1, exact=exact).step(15) for exact in (False, True))
    assert (in_floats.epoch, in_floats.inputs.tolist()) == (4, [[1, 0]])
    assert -1e-15 < in_floats.weighted_sums[0] < 0 == on_paper.weighted_sums[0]
    assert {run_on("AND", k / 100, epochs=7).epochs for k in range(1, 101)} == {6}


def test_stepping_on_paper_makes_the_update_that_floats_miss():
    start = Neuron([0, 0], bias=0, threshold=1)
    assert "s = 0.9999999999999999" in repr(run_on("NOR", 0.1, start, exact=False).step(38))
    explorer = explorers.perceptron_steps(*datasets.gate("NOR"), start=start).set(step=38)
    assert explorer.table[1][2:] == [
        "1, so o = 1",
        "0 − 1 = -1",
        "(-0.1, 0, -0.1)",
        "(0.9, 0, -0.1)",
    ]


def test_short_petals_need_a_bias():
    X, species = datasets.iris()
    for start, converges in [(Neuron([0], None, 1), False), (Neuron([0], 0, 1), True)]:
        run = train(
            X[:, 1], species == "setosa", perceptron_rule, learning_rate=0.1, epochs=50, start=start
        )
        assert (run.outcome == "converged") == converges


@pytest.mark.parametrize("exact", [True, False])
def test_the_rate_found_backwards_gives_that_bias(exact):
    b, *weights = run_on("AND", 2.5, exact=exact).neuron.vector
    assert b == -7.5
    assert lesson04.rate_and_weights.check([2.5, *weights])


def test_the_blank_slate_fires_for_every_row():
    assert run_on("AND", 1).neuron_after(0).predict(datasets.gate("AND")[0]).all()


def test_the_diagram_has_the_bias_on_top():
    ax = plots.neuron_diagram(Neuron([1, 2], bias=3), ax=Figure().add_subplot())
    height = {text.get_text(): text.get_position()[1] for text in ax.texts}
    assert height["b = 3"] > height["w₁ = 1"] > height["w₂ = 2"]


def test_the_disguised_runs():
    options = [(10, 0.5), (1, 0.5), (1, 0.05), (10, 5), (1, 5)]
    runs = [run_on("AND", rate, Neuron([size, -size])) for size, rate in options]
    assert [run.epochs for run in runs] == [32, 7, 32, 7, 4]
    assert runs[0].updates.tolist() == runs[2].updates.tolist()


@pytest.mark.parametrize(
    "answer", [[2, -1, -1], (1.2, -0.2, -0.1), np.array([1.4, -0.4, -0.4]), [100, -60, -70]]
)
def test_any_nand_passes(answer):
    assert lesson04.nand.check(answer)


def test_learn_passes_however_it_is_written():
    def with_fractions(bias, weights, X, targets, learning_rate, epochs):
        vector = [Fraction(value) for value in (bias, *weights)]
        for _ in range(epochs):
            for row, target in zip(X.tolist(), targets.tolist(), strict=True):
                pairs = list(zip(vector, map(Fraction, [1, *row]), strict=True))
                error = target - (sum(w * x for w, x in pairs) >= 0)
                vector = [w + Fraction(learning_rate) * error * x for w, x in pairs]
        return [vector[0], vector[1:]]

    def with_train(bias, weights, X, targets, learning_rate, epochs):
        options = {"learning_rate": learning_rate, "epochs": epochs, "start": Neuron(weights, bias)}
        neuron = train(X, targets, perceptron_rule, **options).neuron
        return neuron.bias, neuron.weights

    assert lesson04.learn.check(with_fractions)
    assert lesson04.learn.check(with_train)


def test_the_form_for_signed_targets_sticks_on_and():
    def learn(bias, weights, X, targets, learning_rate, epochs):
        for x, t in list(zip(X, targets, strict=True)) * epochs:
            if t * (bias + weights @ x) <= 0:
                bias, weights = bias + learning_rate * t, weights + learning_rate * t * x
        return bias, weights

    feedback = lesson04.learn.check(learn)
    assert "±1" in feedback.message
    assert "Expected   [-3, [2, 1]]\nYours      [1, [1, 1]]" in feedback.block


def test_a_loop_that_waits_for_a_clean_epoch_is_stopped_on_xor(monkeypatch):
    def learn(bias, weights, X, targets, learning_rate, epochs):
        while ((X @ weights + bias >= 0) != targets).any():
            for x, t in zip(X, targets, strict=True):
                step = learning_rate * (t - (bias + weights @ x >= 0))
                bias, weights = bias + step, weights + step * x
        return bias, weights

    monkeypatch.setattr("lessontools.exercises.time_limit.SECONDS", 0.3)
    feedback = lesson04.learn.check(learn)
    assert "never ends" in feedback.message
    assert "targets = np.array([0, 1, 1, 0])" in feedback.block
