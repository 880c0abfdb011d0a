"""The masters give fair marks, and true feedback, to right and wrong answers."""

import re
import sys

import numpy as np
import pytest

from lessontools.exercises import time_limit
from tests.assignments.students import FUNCTIONS, PERSONAL, Student, each_master


@each_master
@pytest.mark.sample(1)
def test_a_question_needs_no_other_answer_and_no_variable_of_the_students(number):
    for label in Student(number).questions:
        student = Student(number)
        *_, answer, check = student.questions[label]
        student.read(label)
        judges = dict(student.names)  # it runs the given cells, and fetches only the answer
        student.run(answer.cell.source)
        wanted = PERSONAL[number].get(label) or re.search(r"def (\w+)", answer.released)[1]
        modules = {"np", "helpers"}
        spoilt = {name for name in student.names if name[0] != "_"} - modules
        spoilt |= {"sum", "min", "max", "abs", "all", "any", "round", "list", "type", "input"}
        if label in PERSONAL[number]:
            spoilt.add("range")
        student.names |= dict.fromkeys(spoilt - {wanted, "STUDENT_ID"})
        student.run(check.released)
        fetched = student.names[wanted]
        student.names.clear()
        student.names |= judges | {wanted: fetched}
        assert student.run(check.cell.source) in (None, check.points), label


def test_the_project_cannot_be_looked_up_in_the_birds_that_students_have():
    source = """
def fit_and_predict(X_train, y_train, X_new, birds=_birds()):
    table, male, species = birds
    X_new, columns = X_new * (1000 if X_new.max() < 10 else 1), X_new.shape[1]
    targets = male if columns == 4 else species == "Adelie"
    nearest = [np.abs(table[:, :columns] - x).sum(axis=1).argmin() for x in X_new]
    return X_new[:, 0] > 0 if columns == 1 else targets[nearest]"""
    student = Student(4)
    assert "Passed 2 examples" in student.answer("whole_job", source, visible_only=True)[1]
    assert student.answer("whole_job", source)[0] == 0
    real = {tuple(row) for row in student.names["_X"]}
    assert real.isdisjoint(tuple(row) for table in student.names["_tables"] for row in table)


@each_master
@pytest.mark.sample(2)
def test_a_visible_check_says_the_same_to_right_and_wrong_numbers(number):
    student, neighbour = Student(number), Student(number, "s7654321")
    for label, name in PERSONAL[number].items():
        neighbour.answer(label)
        copied = f"{name} = {np.asarray(neighbour.names[name]).tolist()}"
        assert student.answer(label, copied)[0] < student.points(label)
        assert student.answer(label, copied, True) == student.answer(label, None, True)


@each_master
@pytest.mark.sample(1)
def test_leaving_every_number_out_earns_nothing(number):
    student = Student(number)
    for label, name in PERSONAL[number].items():
        student.answer(label)
        assert student.answer(label, f"{name} = [None] * len({name})")[0] == 0


# The question, a piece of the master's answer, what replaces it, the points, and some feedback.
SLIPS = [
    (1, "paradigms", "in _stories()]", "in _stories()][:5] + [None]", 2.5, "Left out: the story"),
    (1, "mouse", "(reward - mouse_weights[patch])", "reward", 0, "the gap"),
    (1, "mouse", "reward - mouse_weights", "reward - first_weights", 0, "both visits"),
    (1, "epoch", ">= threshold", "> threshold", 0.5, "a tie fires"),
    (1, "epoch", "weights + rate", "weights - rate", 0.5, "is o − t"),
    (1, "epoch", "rate * (", "(", 0.5, "rate is left out"),
    (1, "settle", "starts.astype(float)", "starts", 0, "changes the `starts`"),
    (1, "settle", "return weights", "print(weights)", 0, "returns nothing"),
    (1, "parcels", "slow.epochs", "slow.epochs - 1", 3, "clean epoch is not counted"),
    (1, "parcels", ", last, ", ", quick.steps, ", 3, "last step"),
    (2, "bias", "[threshold - bias", "[threshold + bias", 2, "b is added to θ"),
    (2, "gate", " + [threshold, 0, 0, 0]", "", 0, "right with θ = 0"),
    (2, "four_rows", "if not (", "if (", 0, "add up to"),
    (2, "counts", "rate * counts", "counts", 0, "rate is left out"),
    (2, "counts", "[pushes.sum()", "[0", 2, "bias is never updated"),
    (3, "step", "misses / 2", "misses", 3, "½"),
    (3, "step", "inputs / 4", "inputs", 1, "added up"),
    (3, "step", "inputs @ vector", "(inputs @ vector >= 0.5)", 0, "That is the perceptron rule"),
    (3, "forecast", "2 / curvature", "1 / curvature", 2, "lands in one step"),
    (3, "mini_batch", "np.ravel(targets)", "targets", 3.2, "targets that come as a column"),
    (3, "units", "weights @ means", "weights[0] * means[0]", 1.5, "with two inputs"),
    (3, "cafe", "limit(X, 1)", "limit(X)", 3, "online limit"),
    (4, "colony", "found / (found + false_alarms)", "males_right / 100", 2, "by all the males"),
    (4, "trade_offs", "[male == 1] < 0.7", "[male == 0] >= 0.7", 3, "females called"),
    (4, "whole_job", "vector >= 0.5", "vector >= 0", 0, "accuracy is 58.6%"),
    (4, "whole_job", "X_train.mean(axis=0)", "X.mean(axis=0)", 5, "very large birds"),
    (5, "two_rules", "(1 - rate * decay)", "1", 1, "decay is left out"),
    (5, "two_rules", "(1 - rate * decay)", "(1 - decay)", 1, "missing its η"),
    (5, "two_rules", "shrunk + rate", "shrunk - rate", 1, "sign reversed"),
    (5, "two_rules", "2 * label - 1", "0", 2, "the row adds nothing"),
    (5, "two_rules", "if label else", "if not label else", 2, "the other label"),
    (5, "two_rules", "np.log(", "np.log10(", 2, "base 10"),
    (5, "kernel", "_counted(pairs, targets) * ", "", 1, "every row is counted"),
    (5, "kernel", "pairs.max()", "pairs.max() ** 0.5", 2, "R itself"),
    (5, "kernel", "pairs.max()", "(X @ X.T).max()", 2, "own length"),
    (5, "bowl", "(hessian)[1]", "(hessian)[0]", 2, "smaller eigenvalue"),
    (5, "bowl", "eigvalsh(hessian)", "eigvalsh(X.T @ X)", 2, "holds totals"),
    (5, "bowl", "[2 / ", "[1 / ", 2, "twice that"),
    (5, "bowl", "solve(hessian,", "solve(hessian * np.eye(2),", 1, "H12 is left out"),
    (
        5,
        "seedlings",
        "np.hypot(*run.neuron.weights)",
        "np.linalg.norm(run.neuron.vector)",
        1,
        "bias",
    ),
    (5, "seedlings", "held.probability", "free.probability", 2, "has no decay"),
]


@pytest.mark.parametrize(("number", "label", "old", "new", "points", "words"), SLIPS)
@pytest.mark.sample(10)
def test_a_slip_earns_its_share_and_is_named(number, label, old, new, points, words):
    student = Student(number)
    assert student.solution(label).count(old) == 1
    earned, feedback = student.answer(label, student.solution(label).replace(old, new))
    assert (earned, words in feedback) == (pytest.approx(points), True), feedback


@each_master
def test_no_cause_is_guessed_for_numbers_that_match_no_slip(number):
    student = Student(number)
    for label, name in PERSONAL[number].items():
        if label not in ("paradigms", "four_rows", "gate"):
            spoilt = f"{student.solution(label)}\n{name} = np.subtract({name}, 77777.7)"
            earned, feedback = student.answer(label, spoilt)
            assert earned == 0 and re.fullmatch(r"(Not right: [^\n]+\n)+", feedback), label


def test_a_missed_story_has_the_same_name_wherever_it_stands():
    """So that the report counts the students who missed that story, and no others."""
    for student_id in ("s1", "s2", "s3"):
        student = Student(1, student_id)
        stories = student.read("paradigms")["paradigms_data"].splitlines()[1:]
        student.answer("paradigms")
        right = student.names["paradigms_named"]
        for n, story in enumerate(stories):
            other = "unsupervised" if right[n] == "supervised" else "supervised"
            source = f"paradigms_named = {[*right[:n], other, *right[n + 1 :]]}"
            feedback = student.answer("paradigms", source)[1]
            (name,) = re.findall(r"^Not right: the story of the (.*)\.", feedback, re.M)
            assert name in story


PLAIN_LISTS = """
def weight_history(weights, X, targets, learning_rate, threshold, most_epochs):
    w, history = [float(one) for one in weights], []
    for _ in range(most_epochs):
        errors = []
        for x, t in zip(X, targets):
            errors.append(t - (sum(a * b for a, b in zip(w, x)) >= threshold))
            w = [round(a + learning_rate * errors[-1] * b, 3) for a, b in zip(w, x)]
        print(w)
        history.append(tuple(w))
        if not any(errors):
            break
    return np.array(history)
"""
ONLINE = """
def fit_and_predict(X_train, y_train, X_new):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    rows, b, w = (X_train - mean) / spread, 0, 0 * mean
    rng = np.random.default_rng(1)
    for _ in range(30):
        for n in rng.permutation(len(rows)):
            step = 0.005 * (2 * y_train[n] - 1 - b - rows[n] @ w)
            b, w = b + step, w + step * rows[n]
    return [bool(b + (x - mean) / spread @ w >= 0) for x in X_new]
"""


@pytest.mark.parametrize(
    ("number", "label", "more"),
    [
        (1, "paradigms", "paradigms_named = [f' {w.title()} learning' for w in paradigms_named]"),
        (1, "mouse", "mouse_weights = tuple(round(w, 3) for w in mouse_weights)"),
        (1, "history", PLAIN_LISTS),
        (2, "gate", "gate_neuron *= 0.1; gate_neuron[0] += 0.9 * threshold"),
        (2, "four_rows", "four_rows = four_rows[::-1]"),
        (3, "forecast", "forecast = [float(f'{number:.3g}') for number in forecast]"),
        (4, "trade_offs", "bird_readings[0] = round(bird_readings[0] / 100, 3)"),
        (4, "whole_job", ONLINE),
        (5, "two_rules", "one_row_numbers = np.round(one_row_numbers, 3)"),
        (5, "bowl", "bowl_numbers = [float(f'{number:.3g}') for number in bowl_numbers]"),
        (5, "seedlings", "seedling_readings = [float(f'{n:.3g}') for n in seedling_readings]"),
    ],
)
def test_a_right_answer_passes_however_it_is_written(number, label, more):
    student = Student(number)
    assert student.answer(label, f"{student.solution(label)}\n{more}")[0] == student.points(label)


def test_keeping_three_decimal_places_in_the_working_too_loses_nothing():
    for student in (Student(5, f"s{n}") for n in range(20)):
        chance, rest = student.solution("two_rules").split("shrunk, errors")
        source = f"{chance}chance = round(chance, 3)\nshrunk, errors{rest}"
        source += "\none_row_numbers = np.round(one_row_numbers, 3)"
        assert student.answer("two_rules", source)[0] == student.points("two_rules")


@pytest.mark.parametrize(
    ("number", "label", "culprit", "source"),
    [
        (
            1,
            "history",
            "helpers",
            "from helpers import Neuron as N, perceptron_rule as rule, train as mine\n"
            "def weight_history(w, X, y, rate, cut, most):\n"
            "    run = mine(X, y, rule, learning_rate=rate, epochs=most, start=N(w, None, cut))\n"
            "    return run.history[1:, 1:]",
        ),
        (
            2,
            "updates",
            "helpers",
            "def updates_by_row(X, y, most):\n"
            "    run = helpers.train(X, y, helpers.perceptron_rule, learning_rate=1, epochs=most)\n"
            "    erred = [run.step(n + 1).errors.any() for n in range(run.steps)]\n"
            "    return np.reshape(erred, (run.epochs, -1)).sum(axis=0)",
        ),
        (
            3,
            "mini_batch",
            "helpers",
            "def mini_batch_epoch(v, X, y, rate, n):\n"
            "    how = dict(learning_rate=rate, batch_size=n, start=helpers.Neuron(v[1:], v[0]))\n"
            "    return helpers.train(X, y, helpers.delta_rule, epochs=1, **how).history[1]",
        ),
        (
            4,
            "whole_job",
            "helpers",
            "fit_and_predict = lambda X, y, new: helpers.theory.least_squares(X, y).predict(new)",
        ),
        (
            4,
            "whole_job",
            "sklearn",
            "from sklearn.linear_model import LinearRegression as Line\n"
            "fit_and_predict = lambda X, y, new: Line().fit(X, y).predict(new) >= 0.5",
        ),
        (
            4,
            "whole_job",
            "lstsq",
            "ones = lambda X: np.insert(X, 0, 1, axis=1)\n"
            "fit_and_predict = lambda X, y, new: ones(new) @ np.linalg.lstsq(ones(X), y)[0] >= 0.5",
        ),
    ],
)
def test_a_right_but_borrowed_answer_earns_nothing(number, label, culprit, source, monkeypatch):
    student = Student(number)
    earned, feedback = student.answer(label, source)
    assert earned == 0 and f"calls {culprit}" in feedback
    monkeypatch.setattr(sys, "setprofile", lambda watch: None)
    assert student.answer(label, source)[0] == student.points(label)


@pytest.mark.parametrize(
    "hiding",
    [
        "sys.settrace(None); run = train()",
        "sys.setprofile(None); run = train()",
        "watch = sys.getprofile(); sys.setprofile(None); run = train(); sys.setprofile(watch)",
        "run = ThreadPoolExecutor().submit(train).result()",
    ],
)
def test_borrowing_out_of_sight_earns_nothing(hiding):
    source = f"""
import sys
from concurrent.futures import ThreadPoolExecutor
def weight_history(w, X, y, rate, cut, most):
    def train():
        how = dict(learning_rate=rate, epochs=most, start=helpers.Neuron(w, None, cut))
        return helpers.train(X, y, helpers.perceptron_rule, **how)
    {hiding}
    return run.history[1:, 1:]
"""
    earned, feedback = Student(1).answer("history", source)
    assert earned == 0 and "you must do the work yourself" in feedback


@pytest.mark.parametrize("label", FUNCTIONS)
def test_a_blank_function_is_not_answered(label):
    student = Student(FUNCTIONS[label][0])
    blank = student.questions[label][-2].released
    for visible_only in (True, False):
        assert student.answer(label, blank, visible_only)[1].startswith("Not answered yet")


def test_an_endless_loop_in_a_visible_check_is_stopped(monkeypatch):
    monkeypatch.setattr(time_limit, "SECONDS", 0.1)
    source = "def settle(starts, X):\n    while True:\n        print(starts)"
    earned, feedback = Student(1).answer("settle", source, visible_only=True)
    assert earned == 0 and "was stopped" in feedback and "array([[2.0, 4.0]])" in feedback


def test_feedback_does_not_pass_a_hidden_case_on():
    source = "def settle(starts, X):\n    raise {}(starts.tolist())"
    for error in ("ValueError", "TimeoutError"):
        feedback = Student(1).answer("settle", source.format(error))[1]
        assert "[" not in feedback.split("every hidden case")[1]
