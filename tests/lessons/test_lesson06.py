"""Lesson 06: what its prose says of the explorers, and answers that its checks must judge."""

import re

import numpy as np
import pytest

from helpers import datasets, delta_rule, explorers, perceptron_rule, theory, train
from helpers.exercises import lesson06
from tests.lessontools.explorers.driving import drive, stroke


def rises(explorer):
    return int(re.search(r"raised E: (\d+)", explorer.sentence)[1])


def test_batch_steps_lower_the_error_and_about_half_of_online_steps_raise_it():
    explorer = explorers.adaline()
    *stable, last = (rate for _, rate in explorer.controls["learning_rate"].options)
    assert 40 <= rises(explorer.set(online=True)) <= 60
    explorer.set(online=False)
    assert {rises(explorer.set(learning_rate=rate)) for rate in stable} == {0}
    assert rises(explorer.set(learning_rate=last)) == 100


def test_the_explorer_takes_the_steps_that_train_takes():
    X, y = datasets.gate("AND")
    explorer = explorers.adaline(X, y).set(learning_rate=0.5, start_w1=0, start_w2=0, step=7)
    start = theory.least_squares(X * 0, y)  # no weights, and the best bias
    run = train(X, y, delta_rule, learning_rate=0.5, epochs=7, batch_size=None, start=start)
    assert f"E = {run.loss[-1]:.4g};" in explorer.sentence


def test_a_click_moves_the_start_sliders():
    explorer = explorers.adaline()
    stroke(explorer, [(0.25, 0.9)])
    bowl = explorer.figure.axes[0]
    clicked = bowl.transLimits.inverted().transform((0.25, 0.9))
    start = [explorer.controls[name].value for name in ("start_w1", "start_w2")]
    assert start == pytest.approx(clicked, abs=0.03)


def test_on_overlapping_clouds_only_adaline_settles():
    explorer = explorers.two_rules()
    assert "Perceptron: 15 (from 9 to 15" in explorer.sentence
    assert "ADALINE: 7 (steady" in explorer.sentence
    assert not theory.is_separable(*datasets.clouds(gap=2))
    assert "ADALINE: 1" in explorer.set(gap=4).sentence
    for gap in (4.5, 5, 5.5, 6):
        assert re.search(r"Perceptron: 0 \(it stopped.*ADALINE: 0", explorer.set(gap=gap).sentence)


@pytest.mark.parametrize("name", ["adaline", "two_rules"])
@pytest.mark.sample(1)
def test_explorers_take_large_unscaled_tables(name):
    X, y = datasets.clouds(rows=600)
    explorer = getattr(explorers, name)(X * [1, 300] + 50, np.array(["no", "yes"])[y])
    assert "sample of 500" in explorer.sentence
    assert drive(explorer) == set()


def test_xor_settles_where_every_sum_is_a_half():
    run = train(*datasets.gate("XOR"), delta_rule, learning_rate=1, epochs=200, batch_size=None)
    assert run.outcome == "converged"
    assert run.neuron.vector == pytest.approx([0.5, 0, 0], abs=1e-9)


def test_the_perceptron_rule_is_named():
    def footprints(weights, inputs, targets, rate):
        history = [weights]
        for x, t in zip(inputs, targets, strict=True):
            history.append(history[-1] + rate * perceptron_rule(t, history[-1] @ x, 0.5) * x)
        return history

    assert "This is the perceptron rule" in lesson06.footprints.check(footprints).message


@pytest.mark.parametrize("pack", [list, np.array])
@pytest.mark.parametrize("first", [np.copy, lambda weights: weights])
@pytest.mark.parametrize("keep", [np.copy, lambda weights: weights])
def test_a_history_must_keep_copies(pack, first, keep):
    def footprints(weights, inputs, targets, rate):
        weights = weights.copy()
        history = [first(weights)]
        for x, t in zip(inputs, targets, strict=True):
            weights += rate * (t - weights @ x) * x
            history.append(keep(weights))
        return pack(history)

    feedback = lesson06.footprints.check(footprints)
    assert bool(feedback) == (first is keep is np.copy)
    assert feedback or "aliasing" in feedback.message


def test_a_column_of_targets_gives_an_eighth_and_never_two_and_a_half():
    feedback = lesson06.total_error.check(lambda w, X, t: ((t - X @ w) ** 2).sum() / 2)
    assert "(4, 1)" in feedback.message
    assert feedback.block.endswith("Expected   0.125\nYours      2.5")

    def as_columns(w, X, t):
        misses = t.reshape(-1, 1) - (X @ w)[:, None]
        return 0.5 * (misses**2).sum()

    assert lesson06.total_error.check(as_columns)


def test_a_cut_at_zero_turns_and_into_or():
    feedback = lesson06.classify.check(lambda sums, low, high: np.where(sums >= 0, high, low))
    assert feedback.block.endswith("Expected   [0, 0, 0, 1]\nYours      [0, 1, 1, 1]")
    assert lesson06.classify.check(
        lambda sums, low, high: [low if abs(s - low) < abs(s - high) else high for s in sums]
    )


def test_the_normal_equations_of_and():
    X, targets = datasets.gate("AND")
    inputs = theory.with_ones(X)
    assert (inputs.T @ inputs).tolist() == [[4, 2, 2], [2, 2, 1], [2, 1, 2]]
    assert (inputs.T @ targets).tolist() == [1, 1, 1]
    best, move = np.linalg.solve(inputs.T @ inputs, inputs.T @ targets), np.array([0.3, -2, 1])
    assert best == pytest.approx([-0.25, 0.5, 0.5])
    moved = np.sum((targets - inputs @ (best + move)) ** 2) / 2
    assert moved - 0.125 == pytest.approx(np.sum((inputs @ move) ** 2) / 2)
