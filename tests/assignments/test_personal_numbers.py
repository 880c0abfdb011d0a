"""Every ID has numbers of its own, which suit the questions and never change."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from helpers import Neuron, delta_rule, hinge_rule, kernels, logistic_rule, theory, train
from helpers.datasets import standardise
from tests.assignments.students import MASTERS, PERSONAL, Student, each_master
from tests.sampling import EXHAUSTIVE

IDS = ["Zoë Ng", *(f"s{20260000 + n}" for n in range(199 if EXHAUSTIVE else 19))]
FIRST_RELEASE = json.loads((Path(__file__).parent / "first_release/numbers.json").read_bytes())


@cache
def a_class(number):
    """Students who have given the master's answer to each personal question."""
    students = [Student(number, student_id) for student_id in IDS]
    for student in students:
        student.earned, student.after = {}, {}
        for label in PERSONAL[number]:
            student.earned[label] = student.answer(label)[0]
            student.after[label] = SimpleNamespace(**student.names)
    return students


def after(number, label):
    """Each student's variables, as they stand once a question is answered."""
    return [student.after[label] for student in a_class(number)]


@each_master
@pytest.mark.sample(1)
def test_every_id_can_earn_full_marks_with_answers_of_its_own(number):
    students = a_class(number)
    for label, name in PERSONAL[number].items():
        assert {student.earned[label] for student in students} == {students[0].points(label)}
        answers = Counter(str(np.asarray(student.names[name]).tolist()) for student in students)
        # A cube has few such sets of four rows. A small class is allowed as many as one of 100.
        commonest = 0.15 if label == "four_rows" else 0.025
        assert max(answers.values()) <= commonest * max(len(students), 100), label


def test_every_id_meets_what_assignment_1_promises():
    for own in after(1, "epoch"):
        assert not (np.array([*own.first_weights, own.threshold, own.rate]) * 4 % 1).any()  # exact
        assert own.epoch_by_hand[0] == own.threshold
    assert all(0.03 <= own.parcel_readings[-1] < 2 for own in after(1, "parcels"))


def test_every_id_meets_what_assignment_2_promises():
    corners = [*np.ndindex(2, 2, 2)]
    for student in a_class(2):
        for label, can_be_built in (("gate", True), ("four_rows", False)):
            (table,) = student.read(label).values()
            targets = [int(target) for target in re.findall(r"\] +(\d)", table)]
            assert theory.is_separable(corners, targets) == can_be_built
        shy, bold, *_ = student.names["start_readings"]
        assert shy > 2 * bold


def test_every_id_meets_what_assignment_3_promises():
    def errors(X, sold, rate):
        return train(X, sold, delta_rule, learning_rate=rate, epochs=50, batch_size=None).loss

    for own in after(3, "cafe"):
        best = theory.least_squares(own.X, own.sold)
        lowest = np.sum((best.weighted_sum(own.X) - own.sold) ** 2) / 2
        owners = errors(own.X, own.sold, own.cafe_readings[0] / 2)
        assert owners[1] < owners[0] / 2 and owners[-1] > 0.98 * owners[-2] > 2 * lowest
        assert errors(standardise(own.X), own.sold, 0.5)[-1] < 1.01 * lowest
    for own in after(3, "forecast"):
        shares = np.abs(1 - own.rate * np.mean(own.x**2)) ** np.arange(30)
        assert np.abs(shares - 0.01).min() > 0.0005


def test_every_id_meets_what_assignment_4_promises():
    for own in after(4, "trade_offs"):
        sums = np.array([*own.sums.values()])
        assert np.abs(50 * sums - np.rint(50 * sums)).min() > 1e-9  # none lies on a cut-off
        assert own.bird_readings[1] > 70


@pytest.mark.sample(0)
def test_the_pencil_answers_of_assignment_5_are_what_helpers_finds():
    for own in after(5, "two_rules")[: 20 if EXHAUSTIVE else 5]:
        settings = {"learning_rate": own.rate, "epochs": 1, "weight_decay": own.decay}
        start, sign = Neuron(own.vector[1:], own.vector[0]), 2 * own.label - 1
        logistic = train([own.x], [own.label], logistic_rule, start=start, **settings)
        hinge = train([own.x], [sign], hinge_rule, start=start, **settings)
        loss = logistic_rule.loss(own.label, start.weighted_sum(own.x), 0)
        found = [loss, logistic.neuron.weights[0], hinge.neuron.weights[0]]
        assert own.one_row_numbers == pytest.approx(found)
    for own in after(5, "kernel")[: 20 if EXHAUSTIVE else 5]:
        run = kernels.train_kernel(own.X, own.targets, lambda X, z: (1 + X @ z) ** 2, epochs=1)
        lengths = (1 + np.sum(own.X**2, axis=1)) ** 2
        fourth, new = run.weighted_sum([own.X[3], own.z])
        assert run.counts.sum() == 3
        assert own.kernel_trace == [fourth - own.targets[3] * lengths[3], new, lengths.max()]
    for own in after(5, "bowl")[: 20 if EXHAUSTIVE else 5]:
        limit = theory.largest_stable_rate(own.X, bias=False)
        assert own.bowl_numbers == pytest.approx([limit, *np.linalg.lstsq(own.X, own.targets)[0]])


def test_every_id_meets_what_assignment_5_promises():
    for own in after(5, "seedlings"):
        assert own.free.mistakes[-1] == 0
        for run, decay, (low, high) in ((own.free, 0, (1.1, 9)), (own.held, 0.1, (0.999, 1.001))):
            settings = {"epochs": 1500, "batch_size": None, "weight_decay": decay}
            later = train(
                own.X, own.sprouted, logistic_rule, learning_rate=1, start=run.neuron, **settings
            )
            assert low < np.hypot(*later.neuron.weights) / np.hypot(*run.neuron.weights) < high


@each_master
@pytest.mark.parametrize("typed", [*FIRST_RELEASE, "  S1234567 ", 20260042])
def test_an_id_has_the_numbers_that_it_had_in_the_first_release(number, typed):
    """If these change, a notebook that is already handed out would be marked wrongly."""
    student, shown = Student(number, typed), {}
    (pinned,) = (
        masters[str(number)]
        for name, masters in FIRST_RELEASE.items()
        if name.lower() == str(typed).strip().lower()
    )
    for label, name in PERSONAL[number].items():
        shown |= student.read(label)
        then = pinned["answers"][name]
        assert student.answer(label, f"{name} = {then}")[0] == student.points(label)
    assert shown == pinned["shown"]


@each_master
def test_with_no_id_the_cells_run_but_show_no_numbers_to_work_on(number):
    student = Student(number, "")
    for label in PERSONAL[number]:
        assert not re.search(r"\d", "".join(student.read(label).values()))
        assert student.answer(label)[0] == student.points(label)


def figure(pattern, explorer):
    return float(re.search(pattern, explorer.sentence)[1].replace(",", ""))


def rates_that_converge(explorer, most_epochs):
    for _, rate in explorer.controls["learning_rate"].options:
        sentence = explorer.set(learning_rate=rate).sentence
        if sentence.startswith("Converged") and figure(r"(\d+) epoch", explorer) <= most_epochs:
            yield rate


def updates(explorer, rate):
    return figure(r"and (\d+) update", explorer.set(learning_rate=rate))


def read_parcels(explorer):
    epochs = figure(r"(\d+) epoch", explorer.set(learning_rate=0.01))
    count = updates(explorer, 0.03)
    explorer.controls["rewind"].click()
    for _ in range(int(count)):
        explorer.controls["next_update"].click()
    return [epochs, count, figure(r"Step (\d+)", explorer), max(rates_that_converge(explorer, 60))]


def read_start(poor, blank):
    smallest = next(rates_that_converge(poor, 8))
    return [updates(poor, 0.02), updates(poor, 2), smallest, updates(blank, 0.02)]


def read_cafe(explorer):
    settings = [{}, {"batch_size": 1}, {"batch_size": 16, "standardise": True}]
    limits = [figure(r"limit of (\S+)\. ", explorer.set(**one)) for one in settings]
    return [*limits, figure(r"E = (\S+);", explorer.set(learning_rate=0.02))]


def read_birds(explorer):
    explorer.set(learning_rate=0.02)
    scores = [figure(r"and (\S+)% on", explorer.set(training_rows=n)) for n in (10, 200)]
    males_missed = int(explorer.set(cut_off=0.7).table[2][1])
    cut_offs = (value for _, value in explorer.controls["cut_off"].options)
    lowest = next(c for c in cut_offs if int(explorer.set(cut_off=c).table[1][2]) <= 3)
    return [*scores, males_missed, lowest]


@pytest.mark.parametrize(
    ("number", "label", "read"),
    [
        (1, "parcels", read_parcels),
        (2, "start", read_start),
        (3, "cafe", read_cafe),
        (4, "trade_offs", read_birds),
    ],
)
@pytest.mark.sample(1)
def test_what_the_explorer_shows_earns_full_marks(number, label, read):
    student, shown = Student(number), []
    student.names["display"] = shown.append
    for other in student.questions:  # as after Run All, when names hold other questions' data
        student.read(other)
    student.names |= dict.fromkeys(["X", "targets", "weights", "sold", "blank"])
    for cell in student.questions[label][:-2]:
        if not cell.runs:
            student.run(cell.cell.source)
    assert student.answer(label, f"{PERSONAL[number][label]} = {read(*shown)}")[0] == 4


def printed_by_the_code(student, number):
    """A function that runs the cell with which an experiment is done, with its settings changed."""
    (source,) = (c.released for c in MASTERS[number].cells if c.cell.id.endswith("-train"))

    def printed(**settings):
        changed = source
        for name, value in settings.items():
            line = rf"^({name} = |for {name} in )[^:\n]*?(:?)(  #.*)?$"
            changed, count = re.subn(line, rf"\g<1>{value}\2", changed, count=1, flags=re.M)
            assert count == 1
        student.run(changed)
        return student.printed.getvalue()

    return printed


def found(pattern, text):
    return [float(number.replace(",", "")) for number in re.findall(pattern, text)]


def print_parcels(printed):
    every = printed(rate="rates")
    last_step = found(r"(\d+)\]$", printed(rate=[0.03]))
    counts = found(r"0.01: Converged after (\d+)", every) + found(r"0.03: .* and (\d+) upd", every)
    return [*counts, *last_step, max(found(r"η = (\S+): Converged", every))]


def print_start(printed):
    poor, blank = printed(rate="rates"), printed(start="blank", rate=[0.02])
    smallest = found(r"η = (\S+): Converged after [1-8] epoch", poor)[0]
    return [*found(r"= (?:0.02|2): .* (\d+) upd", poor), smallest, *found(r"(\d+) upd", blank)]


def print_cafe(printed):
    scaled = printed(inputs="helpers.datasets.standardise(X)", batch_size=16, rate=0.02)
    all_three = printed(batch_size=16, rate=9) + printed(batch_size=1, rate=9) + scaled
    return found(r"limit is (\S+)\.", all_three) + found(r"50, E = (\S+)", scaled)


def print_birds(printed):
    scores = [found(r"held-out (\S+)%", printed(rows=n, cut_offs=[0.5]))[0] for n in (10, 200)]
    missed = found(r" males called female: (\d+)", printed(rows=200, cut_offs=[0.7]))
    alarms = found(r"called male: (\d+)", printed(rows=200, cut_offs="np.arange(51) / 50"))
    return [*scores, *missed, next(n for n, count in enumerate(alarms) if count <= 3) / 50]


@pytest.mark.parametrize(
    ("number", "label", "read"),
    [
        (1, "parcels", print_parcels),
        (2, "start", print_start),
        (3, "cafe", print_cafe),
        (4, "trade_offs", print_birds),
    ],
)
@pytest.mark.sample(1)
def test_what_the_given_code_prints_earns_full_marks(number, label, read):
    for student_id in IDS[: 50 if EXHAUSTIVE else 3]:
        student = Student(number, student_id)
        for other in student.questions:  # as after Run All
            student.read(other)
        readings = read(printed_by_the_code(student, number))
        assert student.answer(label, f"{PERSONAL[number][label]} = {readings}")[0] == 4, student_id
