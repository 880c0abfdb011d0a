"""What is recorded is what the live explorers show, and is enough for what the lessons ask."""

import json
import math
import re

import matplotlib
import numpy as np
import pytest

from helpers import explorers
from lessontools.explorers import Explorer, LiveFigure, counter, menu, slider
from one_neuron.course import read_course
from one_neuron.errors import CourseworkError
from one_neuron.publish.explorers.recorded_stops import MOST_FRAMES
from one_neuron.publish.explorers.recording import Recorder
from one_neuron.publish.pages.code_cells import code_cells
from one_neuron.publish.pages.lesson_runs import run_in_full
from one_neuron.publish.sources import read_lesson

# The settings that each "Predict", and the answer to it, speak of.
ASKED_FOR = {
    "hand_tuning": {"w1": [-1, -0.5, 0.5, 1], "w2": [-1, 0.5], "threshold": [-1.5, -0.5, 0, 1]},
    "supervised": {"learning_rate": [0.002, 0.1, 0.5, 5]},
    "unsupervised": {"learning_rate": [0.001, 0.1, 1], "neurons": [4]},
    "reinforcement": {"learning_rate": [0.01, 0.2, 1], "explore": [0, 0.1, 0.2, 1]},
    "perceptron_steps": {"learning_rate": [0.01, 0.25, 1]},
    "bias_unit": {"learning_rate": [0.05, 0.1, 100], "gate": ["NAND", "XOR"], "threshold": [0]}
    | {"start_w1": [0], "start_w2": [0]},
    "separability": {"across": [0.25, 0, -1], "up": [0.25, 0, -1]},
    "adaline": {"online": [False, True], "learning_rate": [1.2]},
    "two_rules": {"gap": [2, 4.5]},
    "one_weight": {"learning_rate": [0.25, 0.35, 0.5, 0.6], "x": [2, 3]},
    "rate_sweep": {"batch_size": [1], "standardise": [True]},
    "decaying_rate": {"learning_rate": [0.1], "halving": [1], "shuffle": [True]},
    "generalisation": {"learning_rate": [0.01], "training_rows": [10], "cut_off": [0, 1]},
    "drawing_pad": {"character": ["a cross"], "shift": [-1, 1]},
    "hum_filter": {"learning_rate": [0.001, 0.01, 0.07, 0.5], "close_up": [0], "drift": [0.1]},
    "hidden_layer": {"start": ["seed 0", "seed 1", "seed 5", "all weights 0.5"]},
    "far_row": {"across": [-10, 2, 14], "up": [-5, 1, 5], "learning_rate": [0.5]},
    "degrees": {"degree": [1, 2, 8], "rows": [40, 320], "weight_decay": [0, 0.1]},
    "kernel_width": {"width": [0.15, 3], "averaged": [True]},
}


def explorers_of(lesson):
    """The explorers that its page can play, each with the lesson's own data."""
    cells = code_cells(lesson)
    while cells and not cells[-1].shows_explorer:
        cells.pop()
    return run_in_full(lesson, cells).explorers


@pytest.fixture(scope="module", params=read_course().lessons, ids=lambda path: path.stem[:2])
def of_lesson(request):
    matplotlib.use("agg")
    found = explorers_of(request.param)
    assert found
    cells, named = {cell.id: cell for cell in read_lesson(request.param).cells}, []
    for id, explorer in found.items():  # it has the lesson's data, as the stored picture has
        assert explorer.sentence in cells[id].outputs[-1].metadata["image/png"]["alt"]
        named.append((re.findall(r"explorers\.(\w+)", cells[id].source)[-1], explorer))
    yield named
    for explorer in found.values():
        explorer.close()


def kept_values(axis):
    return [axis.value(place) for place in range(len(axis.kept))]


@pytest.mark.sample(1)
def test_the_plans_keep_what_the_lessons_ask_for(of_lesson):
    assert set(ASKED_FOR) <= set(explorers.__all__)
    for name, explorer in of_lesson:
        recorder = Recorder(explorer)
        assert explorer.recorded.keys() <= explorer.controls.keys()
        assert 10 < math.prod(len(axis.kept) for axis in recorder.axes.values()) <= MOST_FRAMES
        assert "learning_rate" in recorder.axes or "learning_rate" not in explorer.controls
        for control, values in ASKED_FOR.get(name, {}).items():
            axis = recorder.axes.get(control)
            kept = kept_values(axis) if axis else [explorer.controls[control].value]
            assert set(values) <= set(kept), (name, control)
        if name == "adaline":
            for start in ("start_w1", "start_w2"):
                gaps = np.diff(recorder.axes[start].kept)
                assert len(gaps) >= 4 and len(set(gaps)) == 1


def test_an_explorer_with_no_plan_is_thinned():
    controls = {name: slider(name, range(200), 7) for name in "abc"}
    controls |= {"count": counter("Count", 1, 9, 4), "kind": menu("Kind", "uvwxyz")}
    explorer = Explorer(LiveFigure(), lambda **values: str(values), description="", **controls)
    axes = Recorder(explorer).axes
    assert MOST_FRAMES / 4 < math.prod(len(axis.kept) for axis in axes.values()) <= MOST_FRAMES
    assert all({0, 7, 199} <= set(kept_values(axes[name])) for name in "abc")
    assert {1, 4, 9} <= set(kept_values(axes["count"])) and len(axes["kind"].kept) == 6


@pytest.mark.sample(1)
def test_recorded_frames_are_those_of_the_live_explorer(of_lesson):
    """The live one is moved by its widgets, to the stops that bear the recorded labels."""
    for name, explorer in of_lesson:
        # Two stops of each control, and not the first, whose place and position would agree.
        explorer.recorded = {
            about["name"]: about["values"][-1:] if "values" in about else 3
            for about in explorer.layout()["controls"]
        } | {"point": 0}  # which puts lesson 05's other sliders where that point is
        recording = json.loads(json.dumps(Recorder(explorer).record()))
        assert recording["layout"]["background"] == explorer.layout()["background"]
        axes = [one for one in recording["controls"] if "labels" in one]
        counters = [one["name"] for one in recording["controls"] if one["kind"] == "counter"]
        pictures = set()
        for key, run in recording["runs"].items():
            for axis, place in zip(axes, map(int, key.split(",")), strict=True):
                options = getattr(explorer.controls[axis["name"]], "options", None)
                values, label = dict(options or {"off": False, "on": True}), axis["labels"][place]
                explorer.set(**{axis["name"]: values[label] if label in values else int(label)})
            for frame in run:
                explorer.set(**dict.fromkeys(counters, frame.get("count")))
                live = json.loads(json.dumps(explorer.frame()))
                assert [recording["shapes"][i] for i in frame["shapes"]] == live["shapes"], name
                assert (frame["sentence"], frame["table"]) == (explorer.sentence, explorer.table)
                pictures.add(tuple(frame["shapes"]))
        assert len(pictures) > 1, name


def test_a_frame_that_cannot_be_drawn_stops_the_recording():
    explorer = explorers.first_slider()
    explorer.frame = lambda **_: {"problem": True, "sentence": "This could not be drawn."}
    with pytest.raises(CourseworkError, match="could not be drawn"):
        Recorder(explorer).record()


def test_an_unknown_kind_of_control_is_an_error():
    dial = counter("Turn", 0, 3, 0)
    dial.kind = "dial"
    explorer = Explorer(LiveFigure(), lambda turn: "-", description="", turn=dial)
    with pytest.raises(CourseworkError, match="cannot show turn, a dial control"):
        Recorder(explorer)
