"""Lesson 11: the notebook's own backpropagation, its explorer, and the claims in the prose."""

import ast
import random
import re
from itertools import combinations, product
from pathlib import Path
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path as Outline
from matplotlib.transforms import Bbox

from helpers import datasets, delta_rule, explorers, perceptron_rule, train
from helpers.exercises import lesson11
from helpers.explorers.lesson11_hidden_layer import RATES, STARTS
from helpers.explorers.shared import network
from tests.sampling import EXHAUSTIVE

CELLS = nbformat.read(Path(__file__).parents[2] / "notebooks/11_beyond_one_neuron.ipynb", 4).cells
X, TARGETS = datasets.gate("XOR")


def functions(without=""):
    """The functions that the notebook defines, perhaps with some of their code deleted."""
    code = "\n".join(cell.source for cell in CELLS if cell.cell_type == "code")
    assert without in code
    names = {"np": np, "X": X, "targets": TARGETS}
    for statement in ast.parse(code.replace(without, "")).body:
        if isinstance(statement, ast.FunctionDef):
            exec(ast.unparse(statement), names)
    return SimpleNamespace(**names)


LESSON = functions()


def trained(start, epochs=1000):
    return LESSON.train_network(*start, X, TARGETS, 10, epochs)


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.sample(2)
def test_notebook_and_explorer_train_alike(start):
    Ws, vs = network.at_each_rate(*STARTS[start], X, TARGETS, np.array([1, 10]))
    W, v = trained(STARTS[start])[-1]
    assert Ws[1, -1] == pytest.approx(W, abs=1e-6)
    assert vs[1, -1] == pytest.approx(v, abs=1e-6)


def test_explorers_seeds_are_the_notebooks():
    for seed in (0, 1, 5):
        assert np.array_equal(
            np.append(*LESSON.random_start(seed)), np.append(*STARTS[f"seed {seed}"])
        )


def test_notebooks_function_drives_the_explorer():
    own, real = explorers.hidden_layer(train=LESSON.train_network), explorers.hidden_layer()
    for settings in ({}, {"start": "seed 1", "learning_rate": 30, "epoch": 200}):
        agrees = " Your function agrees with backpropagation throughout."
        assert own.set(**settings).sentence == real.set(**settings).sentence + agrees


def test_a_broken_backward_pass_is_caught():
    broken = functions(without=" * h * (1 - h)")
    assert "departs from backpropagation at epoch 1." in (
        explorers.hidden_layer(train=broken.train_network).sentence
    )


@pytest.mark.parametrize("result", [None, ..., [], STARTS["seed 0"]])
@pytest.mark.sample(1)
def test_a_function_that_returns_no_history_is_told_so(result):
    with pytest.raises(ValueError, match=r"list of \(W, v\) pairs"):
        explorers.hidden_layer(train=lambda *_: result)


def test_which_starts_succeed():
    explorer = explorers.hidden_layer()
    errors = [re.search(r"E = ([\d.]+)", explorer.set(start=s).sentence)[1] for s in STARTS]
    assert errors == ["0.001", "0.252", "0.003", "0.337", "0.500", "0.335"]


@pytest.mark.sample(0)
def test_no_line_or_other_label_crosses_a_rows_label():
    def corners(shape):
        return np.reshape(re.findall(r"-?\d+", shape["path"]), (-1, 2)).astype(float)

    explorer = explorers.hidden_layer()
    every = list(product(STARTS, RATES, range(0, 1001, 10)))
    frames = random.Random(0).sample(every, 800 if EXHAUSTIVE else 100)
    for start, rate, epoch in [(start, 10, 1000) for start in STARTS] + frames:
        shapes = explorer.frame(start=start, learning_rate=rate, epoch=epoch)["shapes"]
        lines = [Outline(corners(one)) for one in shapes if one.get("gid") == "output line"]
        words = [one for one in shapes if one.get("gid") == "row labels" and "at" in one]
        places = [corners(one) + one["at"] for one in words]
        boxes = [Bbox([one.min(axis=0), one.max(axis=0)]) for one in places]
        assert len(boxes) == 4
        crossed = [line.intersects_bbox(box, filled=False) for line, box in product(lines, boxes)]
        crossed += [one.overlaps(other) for one, other in combinations(boxes, 2)]
        assert not any(crossed), (start, rate, epoch)


def test_features_that_the_seeds_find():
    features = {
        seed: LESSON.forward(*trained(LESSON.random_start(seed))[-1], X)[0].T.round().tolist()
        for seed in (0, 5)
    }
    assert features == {0: [[1, 1, 0, 1], [0, 1, 0, 0]], 5: [[1, 0, 1, 1], [1, 1, 0, 1]]}


def test_seed_0_lingers_first():
    for W, v in trained(LESSON.random_start(0), 50)[10:]:
        assert LESSON.error(W, v) == pytest.approx(0.5, abs=0.01)
        assert LESSON.forward(W, v, X)[1] == pytest.approx([0.5] * 4, abs=0.06)


def test_seed_1_stays_stuck():
    history = trained(LESSON.random_start(1), 20_000)
    for W, v in (history[1000], history[-1]):
        h, o = LESSON.forward(W, v, X)
        assert LESSON.error(W, v) == pytest.approx(0.25, abs=0.003)
        assert h[2] == pytest.approx(h[3], abs=0.01)
        assert o[2:] == pytest.approx([0.5, 0.5], abs=0.01)
        assert (h * (1 - h))[2:].max() < 0.01


def test_the_blank_slate_never_moves():
    assert not np.append(*trained((np.zeros((3, 2)), np.zeros(3)))[-1]).any()


def test_explorer_learns_a_users_data_in_any_units():
    rows = np.random.default_rng(0).uniform(-1, 1, (80, 2))
    rows = rows[np.abs(np.abs(rows[:, 0] - rows[:, 1]) - 0.6) > 0.15]
    labels = np.where(np.abs(rows[:, 0] - rows[:, 1]) < 0.6, "inside", "outside")
    explorer = explorers.hidden_layer(
        pd.DataFrame(rows * [1000, 0.01] + 5000, columns=["a", "b"]), labels
    )
    assert f"with 0 of {len(rows)} rows wrong" in explorer.sentence
    assert explorer.figure.axes[0].get_xlabel() == "a, standardised"


@pytest.mark.parametrize("unit", [[0, -1, -1], (2, -3, -2.5), np.array([0.1, -5, -5])])
def test_other_output_units_pass(unit):
    assert lesson11.output_unit.check(unit)


def test_deltas_pass_rounded_or_looped():
    assert lesson11.two_deltas.check([0.096, -0.031])
    assert lesson11.hidden_deltas.check(
        lambda h, V, deltas: [sum(V[j] * deltas) * (h[j] - h[j] ** 2) for j in range(len(h))]
    )


def test_scikit_learn_block_runs_and_agrees(capsys):
    [block] = re.findall(r"~~~python\n(.*?)~~~", "\n".join(c.source for c in CELLS), re.DOTALL)
    made = {"datasets": datasets, "X": X, "targets": TARGETS}
    exec(block, made)
    assert capsys.readouterr().out == "[0 1 1 0]\n"

    for name, rule, rate in (("perceptron", perceptron_rule, 0.1), ("adaline", delta_rule, 0.01)):
        ours = train(*datasets.iris(), rule, learning_rate=rate, epochs=50).neuron.vector
        assert np.append(made[name].intercept_, made[name].coef_) == pytest.approx(ours)

    theirs = made["network"]
    W, v = (np.vstack(layer) for layer in zip(theirs.intercepts_, theirs.coefs_, strict=True))
    assert LESSON.forward(W, v.ravel(), X)[1] == pytest.approx(theirs.predict_proba(X)[:, 1])


def test_the_tiny_start_hardly_moves():
    W, v = trained(LESSON.random_start(0, size=0.01), 20_000)[-1]
    assert LESSON.forward(W, v, X)[1] == pytest.approx([0.5] * 4, abs=1e-4)


def test_the_stored_gradient_check_agrees():
    printed = "".join(out.get("text", "") for cell in CELLS for out in cell.get("outputs", ()))
    pairs = re.findall(r"measured (\S+), downhill (\S+)", printed)
    assert len(pairs) == 9
    assert all(measured == computed for measured, computed in pairs)
