"""Claims in lesson 08 that no cell prints, and its explorer on other tables."""

import numpy as np
import pandas as pd
import pytest

from helpers import Neuron, datasets, delta_rule, explorers, perceptron_rule, tables, theory, train
from helpers.exercises import lesson08
from helpers.explorers.shared.size_rate_grid import SizeRateGrid
from tests.lessontools.explorers.driving import drive

SETTINGS = {"learning_rate": 0.001, "epochs": 20}


@pytest.fixture(scope="module")
def loans():
    return datasets.table("loans")


@pytest.fixture(scope="module")
def data(loans):
    return tables.split(loans, target="credit_risk")


def test_the_table_is_as_described(loans, data):
    assert loans.shape == (1000, 21)
    assert (loans["credit_risk"].tail(200) == "bad").all()
    assert set(loans["housing"]) == {"for free", "own", "rent"}
    assert not theory.is_separable(data.X_train, data.y_train)


@pytest.mark.parametrize(
    ("rule", "low", "high"), [(perceptron_rule, 0.61, 0.73), (delta_rule, 0.75, 0.76)]
)
@pytest.mark.sample(0)
def test_five_other_shuffles(loans, rule, low, high):
    scores = [
        tables.cross_validate(loans, "credit_risk", rule, seed=seed, **SETTINGS).score
        for seed in range(1, 6)
    ]
    assert (round(min(scores), 2), round(max(scores), 2)) == (low, high)


def test_the_perceptron_leaps_about_and_the_delta_rule_settles(data):
    perceptron, delta = (
        train(data.X_train, data.y_train, rule, shuffle_seed=0, **SETTINGS).mistakes
        for rule in (perceptron_rule, delta_rule)
    )
    assert (perceptron.min(), perceptron.max()) == (183, 412)
    assert delta[10:] == pytest.approx(170, abs=5)


def test_what_the_explorer_shows(data):
    trials = SizeRateGrid.of(data)
    scores = np.array([trials.scores(trial, 0.5) for trial in trials.results[0.002]])
    (few, few_held_out), (many, many_held_out) = scores[[0, -1]]
    assert (trials.sizes[0], few) == (10, 1)
    assert few_held_out == pytest.approx(trials.baseline, abs=0.01)
    assert few - many > many_held_out - few_held_out > 0.05
    timid, wild = (trials.results[rate][-1] for rate in (trials.rates[0], trials.rates[-1]))
    assert trials.scores(timid, 0.5) == pytest.approx([0.7, 0.7], abs=0.025)
    assert wild.diverged and not timid.diverged


def test_the_explorer_reports_a_real_run(data):
    X, good = data.X_train[:200], data.y_train[:200] == "good"
    start = Neuron(np.zeros(71), good.mean())
    run = train(X, good, delta_rule, learning_rate=0.005, epochs=20, start=start, shuffle_seed=0)
    lend, truth = run.neuron.weighted_sum(data.X_test) >= 0.7, data.y_test == "good"
    explorer = explorers.generalisation().set(training_rows=200, learning_rate=0.005, cut_off=0.7)
    training = np.mean((run.neuron.weighted_sum(X) >= 0.7) == good)
    said = f"{training:.1%} right on 200 training rows, and {np.mean(lend == truth):.1%} on 250"
    assert said in explorer.sentence
    counts = [[int(cell) for cell in row[1:]] for row in explorer.table[1:]]
    assert counts == pd.crosstab(truth, lend).to_numpy().tolist()


def made_up(rows, columns, target):
    X = np.random.default_rng(0).normal(size=(rows, columns))
    return pd.DataFrame(X).add_prefix("x").assign(**{"$y$": target(X[:, 0])})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("table", "said"),
    [
        (made_up(5, 1, lambda x: x > 0), "on 4 training rows"),
        (made_up(60, 300, lambda x: np.where(x > 0, "$a^$ " * 9, "b")), "on 45 training rows"),
        (made_up(400, 2, lambda x: np.where(x > 2, 7, 3)), "on 300 training rows"),
        (made_up(30_000, 3, lambda x: x > 0), "A sample of 10,000 of the 30,000 rows"),
        (made_up(200, 3, lambda x: 250_000 + 40_000 * x), "an error of"),
    ],
    ids=["tiny", "wide", "rare class", "long", "regression"],
)
def test_the_explorer_takes_your_own_table(table, said):
    data = tables.split(table, target="$y$")
    explorer = explorers.generalisation(data)
    assert said in explorer.sentence
    assert ("cut_off" in explorer.controls) == (data.classes is not None)
    assert drive(explorer) == set()
    explorer.close()


def test_the_explorer_and_fit_agree_on_the_baseline():
    for target in "sex", "body_mass_g":
        data = tables.split(datasets.table("penguins"), target=target)
        assert SizeRateGrid.of(data).baseline == pytest.approx(tables.fit(data).baseline)


def test_an_unsplit_table_is_refused(loans):
    with pytest.raises(ValueError, match="Split the table first"):
        explorers.generalisation(loans)


def test_answers_written_differently_pass():
    def cheapest(sums, good, candidates, penalty):
        def cost(cut):
            return sum(
                (s < cut) if g else penalty * (s >= cut) for s, g in zip(sums, good, strict=True)
            )

        return min(candidates, key=cost)

    assert lesson08.cheapest_cut_off.check(cheapest)
    assert lesson08.one_hot.check(lambda values, known: np.array(values)[:, None] == known)


def test_five_sixths_is_far_too_strict_when_one_loan_in_twenty_is_bad(data):
    run = train(data.X_train, data.y_train, delta_rule, shuffle_seed=0, **SETTINGS)
    sums, good = run.neuron.weighted_sum(data.X_test), data.y_test == "good"
    usual, strict = (
        0.05 * 5 * np.mean(sums[~good] >= cut) + 0.95 * np.mean(sums[good] < cut)
        for cut in (0.5, 5 / 6)
    )
    assert 2.75 < strict / usual < 3


def test_a_share_rounded_as_asked_is_still_diagnosed():
    assert "a column" in lesson08.screening.check([0.975, 0.98, 0.333]).message
