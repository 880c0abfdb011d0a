"""Explorers saved as pictures and animations."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from helpers import explorers
from lessontools.explorers import Explorer, LiveFigure, counter, saving, switch


def frames_of(path):
    with Image.open(path) as gif:
        return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]


def bar():
    figure = LiveFigure(height=1.5, width=3)
    figure.axes[0].set(xlim=(0, 100), ylim=(-1, 1))
    line = figure.line(figure.axes[0], color="red", linewidth=5, solid_capstyle="butt")

    def draw(length, dashed):
        line.set(data=([0, length], [0, 0]), linestyle="--" if dashed else "-")
        return f"It is {1 * length} long, and costs $1 or $2."

    length = counter("Length", 0, 100, 50)
    return Explorer(figure, draw, description="", length=length, dashed=switch("Dashed"))


def redness(picture):
    return int(((picture[..., 0] > 200) & (picture[..., 1] < 80)).sum())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", explorers.__all__)
@pytest.mark.sample(0)
def test_every_explorer_is_saved_and_left_as_it_was(name, tmp_path):
    explorer = getattr(explorers, name)()
    before = explorer.layout(), explorer.frame()
    key, control = next(iter(explorer.maker.inputs.items()))
    explorer.save(tmp_path / "run.gif", sweep=key, stops=[control.stops()[i] for i in (0, -1)])
    first, last = frames_of(tmp_path / "run.gif")
    assert (first[50:] != last[50:]).any()  # below the slider
    assert (explorer.layout(), explorer.frame()) == before
    explorer.close()


def test_a_picture_shows_the_present_settings_and_their_sentence(tmp_path):
    explorer, sizes = bar(), []
    for length in (20, 80):
        explorer.set(length=length).frame(length=100)
        explorer.save(tmp_path / "bar.PNG", words=False)
        sizes.append(redness(frames_of(tmp_path / "bar.PNG")[0]))
    assert sizes[1] == pytest.approx(4 * sizes[0], rel=0.03)
    assert frames_of(tmp_path / "bar.PNG")[0].shape == (300, 600, 3)
    for kind in ("svg", "pdf"):
        explorer.save(str(tmp_path / f"bar.{kind}"))
    assert "It is 80 long, and costs $1 or $2." in (tmp_path / "bar.svg").read_text("utf-8")
    assert (tmp_path / "bar.pdf").read_bytes().startswith(b"%PDF")


def test_a_sweep_goes_from_end_to_end_in_so_many_frames(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "MOST_FRAMES", 5)
    bar().save(tmp_path / "bar.gif", sweep="length")
    sizes = np.array([redness(frame) for frame in frames_of(tmp_path / "bar.gif")])
    assert sizes / sizes[-1] == pytest.approx([0, 0.25, 0.5, 0.75, 1], abs=0.02)
    bar().save(tmp_path / "bar.gif", sweep="dashed")
    assert len(frames_of(tmp_path / "bar.gif")) == 2


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [
        ("bar", {}, "must end in .svg"),
        ("bar.gif", {}, "which control moves: length, dashed"),
        ("bar.svg", {"sweep": "length"}, "Try 'bar.gif'"),
        ("bar.gif", {"sweep": "size"}, "Choose from: length, dashed"),
        ("bar.gif", {"sweep": "length", "stops": [0.5]}, "can take: 0, 1, 2"),
        ("nowhere/bar.svg", {}, "There is no folder"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(tmp_path, file, options, message):
    with pytest.raises((ValueError, FileNotFoundError), match=message):
        bar().save(tmp_path / file, **options)
    assert list(tmp_path.iterdir()) == []
