"""Each explorer's picture, as Chromium shows it, against matplotlib's own SVG of the figure."""

import io

import matplotlib
import numpy as np
import pytest
from matplotlib.lines import Line2D
from PIL import Image, ImageFilter

from helpers import explorers
from lessontools.explorers.widget import BROWSER
from tests.lessontools.explorers.driving import ends, inputs
from tests.sampling import EXHAUSTIVE

pytestmark = pytest.mark.browser

# A canvas and an image soften edges differently, so both are blurred a little. A test below shows
# that one missing marker or thin line is still beyond this.
TOLERANCE = 28  # of 255, at any pixel


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page(viewport={"width": 800, "height": 900}, device_scale_factor=2)
    page.set_content('<body style="margin: 0"></body>')
    page.add_style_tag(path=BROWSER / "viewer.css")
    script = (BROWSER / "viewer.js").read_text(encoding="utf-8") + "window.create = createViewer"
    page.add_script_tag(content=script, type="module")
    page.wait_for_function("Boolean(window.create)")
    yield page
    page.close()


def show(page, explorer, frame):
    script = """async ([layout, frame]) => {
      window.viewer?.close();
      document.body.replaceChildren();
      (window.viewer = create(document.body, layout)).show(frame);
      await Promise.all([...document.images].map((image) => image.decode()));
    }"""
    page.evaluate(script, [explorer.layout(), frame])


def largest_difference(page, explorer, frame):
    show(page, explorer, frame)
    ours = page.locator(".one-neuron-picture").screenshot()
    with matplotlib.rc_context({"path.simplify": False}):  # in SVG it would thin a noisy line
        for line in explorer.figure.figure.findobj(Line2D):
            line.recache_always()
        explorer.figure.figure.savefig(whole := io.StringIO(), format="svg")
    script = """async ([svg, width]) => {
      const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
      document.body.replaceChildren(Object.assign(new Image(width), { src }));
      await document.images[0].decode();
    }"""
    page.evaluate(script, [whole.getvalue(), explorer.figure.size[0]])
    return np.abs(blurred(ours) - blurred(page.locator("img").screenshot())).max()


def blurred(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGB").filter(ImageFilter.BoxBlur(2)), int)


@pytest.mark.parametrize("name", explorers.__all__ if EXHAUSTIVE else ["perceptron_steps"])
def test_the_picture_is_matplotlibs(page, name):
    explorer = getattr(explorers, name)()
    key, control = next(iter(inputs(explorer).items()))
    assert (
        largest_difference(page, explorer, explorer.frame(**{key: ends(control)[-1]})) < TOLERANCE
    )
    explorer.close()


@pytest.mark.sample(0)
def test_the_comparison_notices_any_missing_shape(page):
    explorer = explorers.one_weight()
    frame = explorer.frame()
    for gone in frame["shapes"][:1] + frame["shapes"][-3:]:
        without = frame | {"shapes": [one for one in frame["shapes"] if one is not gone]}
        assert largest_difference(page, explorer, without) > TOLERANCE


def test_a_narrow_window_wraps_the_panels_and_breaks_no_formula(page):
    explorer = explorers.perceptron_steps()
    page.set_viewport_size({"width": 480, "height": 900})
    show(page, explorer, explorer.frame())
    boxes = [panel.bounding_box() for panel in page.locator(".one-neuron-panel").all()]
    heights = {cell.bounding_box()["height"] for cell in page.locator("th, td").all()}
    page.set_viewport_size({"width": 800, "height": 900})
    assert boxes[1]["y"] > boxes[0]["y"]
    assert boxes[0]["height"] >= 0.8 * explorer.figure.size[1]
    assert max(heights) < 30
