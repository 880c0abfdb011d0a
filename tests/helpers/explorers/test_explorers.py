"""What holds for every explorer."""

import itertools
import json

import numpy as np
import pytest

from helpers import datasets, explorers, tables
from lessontools.explorers.shapes import shapes_of
from tests.lessontools.explorers.driving import drive, ends, inputs, seen, stroke


@pytest.mark.parametrize("name", explorers.__all__)
@pytest.mark.sample(2)
def test_every_control_works_and_a_frame_depends_on_the_values_alone(name):
    explorer = getattr(explorers, name)()
    layout, first = json.dumps(explorer.layout()), seen(explorer)
    settings = [{key: end} for key, control in inputs(explorer).items() for end in ends(control)]
    frames = [explorer.frame(**values) for values in settings]
    assert [explorer.frame(**values) for values in reversed(settings)] == frames[::-1]
    assert (json.dumps(explorer.layout()), seen(explorer)) == (layout, first)
    assert explorer.set(**settings[0]).frame() == frames[0]
    assert drive(explorer) == set(), "these controls did nothing"
    assert_labels_are_clear(explorer.figure.figure)
    explorer.close()


def assert_labels_are_clear(figure):
    figure.draw_without_rendering()
    labels = [label for ax in figure.axes for label in (ax.title, ax.xaxis.label, ax.yaxis.label)]
    labels += [text for ax in figure.axes if ax.get_legend() for text in ax.get_legend().texts]
    boxes = [(one.get_text(), one.get_window_extent()) for one in labels if one.get_text()]
    for text, box in boxes:
        assert figure.bbox.count_contains(box.corners()) == 4, f"{text} is cut off"
    for (text, box), (other, its_box) in itertools.combinations(boxes, 2):
        assert not box.overlaps(its_box), f"{text} overlaps {other}"


@pytest.mark.parametrize("name", ["perceptron_steps", "separability", "two_rules", "decaying_rate"])
@pytest.mark.sample(1)
def test_changing_the_data_afterwards_changes_no_frame(name):
    X, y = datasets.clouds(20)
    explorer, twin = getattr(explorers, name)(X, y), getattr(explorers, name)(X.copy(), y.copy())
    X *= -1
    y[:] = 1 - y
    key, control = next(iter(inputs(explorer).items()))
    assert explorer.frame(**{key: ends(control)[0]}) == twin.frame(**{key: ends(control)[0]})


@pytest.mark.parametrize(("name", "counter"), [("adaline", "step"), ("two_rules", "epoch")])
def test_a_curve_shows_a_dot_before_its_first_step(name, counter):
    explorer = getattr(explorers, name)()
    layout = explorer.layout()
    last_panel = layout["cuts"][-1] * layout["size"][0] * layout["units"]
    shapes = explorer.frame(**{counter: 0})["shapes"]
    assert any(shape.get("at", [0])[0] > last_panel for shape in shapes)


def test_a_stable_run_stays_on_the_chart_and_an_unstable_one_points_off_it():
    explorer = explorers.rate_sweep().set(batch_size=1, learning_rate=0.955)
    sweep, curve = explorer.figure.axes
    [dot] = [line for line in sweep.lines if line.get_label() == "your rate"]
    assert (dot.get_marker(), round(dot.get_ydata()[0], 2)) == ("o", 83.27)
    assert max(y for line in curve.lines for y in line.get_ydata()) < curve.get_ylim()[1]
    explorer.set(learning_rate=1.5)
    assert dot.get_marker() == "^"


def test_the_mark_on_the_rate_slider_follows_the_batch_size():
    explorer = explorers.rate_sweep()
    rates = [rate for _, rate in explorer.controls["learning_rate"].options]
    for size, limit in ((4, 1.2554), (1, 1)):
        mark = explorer.frame(batch_size=size)["adjust"]["learning_rate"]["mark"]
        marked = np.interp(mark, np.linspace(0, 1, len(rates)), rates)
        assert marked == pytest.approx(limit, rel=0.03)


def test_the_hum_filter_explains_a_rise_and_parts_that_cancel():
    explorer = explorers.hum_filter()
    assert "cancel" not in explorer.sentence
    assert "partly cancel" in explorer.set(learning_rate=0.001).sentence
    assert "rises by 0.1 dB" in explorer.set(learning_rate=0.5, bias=True).sentence


def test_your_own_split_opens_on_the_score_of_fit_and_names_its_positive_label():
    table = datasets.table("penguins").replace({"Biscoe": "Île"})
    data = tables.split(table, target="island", positive="Île")
    explorer = explorers.generalisation(data)
    assert f"and {tables.fit(data).score:.1%} on" in explorer.sentence
    assert [row[0] for row in explorer.table[1:]] == ["true not Île", "true Île"]


def test_the_hidden_layers_labels_never_overprint():
    explorer = explorers.hidden_layer()
    for start in ends(explorer.controls["start"]):
        for epoch in (0, 100, 1000):
            shapes = explorer.frame(start=start, epoch=epoch)["shapes"]
            corners = np.array([one["at"] for one in shapes if "Q" in one["path"] and "at" in one])
            gaps = np.abs(corners[:, None] - corners) / explorer.layout()["units"]
            assert ((gaps < [50, 10]).all(axis=2) == np.eye(4)).all(), (start, epoch)


def test_a_drag_of_one_stop_moves_a_point_and_a_shaky_click_relabels_it():
    start, stop = np.array([0.5 + 2.4, 0.75 + 2.4]) / 4.8, np.array([0.0625 / 4.8, 0])
    for drag, chosen in (stop, "(0.5625, 0.75): 1"), (stop / 2, "(0.5, 0.75): 0"):
        explorer = explorers.separability()
        stroke(explorer, [start, start + drag])
        assert explorer.table[1][0] == chosen


def test_a_run_that_overflows_at_once_is_drawn_leaving_the_chart():
    explorer = explorers.rate_sweep(*datasets.iris()).set(batch_size=1, learning_rate=2)
    curve = explorer.figure.axes[1]
    _, run, arrow = curve.lines
    assert run.get_xydata()[-1].tolist() == [1, curve.get_ylim()[1]]
    assert arrow.get_xydata().tolist() == [[1, curve.get_ylim()[1]]]


def test_a_row_label_is_nearest_to_its_own_marker_or_has_a_line_to_it():
    explorer = explorers.hidden_layer()
    figure, inside = explorer.figure.figure, explorer.figure.axes[1]
    [labels] = [one for one in inside.get_children() if hasattr(one, "places")]
    size = np.array([54, -11]) * explorer.layout()["units"]  # of a label, from its lower left
    for start in ends(explorer.controls["start"]):
        explorer.frame(start=start, epoch=0)
        shares = (inside.transData + figure.transFigure.inverted()).transform(labels.places)
        places = np.abs([0, 1] - shares) * explorer.figure.size * explorer.layout()["units"]
        row, has_line = 0, False
        for shape in shapes_of([labels], figure):
            if "at" not in shape:
                has_line = True
                continue
            box = np.sort([shape["at"], shape["at"] + size], axis=0)
            gaps = np.linalg.norm(places.clip(*box) - places, axis=1)
            assert has_line or gaps[row] < gaps.min() + size[0] / 12, (start, row)
            row, has_line = row + 1, False
        assert row == 4
