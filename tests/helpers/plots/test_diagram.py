"""A neuron's diagram fits whatever Axes it is given."""

import io
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from helpers import Neuron, plots

DIAGRAMS = [
    (Neuron([2, 1], -3), [1, 1], None),
    (Neuron([1], None), None, None),
    (Neuron([-0.123, 12.5, 3], 0.25, -1.5), [0.5, 1, 0], ["dry", "bus strike", "heavy bag"]),
    (Neuron(np.arange(8) - 3.25, 1), range(8), ["bill length in millimetres", *"abcdefg"]),
    (Neuron([-1e-7, 1e9], 1e5, 1e-5), [-1234.5, 0.001], None),
    (Neuron([0.5, 0.5], None, 1), None, None),
]


def drawn(grid, size, layout="constrained", diagrams=DIAGRAMS):
    figure = Figure(size, dpi=100, layout=layout)
    axes = figure.subplots(*grid, squeeze=False).flat
    for ax, (neuron, x, names) in zip(axes, diagrams, strict=False):
        plots.neuron_diagram(neuron, x, ax=ax, names=names)
    FigureCanvasAgg(figure).draw()
    return figure


def shown(ax):
    return [text for text in ax.texts if text.get_visible()]


def assert_nothing_overlaps(ax):
    boxes = [(text.get_bbox_patch() or text).get_window_extent() for text in shown(ax)]
    assert len(boxes) >= 5
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(ax.bbox.contains(*box.min) and ax.bbox.contains(*box.max) for box in boxes)
    for arrow in ax.patches:
        middle = arrow.get_transform().transform(arrow.get_path().vertices[:3])
        along = np.linspace(middle[0], middle[-1], 20)[2:-2]
        assert not any(box.padded(-1).count_contains(along) for box in boxes)


@pytest.mark.parametrize(
    ("grid", "size", "layout"),
    [((2, 3), (8, 4.5), "constrained"), ((2, 3), (6.4, 4.8), None), ((1, 2), (9, 4), "tight")],
)
@pytest.mark.sample(1)
def test_nothing_overlaps_in_a_grid(grid, size, layout):
    for ax in drawn(grid, size, layout).axes:
        assert_nothing_overlaps(ax)


def test_a_narrow_diagram_is_rearranged_and_keeps_its_letters_readable():
    ax = drawn((2, 3), (8, 4.5), diagrams=DIAGRAMS[:1]).axes[0]
    assert min(text.get_fontsize() for text in shown(ax)) > 8.5


def test_it_is_laid_out_again_for_a_new_size_or_format():
    figure = drawn((1, 1), (2.5, 2))
    assert "weighted sum" not in {text.get_text() for text in shown(figure.axes[0])}
    figure.set_size_inches(5.6, 4)
    figure.savefig(io.BytesIO(), format="svg")
    figure.canvas.draw()
    assert "weighted sum" in {text.get_text() for text in shown(figure.axes[0])}
    assert_nothing_overlaps(figure.axes[0])
