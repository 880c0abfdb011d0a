"""Real mouse, touch and keyboard input on the pictures, in Chromium, however late the kernel is."""

import random

import numpy as np
import pytest
from playwright.sync_api import expect

from scripts.lab import wait_until_idle
from tests.helpers.explorers.scribbles import scribble
from tests.lessontools.explorers.pointing import (
    CUT_THE_LINK,
    DELAY_THE_LINK,
    at,
    colour_at,
    with_finger,
    with_mouse,
)  # fmt: skip

pytestmark = pytest.mark.browser


def place(x, y):
    """A point of the separability explorer, as shares of its pad."""
    return (x + 2.4) / 4.8, (y + 2.4) / 4.8


@pytest.mark.sample(0)
def test_digits_drawn_by_mouse_and_touch_or_chosen_by_keyboard_are_read(show):
    explorer = show("explorers.drawing_pad()")
    page = explorer.page
    sentence, pad = explorer.get_by_role("status"), explorer.locator(".one-neuron-pad")
    expect(sentence).to_contain_text("reads 2,")
    explorer.get_by_role("button", name="Next character").press("Enter")
    expect(sentence).to_contain_text("reads 3,")

    sentence.dblclick()  # a selection, which a press on the picture must not drag
    pad.dblclick()
    generator, box = np.random.default_rng(0), pad.bounding_box()
    for draw, style in [
        (with_mouse, "4 open"),
        (with_mouse, "2 plain"),
        (with_finger, "7 with a bar"),
        (with_finger, "5 in two strokes"),
    ]:
        explorer.get_by_role("button", name="Clear").press("Enter")
        expect(sentence).to_contain_text("empty")
        for line in scribble(style, generator):
            points = line[::2] * [box["width"], -box["height"]] + [
                box["x"],
                box["y"] + box["height"],
            ]
            draw(page, points.tolist())
        wait_until_idle(explorer)
        expect(sentence).to_contain_text(f"reads {style[0]},")
        assert pad.bounding_box() == box, "drawing scrolled the page"

    explorer.get_by_role("button", name="Clear").press("Enter")
    expect(sentence).to_contain_text("empty")
    page.evaluate(CUT_THE_LINK)
    with_mouse(page, [at(pad, 0.5, 0.9), at(pad, 0.5, 0.1)])
    expect(explorer.get_by_text("Waiting for Python")).to_be_visible()
    expect(explorer.locator(".one-neuron-words")).to_have_css("opacity", "0.25")
    assert colour_at(pad, 0.5, 0.5) == (0x22, 0x22, 0x22)
    page.evaluate("mendTheLink()")
    expect(sentence).to_contain_text("reads 1,")
    expect(explorer.locator(".one-neuron-words")).to_have_css("opacity", "1")


def test_points_follow_the_pointer_and_the_sliders(show):
    explorer = show("explorers.separability()")
    page = explorer.page
    chosen, pad = explorer.locator("td").first, explorer.locator(".one-neuron-pad")
    across, point = (explorer.get_by_role("slider", name=name) for name in ("across", "Point"))
    across.press("ArrowRight")
    expect(chosen).to_have_text("(0.5625, 0.75): 1")
    point.press("ArrowRight")
    expect(chosen).to_have_text("(-0.5, -0.25): 0")
    expect(explorer.get_by_role("textbox", name="across")).to_have_value("-0.5")
    point.press("ArrowLeft")
    explorer.get_by_role("button", name="Relabel").click()
    expect(chosen).to_have_text("(0.5625, 0.75): 0")

    explorer.locator(".widget-label").first.dblclick()
    page.mouse.dblclick(*at(pad, *place(1.5, 1.5)))  # relabels it, and relabels it back
    page.mouse.down()
    page.mouse.move(*at(pad, *place(1, 2)), steps=3)
    expect(chosen).to_have_text("(1, 2): 1")
    page.evaluate(CUT_THE_LINK)
    page.mouse.move(*at(pad, *place(-2, 2)))
    assert colour_at(pad, *place(-2, 2)) == (0xD5, 0x5E, 0x00)
    page.mouse.up()
    page.evaluate("mendTheLink()")
    expect(chosen).to_have_text("(-2, 2): 1")

    page.evaluate(CUT_THE_LINK)
    page.mouse.move(*at(pad, *place(1.5, 0.25)))
    page.mouse.down()
    pad.dispatch_event("pointercancel", {"pointerId": 1})
    page.mouse.up()
    across.press("ArrowLeft")
    page.evaluate("mendTheLink()")
    expect(chosen).to_have_text("(1.438, 0.25): 1")

    page.evaluate(CUT_THE_LINK)  # so the browser cannot know where the next point stands
    for slider, key in (across, "ArrowLeft"), (point, "ArrowRight"), (across, "ArrowLeft"):
        slider.press(key)
    page.evaluate("mendTheLink()")
    expect(chosen).to_have_text("(-1.562, 0.75): 0")


# Events are made within the page, so that they come in a hurry however slow the machine is.
ACT = """async (root, [actions, patient]) => {
  const labelled = (label) => root.querySelector(`[aria-label^="${label}"]`);
  const fire = (part, Kind, type, more) =>
    part.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, ...more }));
  const point = (part, Kind, type, [across, up]) => {
    const { left, bottom, width, height } = part.getBoundingClientRect();
    const place = { clientX: left + across * width, clientY: bottom - up * height };
    fire(part, Kind, type, { ...place, pointerId: 1, buttons: 1 });
  };
  const ways = {
    key: (label, key) => fire(labelled(label), KeyboardEvent, "keydown", { key }),
    menu(key) {
      const menu = root.querySelector("select");
      if (!fire(menu, KeyboardEvent, "keydown", { key })) return;
      const wanted = menu.selectedIndex + (key === "ArrowDown" ? 1 : -1); // as a browser would
      menu.selectedIndex = Math.max(0, Math.min(menu.length - 1, wanted));
      fire(menu, Event, "change");
    },
    type(label, text) {
      const box = labelled(`${label}, as a number`);
      box.value = text;
      fire(box, Event, "input");
      fire(box, KeyboardEvent, "keydown", { key: "Enter" });
    },
    track(label, share) {
      const track = labelled(label).closest(".noUi-base");
      for (const type of ["mousedown", "mouseup"]) point(track, MouseEvent, type, [share, 0.5]);
    },
    press: (label) => root.querySelector(`button[title="${label}"]`).click(),
    pad: (type, place) => point(root.querySelector(".one-neuron-pad"), PointerEvent, type, place),
  };
  for (const [gap, way, ...details] of actions) {
    ways[way](...details);
    do await new Promise((done) => setTimeout(done, patient ? 1 : gap));
    while (patient && root.querySelector("[aria-busy=true]"));
  }
}"""
ARROWS = ["ArrowLeft", "ArrowRight"]


def stroke(points):
    moves = [("pad", "pointermove", point) for point in points[1:]]
    return [("pad", "pointerdown", points[0]), *moves, ("pad", "pointerup", points[-1])]


def on_the_points(chance):
    spots = [place(0.5, 0.75), place(-1.5, 0.75), place(1.5, 1.5), place(-1, -2), place(2, -1)]
    return chance.choice(
        [
            stroke(chance.sample(spots, chance.randint(1, 3))),
            [("press", chance.choice(["Add a point", "Relabel", "Remove"]))],
            [("key", "Point", chance.choice([*ARROWS, "End"]))],
            [("key", "Move across", chance.choice(ARROWS))],
            [("key", "Move up", chance.choice(ARROWS))],
            [("type", "Move up", chance.choice(["-0.5", "1"]))],
        ]
    )


def on_the_steps(chance):
    return chance.choice(
        [
            [("key", "Learning rate", chance.choice(ARROWS))],
            [("key", "Step", chance.choice(ARROWS))],
            [("key", "Step", "PageDown")],
            [("press", chance.choice(["Step back", "Step forward", "Next update"]))],
        ]
    )


def on_the_digits(chance):
    return chance.choice(
        [
            stroke([(chance.random(), chance.random()) for _ in range(2)]),
            [("key", "Shift", chance.choice(ARROWS))],
            [("menu", chance.choice(["ArrowUp", "ArrowDown"]))],
            [("press", "Next character")],
        ]
    )


ALL_THAT_SHOWS = """(root) => [
  root.querySelector(".one-neuron-words").textContent,
  ...[...root.querySelectorAll("input, select")].map(({ value }) => value),
  ...[...root.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL()),
]"""


@pytest.mark.parametrize(
    ("name", "choose", "seed"),
    [
        ("separability", on_the_points, 1),
        ("separability", on_the_points, 2),
        ("perceptron_steps", on_the_steps, 3),
        ("drawing_pad", on_the_digits, 4),
    ],
)
@pytest.mark.sample(0)
def test_hurried_actions_over_a_late_link_end_where_patient_ones_do(show, name, choose, seed):
    chance, ends = random.Random(seed), []
    actions = [(chance.choice([0, 10, 60]), *one) for _ in range(24) for one in choose(chance)]
    if name == "separability":  # at a place where the handle never is
        actions.insert(len(actions) // 2, (0, "track", "Move across", 0.01))
    for patient in True, False:
        explorer = show(f"explorers.{name}()")
        start = explorer.evaluate(ALL_THAT_SHOWS)
        if not patient:
            explorer.page.evaluate(DELAY_THE_LINK, seed)
        explorer.evaluate(ACT, [actions, patient])
        wait_until_idle(explorer)
        ends.append(explorer.evaluate(ALL_THAT_SHOWS))
    assert ends[0] == ends[1] != start
