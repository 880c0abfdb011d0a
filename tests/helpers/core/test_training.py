"""`train` and `Neuron` as users call them, with good input and bad."""

import _thread
import os
import signal
import subprocess
import sys
import threading
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import tqdm

from helpers import Neuron, Rule, compiler, datasets, delta_rule, hinge_rule, perceptron_rule, train
from helpers.jobs import pacing

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

X, AND = datasets.gate("AND")
XOR = datasets.gate("XOR")[1]


def run_of(X=X, y=AND, rule=perceptron_rule, **settings):
    return train(X, y, rule, **{"learning_rate": 1, "epochs": 20} | settings)


@pytest.mark.parametrize(
    ("inputs", "targets"),
    [
        (X.tolist(), AND.tolist()),
        (X.astype(bool), AND.astype(bool)),
        (np.asfortranarray(X, dtype=np.float32), AND[:, None]),
        (pd.DataFrame(X, columns=["a", "b"]), pd.DataFrame({"t": AND})),
        (pd.DataFrame(X).astype("Int64"), pd.Series(AND, dtype="Int64")),
        (X, [-1, -1, -1, 1]),
        (X, ["no", "no", "no", "yes"]),
        (X, pd.Series(["no", "no", "no", "yes"], dtype="category")),
    ],
)
def test_any_form_of_the_data_gives_the_same_run(inputs, targets):
    run = run_of(inputs, targets)
    assert run.neuron == Neuron([2, 1], -3)
    assert run.predict(inputs).tolist() == np.ravel(targets).tolist()


def test_a_flat_list_is_one_input():
    run = run_of([0, 1, 2, 3], [0, 0, 1, 1])
    assert run.predict([0, 3]).tolist() == [0, 1]


def test_the_run_and_the_callers_data_do_not_touch_each_other():
    inputs, start = X.astype(float), Neuron([0, 0])
    run = run_of(inputs, start=start)
    assert (inputs == X).all()
    assert start == Neuron([0, 0])
    inputs[:] = 9
    assert run.mistakes.tolist() == [3, 3, 2, 1, 2, 0, 0]
    with pytest.raises(ValueError, match="read-only"):
        run.neuron.weights[0] = 5
    with pytest.raises(AttributeError):
        run.neuron.bias = 5


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": [[0, 0], [0, np.nan], [1, 0], [1, 1]]}, r"X\[1, 1\] is missing"),
        ({"X": X * np.array([1, 1e40])}, "beyond"),
        ({"X": [[0, 0], [0], [1, 0], [1, 1]]}, "same count in every row"),
        ({"X": [["a", 0]] * 4}, "numbers only"),
        ({"X": np.zeros((4, 2, 2))}, "flatten"),
        ({"X": [], "y": []}, "no rows"),
        ({"y": [0, 1]}, "4 rows but y has 2"),
        ({"y": [0, 1, np.nan, 1]}, r"y\[2\] is missing"),
        ({"y": [None, 1, 0, 1]}, r"y\[0\] is missing"),
        ({"y": ["a", "b", None, "a"]}, r"y\[2\] is missing"),
        ({"y": ["a", "b", np.nan, "a"]}, r"y\[2\] is missing"),
        ({"y": pd.Series([0, 1, None, 1], dtype="boolean")}, r"y\[2\] is missing"),
        ({"y": [0, 1, 2, 2]}, "y has 3"),
        ({"y": ["a", "b", "c", "c"], "rule": delta_rule}, "y has 3"),
        ({"y": ["a"] * 4}, "second class"),
        ({"y": X}, "one column"),
        ({"learning_rate": 0}, "positive"),
        ({"learning_rate": np.nan}, "positive"),
        ({"learning_rate": "0.1"}, "positive"),
        ({"learning_rate": 1j}, "positive"),
        ({"learning_rate": lambda epoch: 1 - epoch}, "positive"),
        ({"epochs": 2.5}, "whole number"),
        ({"weight_decay": -1}, "weight_decay must be"),
        ({"weight_decay": "0.1"}, "weight_decay must be"),
        ({"rule": Rule(perceptron_rule, targets=(1, 0))}, "lower first"),
        ({"y": [0, 1, 2, 2], "rule": hinge_rule}, "y has 3"),
        ({"batch_size": 0}, "batch_size"),
        ({"start": Neuron([0, 0, 0])}, "start has 3 weights"),
        ({"start": [0, 0]}, "must be a Neuron"),
        ({"rule": "perceptron"}, "must be a function"),
        ({"rule": lambda t, s, threshold: None}, "one number"),
        ({"rule": lambda t, s, threshold: np.nan}, "NaN"),
        ({"exact": True, "epochs": 10**6}, "small jobs"),
        ({"exact": True, "epochs": 2000, "rule": delta_rule}, "small jobs"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        run_of(**change)


@pytest.mark.parametrize("rule", [perceptron_rule, delta_rule])
@pytest.mark.parametrize("constant", [0, 1, -1, True, False])
def test_constant_gates(rule, constant):
    run = run_of(y=[constant] * 4, rule=rule, learning_rate=0.2, epochs=200)
    assert (run.outcome, run.predict(X).tolist()) == ("converged", [constant] * 4)


@pytest.mark.parametrize(("low", "high", "cut"), [(0, 1, 0.5), (-1, 1, 0), (2, 10, 6)])
def test_the_delta_rule_cuts_halfway(low, high, cut):
    y = np.where(AND, high, low)
    run = run_of(y=y, rule=delta_rule, batch_size=None, epochs=200)
    assert (run.neuron.threshold, run.outcome) == (cut, "converged")
    assert (run.predict(X) == y).all()


def test_more_than_two_amounts_is_regression():
    run = run_of([1, 2, 3], [3, 5, 7], delta_rule, learning_rate=0.1, epochs=500)
    assert run.predict([4]) == pytest.approx([9])
    assert repr(run).startswith("Converged after 500 epochs, with E")
    with pytest.raises(ValueError, match="regression"):
        _ = run.mistakes


@pytest.mark.parametrize(
    ("settings", "outcome"),
    [
        ({"X": X * 100, "learning_rate": 0.1, "epochs": 1000}, "diverged"),
        ({"X": X * 1e25, "learning_rate": 1e25, "batch_size": 1}, "diverged"),
        ({"learning_rate": 1.26}, "diverged"),
        ({"learning_rate": 1.01, "batch_size": 1}, "diverged"),
        ({"learning_rate": 0.99, "batch_size": 1}, "out of epochs"),
        ({"learning_rate": 1e-12}, "out of epochs"),
        ({"learning_rate": 1e-25, "start": Neuron([1, 1], 1)}, "out of epochs"),
        ({"X": X + 1000, "learning_rate": 4e-7, "epochs": 500}, "out of epochs"),
        ({"learning_rate": 0.4, "batch_size": 1, "epochs": 100}, "converged"),
        ({"X": X[:, [0, 1, 1]] * [1, 1, 0], "learning_rate": 0.5, "epochs": 300}, "converged"),
        ({"learning_rate": 0.5, "epochs": 150, "exact": True}, "converged"),
    ],
)
def test_outcomes_of_the_delta_rule(settings, outcome):
    run = run_of(**{"rule": delta_rule, "batch_size": None} | settings)
    assert run.outcome == outcome
    assert repr(run).startswith(outcome.capitalize())
    assert np.isfinite(run.loss.astype(float)).all()
    assert len(run.loss) == len(run.mistakes) == run.epochs + 1


def test_a_cycle_is_seen_through_rounding_but_slowness_is_not_one():
    assert run_of(X * 0.7 + 0.1, XOR, learning_rate=0.1, epochs=200).outcome == "cycling"
    far = Neuron([10, -10])
    assert run_of(learning_rate=1e-12, start=far).outcome == "out of epochs"


def test_an_own_rule_gets_the_targets_as_given_and_stops_when_clean():
    seen = []

    def sign_rule(target, weighted_sum, threshold):
        seen.append(target)
        return target - np.where(weighted_sum >= threshold, 1, -1)

    run = run_of(y=[-1, -1, -1, 1], rule=sign_rule)
    assert (run.epochs, seen[-24:]) == (6, [-1, -1, -1, 1] * 6)
    assert (run.outcome, run.predict(X).tolist()) == ("converged", [-1, -1, -1, 1])
    assert run_of(y=XOR, rule=lambda t, s, threshold: t - (s >= threshold)).outcome == "cycling"


@pytest.mark.parametrize("rate", [0.2, 50])
def test_an_own_delta_rule_is_treated_as_the_delta_rule(rate):
    own, real = (
        run_of(rule=rule, learning_rate=rate, epochs=100)
        for rule in (lambda t, s, threshold: t - s, delta_rule)
    )
    assert (own.neuron, own.outcome) == (real.neuron, real.outcome)


def test_shuffling_can_be_reproduced_by_hand():
    run, generator = run_of(y=XOR, shuffle_seed=7), np.random.default_rng(7)
    rows = [run.step(number + 1).rows[0] for number in range(12)]
    assert rows == np.concatenate([generator.permutation(4) for _ in range(3)]).tolist()


def test_exact_runs_are_in_fractions():
    run = run_of(learning_rate=0.1, exact=True)
    assert run.neuron.vector.tolist() == [Fraction(-3, 10), Fraction(1, 5), Fraction(1, 10)]
    assert run.predict([1, 1]) == 1  # a tie, which floats would miss
    assert repr(run.step(1)).endswith("(b, w) = (0, 0, 0) + (-0.1, 0, 0) = (-0.1, 0, 0)")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Neuron([[1, 2]]), "flat list"),
        (lambda: Neuron([1], bias=[1, 2]), "one number"),
        (lambda: Neuron([1], bias=np.zeros(2)), "one number"),
        (lambda: Neuron([1], threshold=np.nan), "threshold is missing"),
        (lambda: Neuron([1, 2]).predict([[1, 2, 3]]), "2 weights"),
        (lambda: run_of().step(25), "only 24 steps"),
        (lambda: run_of().neuron_after(7), "only 6 epochs"),
    ],
)
def test_other_misuse_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_long_training_shows_progress_and_can_be_interrupted(monkeypatch, capsys, request):
    # A job in the background ignores Ctrl-C, and would train for ever.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, earlier))
    bars = []

    class Bar(tqdm.tqdm):
        def __init__(self, **options):
            super().__init__(disable=False, **options)

        def display(self, *arguments, **options):
            if not bars:
                bars.append(self)
                threading.Timer(0.05, _thread.interrupt_main).start()
            return super().display(*arguments, **options)

    monkeypatch.setattr(pacing, "PATIENCE", 0.2)
    monkeypatch.setattr(tqdm, "tqdm", Bar)
    compiler.prepare()  # now, since an interrupt would leave numba half imported
    run_of(*datasets.clouds(5000, gap=0), epochs=1)
    assert not bars
    with pytest.raises(KeyboardInterrupt):
        run_of(*datasets.clouds(5000, gap=0), epochs=10**9)
    assert "/1000000000" in "".join(capsys.readouterr())
    assert bars[0].disable  # it has been closed


def python(code, first="", **environment):
    setup = "import sys; from helpers import *; from helpers import datasets\n"
    command = [sys.executable, "-c", first + setup + code]
    return subprocess.check_output(command, text=True, env=os.environ | environment).strip()


LARGE = "print(train(*datasets.digits(), delta_rule, learning_rate=1e-4, epochs=25).neuron.bias)"


def test_a_small_job_loads_no_heavy_library():
    small = "train(*datasets.gate('AND'), perceptron_rule, learning_rate=1, epochs=10**9)\n"
    heavy = "print({'numba', 'matplotlib', 'pandas', 'scipy', 'ipywidgets'} & set(sys.modules))"
    assert python(small + heavy) == "set()"


def test_training_needs_numpy_alone():
    absent = "import sys; sys.modules.update(dict.fromkeys(['numba', 'tqdm', 'scipy', 'pandas']))\n"
    code = (
        "from helpers.jobs import pacing; pacing.PATIENCE = 0\n"
        "run = train(*datasets.gate('NOR'), perceptron_rule, learning_rate=1, epochs=9000,"
        " start=Neuron([0, 0], None, 1)); print(run.summary)"
    )
    assert python(code, first=absent) == "Cycling after 9,000 epochs and 9,000 updates."


@pytest.mark.parametrize("gate", datasets.GATES)
@pytest.mark.parametrize("threshold", [0, 1])
def test_a_bias_is_prescribed_just_where_it_cures_a_cycle(gate, threshold):
    y = datasets.gate(gate)[1]
    without, with_bias = (
        run_of(y=y, start=Neuron([0, 0], bias, threshold), epochs=50) for bias in (None, 0)
    )
    cures = (without.outcome, with_bias.outcome) == ("cycling", "converged")
    assert without.summary.endswith(" With a bias unit it would converge.") == cures
    assert "bias unit" not in with_bias.summary


@pytest.mark.parametrize(
    ("y", "shown"),
    [(["no", "no", "no", "yes"], "label 'no', so t = 0"), (2 * AND - 1, "label -1, so t = 0")],
)
def test_a_step_shows_the_learners_own_label(y, shown):
    step = run_of(y=y).step(1)
    assert step.labels.tolist() == [y[0]]
    assert f"(0, 0), {shown}, s = 0" in repr(step)


@pytest.mark.sample(0)
def test_a_large_job_gives_one_result_without_numba_and_with_nowhere_to_cache():
    pytest.importorskip("numba")
    without = python(LARGE, first="import sys; sys.modules['numba'] = None\n")
    # With only IPython's locator, numba finds no place for a cache, as on a read-only disk.
    compiled = "; print('numba' in sys.modules)"
    uncached = python(LARGE + compiled, NUMBA_CACHE_LOCATOR_CLASSES="IPythonCacheLocator")
    assert uncached.split() == [without, "True"]


def test_the_curves_of_a_large_run_add_up_over_all_rows_and_epochs():
    inputs, y = datasets.clouds(4500, gap=1)
    run = train(inputs, y, delta_rule, learning_rate=1e-5, epochs=130)
    sums = run.history[:, :1] + run.history[:, 1:] @ inputs.T
    assert run.loss == pytest.approx(((y - sums) ** 2).sum(axis=1) / 2)
    assert run.mistakes.tolist() == ((sums >= 0.5) != y).sum(axis=1).tolist()
