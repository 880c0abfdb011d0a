"""The stepping explorer."""

import numpy as np
import pytest

from helpers import Neuron, datasets, explorers
from helpers.exercises import lesson03
from tests.lessontools.explorers.driving import drive


def test_rates_and_steps_show_the_lessons_figures():
    explorer = explorers.perceptron_steps()
    assert explorer.sentence.startswith("Converged after 6 epochs and 5 updates. Step 24")
    assert explorer.set(learning_rate=0.01).sentence.startswith("Converged after 51 epochs")
    assert explorer.controls["step"].value == 204
    for rate in (1, 2):
        assert explorer.set(learning_rate=rate).sentence.startswith("Cycling")
    explorer.set(learning_rate=0.1).controls["rewind"].click()
    explorer.controls["next_update"].click()
    assert explorer.table[1] == [
        "(0, 0)", "(1, 1)", "0, so o = 0", "1 − 0 = 1", "(0.1, 0.1)", "(0.1, 0.1)",
    ]  # fmt: skip


def test_a_right_rule_agrees_at_every_rate():
    explorer = explorers.perceptron_steps(update=lesson03.update.answer)
    for _, rate in explorer.controls["learning_rate"].options:
        assert explorer.set(learning_rate=rate).sentence.startswith("Your rule agrees")


def misses_the_tie(w, x, t, rate, theta):
    return w + rate * (t - (w @ x > theta)) * x


@pytest.mark.parametrize(
    ("update", "words"),
    [
        (misses_the_tie, "first departs at step 24: it gives (0.6, 0.6)"),
        (
            lambda w, x, t, rate, theta: w - rate * (t - (w @ x >= theta)) * x,
            "first departs at step 4",
        ),
        (lambda *_: ..., "no weights yet"),
        (lambda *_: 1 / 0, "failed at step 1: division by zero"),
        (lambda *_: [np.nan, 0], "failed at step 1"),
    ],
)
@pytest.mark.sample(2)
def test_a_wrong_rule_is_shown_where_it_departs(update, words):
    assert words in explorers.perceptron_steps(update=update).sentence


def test_a_users_own_data():
    X, y = datasets.clouds(5000)
    explorer = explorers.perceptron_steps(X, np.where(y, "yes", "no"))
    assert "A sample of 500 of the 5,000 rows" in explorer.sentence
    assert drive(explorer) == set()
    with pytest.raises(ValueError, match="two inputs"):
        explorers.perceptron_steps(np.zeros((4, 3)), [0, 0, 1, 1])


@pytest.mark.parametrize("gate", ["AND", "OR", "NAND", "NOR"])
@pytest.mark.sample(1)
def test_with_a_bias_every_rate_learns_the_gate_as_lesson_04_says(gate):
    start = Neuron([0, 0], bias=0, threshold=1)
    explorer = explorers.perceptron_steps(*datasets.gate(gate), start=start)
    for rate in explorer.controls["learning_rate"].stops():
        assert explorer.frame(learning_rate=rate)["sentence"].startswith("Converged"), rate
