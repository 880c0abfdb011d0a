"""The logistic and hinge rules and weight decay, against scikit-learn."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge, SGDClassifier
from sklearn.metrics import hinge_loss, log_loss
from sklearn.svm import SVC

from helpers import (
    Neuron,
    compiler,
    datasets,
    delta_rule,
    hinge_rule,
    logistic_rule,
    tables,
    train,
)
from helpers.rules import RULES

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

X, Y = datasets.clouds(80, gap=2)
X = X + [1, -0.5]  # so that the bias matters
GATE, AND = datasets.gate("AND")


def vector_of(peer):
    return np.append(peer.intercept_, peer.coef_)


def descend(rule, decay=0, X=X, y=Y, **settings):
    settings = {"learning_rate": 0.4, "epochs": 2000, "batch_size": None} | settings
    return train(X, y, rule, weight_decay=decay, **settings)


@pytest.mark.parametrize("decay", [0, 0.01, 0.3])
def test_the_logistic_rule_finds_logistic_regression(decay):
    peer = LogisticRegression(C=1 / (80 * decay or 1e-12), tol=1e-10).fit(X, Y)
    run, chances = descend(logistic_rule, decay), peer.predict_proba(X)[:, 1]
    assert run.neuron.vector == pytest.approx(vector_of(peer), abs=1e-5)
    assert run.probability(X) == pytest.approx(chances, abs=1e-5)
    penalty = decay / 2 * np.sum(peer.coef_**2)
    assert run.loss[-1] / 80 == pytest.approx(log_loss(Y, chances) + penalty)
    assert run.outcome == "converged"
    assert descend(logistic_rule, decay, epochs=10).outcome == "out of epochs"


def test_the_delta_rule_with_decay_finds_ridge_regression():
    run = descend(delta_rule, 0.5)
    assert run.neuron.vector == pytest.approx(vector_of(Ridge(alpha=40).fit(X, Y)))
    assert run.summary.startswith("Converged after 2,000 epochs, with a loss of")


@pytest.mark.parametrize("decay", [0.03, 0.3])
@pytest.mark.sample(1)
def test_the_hinge_with_decay_finds_a_support_vector_machine(decay):
    peer = SVC(kernel="linear", C=1 / (80 * decay), tol=1e-8).fit(X, Y)
    run = descend(hinge_rule, decay, learning_rate=lambda epoch: 1 / (1 + epoch / 20), epochs=4000)
    assert run.neuron.vector == pytest.approx(vector_of(peer), abs=0.02)
    lowest = hinge_loss(Y, peer.decision_function(X)) + decay / 2 * np.sum(peer.coef_**2)
    assert run.loss[-1] / 80 == pytest.approx(lowest, rel=1e-4)
    assert run.outcome == "converged"
    assert descend(hinge_rule, decay, learning_rate=1e-6).outcome == "out of epochs"
    assert descend(hinge_rule, decay, learning_rate=3).outcome != "converged"


@pytest.mark.parametrize(("rule", "loss"), [(logistic_rule, "log_loss"), (hinge_rule, "hinge")])
def test_online_steps_are_scikit_learns(rule, loss):
    settings = {"eta0": 0.05, "max_iter": 5, "tol": None, "shuffle": False, "alpha": 0.1}
    peer = SGDClassifier(loss, learning_rate="constant", **settings).fit(X, Y)
    run = train(X, Y, rule, learning_rate=0.05, epochs=5, weight_decay=0.1)
    assert run.neuron.vector == pytest.approx(vector_of(peer))


@pytest.mark.parametrize("inputs", [7, 8, 9, 11, 12, 16, 67])
@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_wide_rows_give_the_same_bits_when_compiled(rule, inputs, monkeypatch):
    pytest.importorskip("numba")
    compiler.prepare()
    table = np.asfortranarray(np.random.default_rng(inputs).normal(size=(80, inputs)))
    settings = {"learning_rate": 0.01, "epochs": 3, "batch_size": 1}
    compiled = descend(rule, 0.1, table, **settings).history
    monkeypatch.setattr(compiler, "repays", lambda *_: False)
    assert compiled.tobytes() == descend(rule, 0.1, table, **settings).history.tobytes()


def test_weights_that_grow_for_ever_have_not_converged():
    run = descend(logistic_rule, 0, GATE, AND, learning_rate=4, epochs=10_000)
    assert (run.outcome, run.mistakes[-1]) == ("out of epochs", 0)
    assert (np.diff(run.loss) < 0).all()


@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_decay_that_overshoots_diverges(rule):
    assert descend(rule, 6, epochs=60).outcome == "diverged"


def test_the_logistic_rule_takes_huge_sums():
    run = train([-1e20, 1e20], [1, 0], logistic_rule, learning_rate=1, epochs=5, start=Neuron([1]))
    assert run.probability([-1e20, 1e20]).tolist() == [1, 0]
    assert np.isfinite(run.loss).all()
    with pytest.raises(ValueError, match="Use logistic_rule"):
        descend(hinge_rule, epochs=1).probability(X)


@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_exact_runs_stay_in_fractions_and_agree_with_floats(rule):
    exact, rounded = (
        descend(rule, 0.125, GATE, AND, learning_rate=0.25, epochs=4, exact=e)
        for e in (True, False)
    )
    assert {type(weight) for weight in exact.history[-1]} == {Fraction}
    assert exact.loss.astype(float) == pytest.approx(rounded.loss)
    assert repr(exact) == repr(rounded)


@pytest.mark.parametrize("rule", [logistic_rule, hinge_rule], ids=repr)
def test_a_table_is_fitted_as_well_as_scikit_learn_fits_it(rule):
    split = tables.split(datasets.table("loans"), target="credit_risk")
    peer = LogisticRegression(C=100, max_iter=1000).fit(split.X_train, split.y_train)
    assert tables.fit(split, rule).score == pytest.approx(
        peer.score(split.X_test, split.y_test), abs=0.03
    )
