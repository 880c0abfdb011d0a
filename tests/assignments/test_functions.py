"""Right functions pass, wrong ones do not, and every sentence said of a wrong one is true."""

import contextlib
import gc
import inspect
import random
import re
import warnings
from copy import deepcopy
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from helpers import theory
from helpers.exercises import assignment
from lessontools.exercises import time_limit
from tests.assignments import wrong_answers
from tests.assignments.fresh_inputs import fresh_inputs
from tests.assignments.known_slips import SLIPS
from tests.assignments.students import FUNCTIONS, Student
from tests.helpers.exercises.mutation import mutants

# Any function that predicts well enough is right for the whole job, so nothing can be compared.
EXACT = [label for label in FUNCTIONS if label != "whole_job"]
MOST_MUTANTS = 8  # of each other right answer; None tries them all
RIGHT = {
    label: import_module(f"tests.assignments.right_answers.assignment{number}").ANSWERS[name]
    for label, (number, name) in FUNCTIONS.items()
}
WRONG = [
    (label, function)
    for label in FUNCTIONS
    for name, function in vars(wrong_answers).items()
    if name.startswith(f"{label}_")
]


def named(value):
    return getattr(value, "__name__", None)


@pytest.fixture
def impatient(monkeypatch):
    """Many wrong answers never end, and many make NumPy warn."""
    monkeypatch.setattr(time_limit, "SECONDS", 0.1)
    gc.disable()  # or one collection could use up that time
    with warnings.catch_warnings(action="ignore"):
        yield
    gc.enable()


@cache
def question(label):
    """A student, the master's solution, and what the master hands to `check_function`."""
    student = Student(FUNCTIONS[label][0])
    with mock.patch.object(assignment, "check_function") as check:
        student.answer(label)
    given = inspect.signature(assignment.check_function).bind(
        *check.call_args[0], **check.call_args[1]
    )
    given.apply_defaults()
    return SimpleNamespace(student=student, points=student.points(label), **given.arguments)


def outcome(function, arguments):
    """What a plain call gives: its numbers, or a word for what went wrong."""
    copies = deepcopy(arguments)
    try:
        result = time_limit.guarded(lambda: function(*copies), function)
    except Exception as error:
        return type(error).__name__
    if result is None:
        return "nothing"
    return "changed" if repr(copies) != repr(arguments) else assignment.as_numbers(result)


def alike(one, other):
    if isinstance(one, str) or isinstance(other, str):
        return False
    if callable(other):
        return not other(one)
    other = assignment.as_numbers(other)
    return one.shape == other.shape and np.allclose(one, other, 1e-4, 6e-4, equal_nan=True)


@cache
def right_results(label):
    return [(one, outcome(question(label).function, one)) for one in fresh_inputs(label)]


def is_really_wrong(label, function):
    return not all(alike(outcome(function, one), right) for one, right in right_results(label))


def with_slip(label, old, new):
    solution, defined = question(label).student.solution(label), {}
    assert solution.count(old) == 1
    exec(solution.replace(old, new), {"np": np}, defined)
    return defined[FUNCTIONS[label][1]]


@cache
def versions(label):
    """For the words that name each slip, a function that makes it."""
    known = {words: with_slip(label, old, new) for old, new, words in SLIPS.get(label, ())}
    known.pop("dtype int", None)  # that one is proved afresh each time, by a second call
    return known | question(label).hidden.slips


def what_is_true(function, case):
    """The words that feedback must use about this case, or None if the function is right."""
    result = outcome(function, case.arguments)
    if alike(result, case.gives):
        return None
    if isinstance(result, str):
        words = {
            "TimeoutError": "still running",
            "nothing": "returns nothing",
            "changed": "changes",
        }
        return words.get(result, f"raised {result}")
    if callable(case.gives):
        return case.gives(result)
    return "a different result" if result.shape == np.squeeze(case.gives).shape else "should return"


def assert_fair_and_true(label, function):
    """Mark a wrong function, and hold each finding against plain calls of it. Gives the slips."""
    asked, hidden = question(label), question(label).hidden
    earned, feedback = asked.student.submit(label, function)
    findings = dict(re.findall(r"^(\S.*)\n((?: .*\n)*)", feedback, re.M))
    slips = [line for line in findings if line.startswith("Slip: ")]

    def first_fault(cases):
        faults = (what_is_true(function, hidden.worked_out(case)) for case in cases)
        return next(((n, fault) for n, fault in enumerate(faults, 1) if fault), None)

    failed = {name: found[1] for name, c in hidden.cases.items() if (found := first_fault(c))}
    assert earned == pytest.approx(asked.points * (1 - len(failed) / len(hidden.cases)))
    assert failed, "A wrong function earns full points."
    if len(failed) == len(hidden.cases):
        true = {"Not right: every hidden case.": [*failed.values()][:1]}
    else:
        true = {f"Not right: the hidden case with {name}.": [why] for name, why in failed.items()}
    if example := first_fault(asked.examples):
        true[f"Not right: example {example[0]}."] = [example[1], "Given"]
    else:
        assert earned > 0, "A slip that no example shows costs the whole question."
    assert findings.keys() - slips == true.keys()
    assert all(words in findings[line] for line in true for words in true[line]), feedback

    for words, version in versions(label).items():
        if any(words in line for line in slips):  # then it must do the same on other inputs too
            results = [(outcome(function, x), outcome(version, x)) for x in fresh_inputs(label)]
            same = [alike(*pair) for pair in results if not isinstance(pair[0], str)]
            assert np.mean(same) > 0.8, f"It is told of a slip that it does not make: {words}"
    return slips


@pytest.mark.parametrize(
    ("label", "function"), [(label, one) for label in RIGHT for one in RIGHT[label]], ids=named
)
@pytest.mark.sample(8)
def test_a_right_function_passes_however_it_is_written(label, function):
    student, points = question(label).student, question(label).points
    assert label not in EXACT or not is_really_wrong(label, function)
    assert student.submit(label, function) == (points, "")
    assert student.submit(label, function, visible_only=True)[1].startswith("Passed")


@pytest.mark.parametrize(
    ("label", "old", "new", "words"), [(label, *slip) for label in SLIPS for slip in SLIPS[label]]
)
@pytest.mark.sample(8)
def test_a_known_slip_is_named_and_no_other(label, old, new, words, impatient):
    function = with_slip(label, old, new)
    (slip,) = assert_fair_and_true(label, function)
    assert words in slip
    seen = question(label).student.submit(label, function, visible_only=True)[1]
    assert slip in seen or seen.startswith("Passed")


@pytest.mark.parametrize("label", EXACT)
def test_every_slip_in_a_master_is_tried_above(label):
    asked = question(label)
    assert all(any(words in cause for *_, words in SLIPS[label]) for cause in asked.slips)
    for cause, version in asked.hidden.slips.items():
        assert is_really_wrong(label, version)
        # A hidden version may call `helpers`, as a student may not.
        with mock.patch("sys.setprofile"):
            assert cause in asked.student.submit(label, version)[1]


@pytest.mark.parametrize(("label", "function"), WRONG, ids=named)
@pytest.mark.sample(6)
def test_no_cause_is_guessed_for_a_wrong_answer_of_a_new_kind(label, function, impatient):
    slips = assert_fair_and_true(label, function)
    assert ["dtype int" in slip for slip in slips] == [True] * ("into_a_copy" in function.__name__)


def mutants_of(source, names, most=None):
    found = mutants(source)
    for description, changed in random.Random(0).sample(found, min(most or len(found), len(found))):
        defined = {}
        with contextlib.suppress(SyntaxError):
            exec(changed, dict(names), defined)
            yield description, *defined.values()


@pytest.mark.parametrize("label", EXACT)
@pytest.mark.sample(1)
def test_every_wrong_mutant_is_refused_in_true_words(label, impatient):
    """All those of the solution, and some of each right answer that is written another way."""
    found = [*mutants_of(question(label).student.solution(label), {"np": np})]
    for other in RIGHT[label]:
        found += mutants_of(inspect.getsource(other), other.__globals__, most=MOST_MUTANTS)
    wrong = [(change, mutant) for change, mutant in found if is_really_wrong(label, mutant)]
    assert len(wrong) > len(found) / 2
    for change, mutant in wrong:
        print(mutant.__name__, change)  # shown if it fails
        assert_fair_and_true(label, mutant)


@pytest.mark.sample(0)
def test_every_mutant_that_predicts_badly_is_refused(impatient):
    """Badly means ten points below least squares, on penguins that no check splits this way."""
    student = question("whole_job").student
    other = Student(4, "someone else")
    other.read("colony")
    X, y, X_new, y_new = (other.names[name] for name in ("X_train", "y_train", "X_test", "y_test"))
    best = np.mean(theory.least_squares(X, y).predict(X_new) == y_new)
    bad = []
    for change, mutant in mutants_of(student.solution("whole_job"), {"np": np}, most=20):
        said = outcome(mutant, (X, y, X_new))
        if np.shape(said) != y_new.shape or np.mean(said == y_new) < best - 0.1:
            bad.append(change)
            assert student.submit("whole_job", mutant, visible_only=True)[0] == 0, change
            assert student.submit("whole_job", mutant)[0] < 6, change
    assert len(bad) > 10


@pytest.mark.parametrize("label", FUNCTIONS)
def test_a_function_that_has_only_learnt_the_examples_earns_nothing(label):
    asked = question(label)
    for example in asked.examples:
        if not callable(example.gives):
            assert asked.student.submit(label, lambda *_, same=example.gives: same)[0] == 0
