"""Error contours and learning curves, on runs that went well and on runs that did not."""

import numpy as np
import pytest

from helpers import Neuron, datasets, delta_rule, perceptron_rule, plots, theory, train
from helpers.plots.line_fit import fitted_line
from lessontools.figure import Sheet

pytestmark = pytest.mark.filterwarnings("error")

GATE, AND = datasets.gate("AND")
FLOWERS, SPECIES = datasets.iris()
SCALED = datasets.standardise(FLOWERS)


def descend(X, y, rate, epochs=30, **options):
    options = {"batch_size": None} | options
    return train(X, y, delta_rule, learning_rate=rate, epochs=epochs, **options)


def new_axes():
    return Sheet(width=5.6, height=3.8).axes[0]


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def paths(ax):
    return [line.get_xydata() for line in ax.lines if line.get_gid() == "path"]


def in_view(ax, places):
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    return bool(np.all((low <= places) & (places <= high)))


AWKWARD = {
    "overflows": lambda: descend(GATE * 100, AND, 0.1, 100),
    "overflows at once": lambda: descend(FLOWERS * 1e4, SPECIES, 1, batch_size=1),
    "equal columns": lambda: descend(SCALED[:, [1, 1]], SPECIES, 0.1),
    "constant columns": lambda: descend(np.ones((4, 2)), AND, 0.1),
    "nothing to learn": lambda: descend(GATE, [0, 0, 0, 0], 0.1),
    "starts at the bottom": lambda: descend(GATE, AND, 0.1, start=Neuron([0.5, 0.5], -0.25)),
    "fits exactly": lambda: descend([-1, 0, 1], [1, 3, 5], 1, 200),
    "fractions": lambda: descend(GATE, AND, 0.5, 3, exact=True),
    "changing rate": lambda: descend(GATE, AND, lambda epoch: 1 / (1 + epoch)),
    "perceptron": lambda: train(GATE, AND, perceptron_rule, learning_rate=1, epochs=9),
}


@pytest.mark.parametrize("plot", [plots.error_contours, plots.learning_curve])
@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.sample(6)
def test_awkward_runs_draw_with_no_warning(name, plot):
    ax = plot(AWKWARD[name](), ax=new_axes())
    ax.figure.draw_without_rendering()
    assert np.isfinite([ax.get_xlim(), ax.get_ylim()]).all()
    assert ax.get_title().startswith("Diverged") == name.startswith("overflows")


@pytest.mark.parametrize(
    ("X", "bias"), [(FLOWERS, 0), (FLOWERS, None), (FLOWERS[:, 1:], 0), (SCALED * [1, 1000], 0)]
)
def test_rings_have_the_error_that_they_say(X, bias):
    targets = (SPECIES == "versicolor") * 1
    run = descend(X, targets, 1e-7, start=Neuron([0] * X.shape[1], bias))
    ax = plots.error_contours(run, ax=new_axes())

    def error(place):
        if X.shape[1] == 1:
            return np.sum((targets - X[:, 0] * place[0] - place[1]) ** 2) / 2
        misses = targets - X @ place
        return np.sum((misses - (0 if bias is None else misses.mean())) ** 2) / 2

    for ring in ax.collections[0].get_segments():
        assert [error(place) for place in ring[::20]] == pytest.approx([error(ring[0])] * 13)
    assert ax.texts
    for text in ax.texts:
        assert error(text.get_position()) == pytest.approx(float(text.get_text().replace(",", "")))
        assert in_view(ax, text.get_position())


def test_the_path_is_the_history_and_the_star_is_least_squares():
    run = descend(FLOWERS, SPECIES, 0.04)
    ax = plots.error_contours(run, ax=new_axes())
    assert np.array_equal(paths(ax)[0], run.history[:, 1:])
    assert in_view(ax, paths(ax)[0])
    (star,) = (line for line in ax.lines if line.get_gid() == "bottom")
    assert star.get_xydata()[0] == pytest.approx(theory.least_squares(FLOWERS, SPECIES).weights)


def test_each_weight_gets_its_own_scale_when_the_inputs_differ_greatly():
    ax = plots.error_contours(descend(SCALED * [1, 1000], SPECIES, 1e-6), ax=new_axes())
    assert np.ptp(ax.get_xlim()) > 100 * np.ptp(ax.get_ylim())


def test_a_diverged_path_does_not_shrink_the_bowl():
    ax = plots.error_contours(AWKWARD["overflows"](), ax=new_axes())
    assert np.ptp(ax.get_xlim()) < 0.05
    assert np.abs(paths(ax)[0]).max() < 1


def test_runs_share_one_bowl_that_holds_them_all():
    ax = new_axes()
    plots.error_contours(descend(SCALED, SPECIES, 0.5, start=Neuron([4, 4])), ax=ax, label="$far$")
    plots.error_contours(descend(SCALED, SPECIES, 0.1), ax=ax)
    plots.error_contours(descend(SCALED, SPECIES, 1.5), ax=ax)
    assert legend(ax) == ["lowest E", "start", r"\$far\$", "η = 0.1", "η = 1.5 (diverged)"]
    assert (len(ax.collections), len(ax.texts)) == (1, 2)
    assert in_view(ax, np.vstack(paths(ax)[:2]))
    with pytest.raises(ValueError, match="bowl of other data"):
        plots.error_contours(descend(GATE, AND, 0.1), ax=ax)
    assert len(ax.collections) == 1


def test_contours_need_a_plane():
    with pytest.raises(ValueError, match="has 3 inputs"):
        plots.error_contours(descend(np.eye(3), [0, 1, 1], 0.1), ax=new_axes())


def test_updates_start_at_epoch_one_and_mistakes_at_zero():
    run, ax = AWKWARD["perceptron"](), new_axes()
    plots.learning_curve(run, ax=ax)
    plots.learning_curve(run, "mistakes", ax=ax)
    assert [line.get_xydata()[0].tolist() for line in ax.lines] == [[1, 2], [0, 3]]
    assert ax.get_ylabel() == "updates in the epoch and\nrows wrong after the epoch"
    with pytest.raises(ValueError, match="one of updates, mistakes, loss"):
        plots.learning_curve(run, "accuracy", ax=ax)


def test_a_second_curve_shows_what_the_first_does():
    ax = plots.learning_curve(AWKWARD["perceptron"](), "mistakes", ax=new_axes())
    run = descend(GATE, AND, 0.5)
    plots.learning_curve(run, ax=ax)
    _, second = (line for line in ax.lines if line.get_gid() == "mistakes")
    assert np.array_equal(second.get_ydata(), run.mistakes)
    assert ax.get_title() == "2 learning curves"


@pytest.mark.parametrize("rates", [(0.5, 100), (100, 0.5)])
def test_a_diverged_curve_does_not_flatten_another(rates):
    ax = new_axes()
    for rate in rates:
        plots.learning_curve(descend(GATE, AND, rate), ax=ax, label=str(rate))
    low, high = ax.get_ylim()
    assert 0.05 < low < 0.125 and 0.5 < high < 100
    assert ax.get_ylabel() == "error E (log scale)"
    assert sorted(legend(ax)) == ["0.5", "100 (diverged)"]


def test_a_fitted_line_shows_every_row_and_rings_the_wrong_one():
    ax = fitted_line([0, 1, 2, 3, 20], [0, 0, 1, 1, 1], ax=new_axes())
    assert in_view(ax, np.array([[0, 0], [20, 1]]))
    assert ax.lines[-1].get_xydata().tolist() == [[2, 1]]
