"""`NeuronClassifier`, against scikit-learn's own classifiers and against `train`."""

import pickle
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn import datasets as bundled
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from helpers import compiler, datasets, delta_rule, hinge_rule, perceptron_rule, train
from helpers.estimator import NeuronClassifier
from helpers.rules import RULES
from lessontools.errors import InputError
from tests.sampling import EXHAUSTIVE

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

X, Y = datasets.clouds(80, gap=2)
BIRDS, SPECIES = datasets.penguins()


@pytest.fixture(autouse=True, scope="module")
def compiled():
    compiler.prepare()


@cache
def made_up():
    random = np.random.default_rng(1)
    plain, marks = random.normal(size=(400, 3)), random.normal(60, 15, (400, 3))
    fires, heights = plain @ [1, 2, -1] > 0, random.uniform(150, 200, (400, 1))
    incomes = random.lognormal(8, 2, (400, 2))
    shares = random.dirichlet([1, 1, 1], 400)
    starts = random.integers(1900, 2000, 400)
    lengths = random.integers(0, 6, 400)
    return {
        "heights": (heights, heights[:, 0] > 175),
        "an outlier": (np.vstack([[0, 1e9, 0], plain[1:]]), fires),
        "a constant column": (np.column_stack([plain, np.full(400, 2024)]), fires),
        "constant but for rounding": (np.column_stack([plain, shares.sum(axis=1)]), fires),
        "times": (1.7e9 + 3600 * plain, fires),
        "tiny units": (1e-9 * plain, fires),
        "a rare class in a long tail": (incomes, incomes[:, 0] > np.quantile(incomes[:, 0], 0.95)),
        "columns that nearly repeat": (np.column_stack([starts, starts + lengths]), lengths > 2),
        "five grades in order": (marks, np.digitize(marks.mean(axis=1), [50, 56, 62, 70])),
    }


def loans():
    table = datasets.table("loans")
    return pd.get_dummies(table.drop(columns="credit_risk")), table["credit_risk"]


REAL = {
    "iris": lambda: bundled.load_iris(return_X_y=True),
    "wine": lambda: bundled.load_wine(return_X_y=True),
    "breast cancer": lambda: bundled.load_breast_cancer(return_X_y=True),
    "digits": datasets.digits,
    "penguins": datasets.penguins,
    "sonar": datasets.sonar,
    "loans": loans,
}


def held_out(model, table):
    return cross_val_score(model, *table, cv=StratifiedKFold(shuffle=True, random_state=0)).mean()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", REAL if EXHAUSTIVE else ["iris", "wine", "penguins"])
def test_unscaled_real_tables_are_learnt_within_3_points_of_logistic_regression(name):
    table = REAL[name]()
    assert held_out(NeuronClassifier(), table) > held_out(LogisticRegression(), table) - 0.03


@pytest.mark.sample(0)
def test_many_overlapping_classes_are_learnt_as_well_as_by_logistic_regression():
    shape = {"n_informative": 8, "n_classes": 16, "n_clusters_per_class": 1, "random_state": 0}
    table = bundled.make_classification(3000, 10, **shape)
    ours, theirs = (model.fit(*table) for model in (NeuronClassifier(), LogisticRegression()))
    assert np.mean(ours.predict(table[0]) == theirs.predict(table[0])) > 0.93


@pytest.mark.parametrize("name", made_up())
def test_awkward_tables_that_lines_can_part_are_parted(name):
    assert held_out(NeuronClassifier(), made_up()[name]) > 0.96


@pytest.mark.parametrize("rule", [*RULES, lambda t, s, threshold: t - s])
@pytest.mark.parametrize("settings", [{}, {"batch_size": None}, {"shuffle_seed": None}], ids=str)
@pytest.mark.sample(2)
def test_every_rule_learns_unscaled_rows(rule, settings):
    for y in SPECIES, SPECIES == "Adelie":
        assert NeuronClassifier(rule, **settings).fit(BIRDS, y).score(BIRDS, y) > 0.9


@pytest.mark.parametrize("y", [SPECIES, SPECIES == "Adelie"], ids=["three", "two"])
def test_the_weights_are_in_the_tables_own_units(y):
    model = NeuronClassifier().fit(BIRDS, y)
    sums = BIRDS @ model.coef_.T + model.intercept_
    assert model.decision_function(BIRDS) == pytest.approx(sums.squeeze())
    in_other_units = NeuronClassifier().fit(BIRDS * [10, 0.001] + 7, y)
    assert in_other_units.coef_ * [10, 0.001] == pytest.approx(model.coef_)


def test_the_probabilities_of_several_classes_are_the_true_ones():
    random = np.random.default_rng(0)
    rows = random.normal(100, 20, (5000, 2))
    true = softmax((rows - 100) @ [[-0.1, 0, 0.1], [0, 0.03, 0]] + [0, 1, 0], axis=1)
    y = (true.cumsum(axis=1) < random.random((5000, 1))).sum(axis=1)
    assert np.abs(NeuronClassifier().fit(rows, y).predict_proba(rows) - true).mean() < 0.015


def test_decay_acts_on_the_weights_of_standardised_inputs_and_spares_the_bias():
    y, scaler = SPECIES == "Chinstrap", StandardScaler().fit(BIRDS)
    peer = LogisticRegression(C=1 / (0.05 * len(y)), tol=1e-9).fit(scaler.transform(BIRDS), y)
    model = NeuronClassifier(weight_decay=0.05).fit(BIRDS, y)
    assert model.coef_ * scaler.scale_ == pytest.approx(peer.coef_, abs=0.01)
    assert model.decision_function([scaler.mean_]) == pytest.approx(peer.intercept_, abs=0.01)


@pytest.mark.parametrize("rule", RULES, ids=repr)
@pytest.mark.sample(2)
def test_a_given_rate_takes_the_steps_of_train(rule):
    settings = {"learning_rate": 1e-5, "epochs": 7, "weight_decay": 0.1, "shuffle_seed": 3}
    model = NeuronClassifier(rule, **settings).fit(BIRDS, SPECIES)
    for one, weights, intercept in zip(model.classes_, model.coef_, model.intercept_, strict=True):
        neuron = train(BIRDS, one == SPECIES, rule, **settings).neuron
        assert weights.tolist() == neuron.weights.tolist()
        assert intercept == neuron.bias - neuron.threshold


@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_batches_at_a_given_rate_add_up_to_an_epoch_of_train(rule):
    model = NeuronClassifier(rule, learning_rate=0.05, shuffle_seed=None)
    for rows in np.split(np.arange(80), [1, 2, 30]):  # the first two hold one class each
        model.partial_fit(X[rows], Y[rows], classes=[0, 1])
    neuron = train(X, Y, rule, learning_rate=0.05, epochs=1).neuron
    assert model.decision_function(X) == pytest.approx(neuron.weighted_sum(X) - neuron.threshold)


def test_partial_fit_goes_on_from_fit_and_counts_the_epochs_of_a_schedule():
    settings = {"learning_rate": lambda epoch: 1 / (1 + epoch), "shuffle_seed": None}
    model = NeuronClassifier(epochs=2, **settings).fit(X, Y).partial_fit(X, Y).partial_fit(X, Y)
    assert model.coef_ == pytest.approx(NeuronClassifier(epochs=4, **settings).fit(X, Y).coef_)


@pytest.mark.parametrize("rule", RULES, ids=repr)
@pytest.mark.parametrize("size", [1, 25, 342])
@pytest.mark.sample(4)
def test_a_stream_of_unscaled_rows_is_learnt(rule, size):
    model, random = NeuronClassifier(rule), np.random.default_rng(0)
    for _ in range(1 if size == 1 else 5):
        for rows in np.array_split(random.permutation(342), 342 // size):
            model.partial_fit(BIRDS[rows], SPECIES[rows], classes=SPECIES)
    assert model.score(BIRDS, SPECIES) > 0.9


def test_what_was_learnt_survives_a_new_rescaling_and_a_given_rate():
    model = NeuronClassifier().fit(BIRDS[-255:], SPECIES[-255:])
    before = model.predict(BIRDS)
    model.partial_fit(BIRDS[:1], SPECIES[:1])  # the 256th row
    assert np.mean(model.predict(BIRDS) == before) > 0.98
    weights = model.coef_
    model.set_params(learning_rate=1e-12).partial_fit(BIRDS, SPECIES)
    assert model.coef_ == pytest.approx(weights, abs=1e-6)
    with pytest.raises(InputError, match="give a learning_rate to go on"):
        model.set_params(learning_rate=None).partial_fit(BIRDS, SPECIES)


def test_partial_fit_refuses_labels_that_it_was_not_told_of():
    with pytest.raises(InputError, match="must list every label"):
        NeuronClassifier().partial_fit(X, Y)
    model = NeuronClassifier().partial_fit(X, Y, classes=[0, 1])
    with pytest.raises(InputError, match=r"y holds 2, but the classes are \[0, 1\]"):
        model.partial_fit(X, Y + 1)
    with pytest.raises(InputError, match="start a new classifier"):
        model.partial_fit(X, Y, classes=[0, 1, 2])


@pytest.mark.parametrize("rate", [None, 0.1])
@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("weight_decay", value) for value in (None, -1, "l2")),
        *(("epochs", None), ("batch_size", 0), ("shuffle_seed", 0.5)),
        *(("rule", "hinge"), ("rule", None), ("learning_rate", "auto")),
    ],
)
def test_a_bad_setting_is_named_and_leaves_no_stale_model(rate, name, value):
    model = NeuronClassifier(learning_rate=rate, epochs=1).fit(X, Y)
    with pytest.raises(InputError, match=f"^{name} must be"):
        model.set_params(**{name: value}).fit(X, Y)
    with pytest.raises(NotFittedError):
        model.predict(X)


@pytest.mark.parametrize("rate", [None, 0.01])
@pytest.mark.parametrize("rule", RULES, ids=repr)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.sample(2)
def test_it_passes_scikit_learns_checks(rule, rate):
    check_estimator(NeuronClassifier(rule, learning_rate=rate, epochs=20), on_skip=None)


def test_it_works_in_pipelines_and_searches():
    model = make_pipeline(StandardScaler(), NeuronClassifier(epochs=30))
    assert cross_val_score(model, BIRDS, SPECIES).mean() > 0.93
    grid = {"rule": [perceptron_rule, hinge_rule], "weight_decay": [0, 5]}
    search = GridSearchCV(model, {f"neuronclassifier__{k}": v for k, v in grid.items()}, cv=3)
    best = pickle.loads(pickle.dumps(search.fit(BIRDS, SPECIES))).best_estimator_
    assert best[-1].weight_decay == 0
    assert best.score(BIRDS, SPECIES) > 0.9
    assert not hasattr(best, "predict_proba")


def test_weights_that_run_away_are_never_silent():
    with pytest.warns(ConvergenceWarning, match="Lower learning_rate"):
        NeuronClassifier(delta_rule, learning_rate=1.5, epochs=20, batch_size=None).fit(X + 1, Y)
    for y in SPECIES, SPECIES == "Adelie":
        with pytest.raises(InputError, match="ran away"):
            NeuronClassifier(lambda t, s, threshold: 100 * (t - s)).fit(BIRDS, y)
