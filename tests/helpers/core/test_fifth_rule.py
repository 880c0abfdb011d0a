"""A fifth rule needs only its declaration in rules.py."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import helpers
from helpers import Rule
from helpers.plots.losses import STYLES, loss_curves
from helpers.rules import RULES
from lessontools.figure import Sheet

DECLARATION = """
def squared_hinge_error(target, weighted_sum, threshold):
    return target * max(0, 1 - target * (weighted_sum - threshold))

def squared_hinge_loss(target, weighted_sum, threshold):
    return hinge_loss(target, weighted_sum, threshold) ** 2 / 2

fifth = Rule(squared_hinge_error, targets=(-1, 1), loss=squared_hinge_loss, name="Squared hinge")

RULES = (*RULES, fifth)
"""

USE = """
import importlib, pkgutil
import helpers
for module in pkgutil.walk_packages(helpers.__path__, "helpers."):
    importlib.import_module(module.name)

from helpers import datasets, train
from helpers.estimator import NeuronClassifier
from helpers.plots.losses import loss_curves
from helpers.rules import RULES, fifth
from lessontools.figure import Sheet

X, y = datasets.gate("AND")
run = train(X, y, fifth, learning_rate=0.2, epochs=100)
assert run.mistakes[-1] == 0 and run.loss[-1] < 0.01
assert train(X, y, fifth.error, learning_rate=0.2, epochs=1).rule.loss is fifth.loss
assert NeuronClassifier(fifth).fit(X * 100, y).score(X * 100, y) == 1
lines = loss_curves(Sheet().axes[0], RULES).lines
assert len({line.get_color() for line in lines}) == len(RULES)
"""


@pytest.mark.sample(0)
def test_a_fifth_rule_is_one_declaration(tmp_path):
    copy = shutil.copytree(Path(helpers.__file__).parent, tmp_path / "helpers")
    with (copy / "rules.py").open("a", encoding="utf-8") as file:
        file.write(DECLARATION)
    subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, check=True)


def test_ones_own_rules_are_each_drawn_in_a_look_of_their_own():
    def own(margin):
        def loss(t, s, threshold):
            return margin - t * s if t * s < margin else 0  # written for one row

        return Rule(lambda t, s, threshold: t * (t * s < margin), targets=(-1, 1), loss=loss)

    *own_lines, last = loss_curves(Sheet().axes[0], [own(2), own(3), RULES[-1]]).lines
    assert [line.get_ydata()[0] for line in own_lines] == [5, 6]
    assert len({line.get_color() for line in (*own_lines, last)}) == 3
    assert last.get_color() == STYLES[RULES[-1]]["color"]
