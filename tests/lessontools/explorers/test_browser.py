"""Real JupyterLab, started by `one-neuron start`, in Chromium."""

import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from helpers import explorers
from scripts.lab import close, command, wait_until_idle
from tests.lessontools.explorers.pointing import CUT_THE_LINK, at, slider_row

pytestmark = pytest.mark.browser


@pytest.mark.sample(0)
def test_it_opens_on_lesson_00_with_no_news(lab):
    page = lab.visit()
    expect(page.locator(".jp-Notebook h1").first).to_contain_text("00")
    assert not page.evaluate("jupyterapp.hasPlugin('@jupyterlab/apputils-extension:announcements')")
    close(page)


def test_it_leads_to_lesson_00_and_asks_for_its_token(lab):
    with urlopen(f"http://127.0.0.1:{lab.port}/") as reply:
        assert "login" in reply.url and "00_start_here" in reply.url
    with pytest.raises(HTTPError, match="403"):
        urlopen(f"http://127.0.0.1:{lab.port}/api/contents")
    runtime = next((lab.folder.parent / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json"))
    assert json.loads(runtime.read_text())["hostname"] in ("localhost", "127.0.0.1")


def run_unseen(page, code):
    page.evaluate(
        "async (code) => { await jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        ".requestExecute({ code }).done }",
        code,
    )


# Press to and fro, until the sentence changes within the key's own event. No kernel is so quick.
AT_ONCE = """(handle) => {
  const sentence = () => handle.closest(".one-neuron").querySelector("[role=status]").textContent;
  const press = (key) => handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const before = sentence();
  press("ArrowRight");
  const changed = sentence() !== before;
  press("ArrowLeft");
  return changed;
}"""


def test_sliders_typing_buttons_and_play(show):
    explorer = show("explorers.perceptron_steps()")
    page, sentence, errors = explorer.page, explorer.get_by_role("status"), []
    page.on("console", lambda line: "comm" in line.text.lower() and errors.append(line.text))
    rate, step = (explorer.get_by_role("slider", name=name) for name in ("Learning rate", "Step"))
    picture = explorer.get_by_role("img")
    expect(sentence).to_contain_text("Converged after 6 epochs")
    before, height = picture.screenshot(), explorer.bounding_box()["height"]

    rate.click()
    for key in ["ArrowRight", "ArrowLeft"] * 5 + ["ArrowLeft"] * 13:
        page.keyboard.press(key)
    expect(sentence).to_contain_text("Converged after 51 epochs and 50 updates. Step 204 ")
    assert picture.screenshot() != before
    assert explorer.bounding_box()["height"] == height

    step.press("Home")
    expect(sentence).to_contain_text("Step 0 is the start")
    page.wait_for_function(AT_ONCE, arg=step.element_handle())
    step.press("End")
    expect(sentence).to_contain_text("Step 204 ")

    box = explorer.get_by_role("textbox", name="Learning rate")
    for typed, reads, note, weights in [
        ("0.2", "0.2", "", "(0.6, 0.6)"),
        ("0.25", "0.25", "", "(0.5, 0.5)"),
        ("1/2", "0.5", "", "(0.5, 0.5)"),
        ("25%", "0.25", "", "(0.5, 0.5)"),
        ("abc", "0.25", "“abc” is not a number, so the slider stays at 0.25.", "(0.5, 0.5)"),
        ("0,33", "0.3", "The slider has no 0,33. Its nearest is 0.3.", "(0.6, 0.6)"),
    ]:
        box.click()
        page.keyboard.type(f"{typed}\n")
        expect(box).to_have_value(reads)
        expect(explorer.locator(".one-neuron-note")).to_have_text(note)
        expect(explorer.locator("td").last).to_have_text(weights)

    explorer.get_by_role("button", name="Rewind").click()
    explorer.get_by_role("button", name="Step forward").dblclick()
    expect(sentence).to_contain_text("Step 2 is")

    explorer.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.querySelector('.one-neuron-picture').offsetWidth > 800")
    assert sentence.evaluate("one => parseFloat(getComputedStyle(one).fontSize)") > 14
    explorer.get_by_role("button", name="Leave full screen").click()

    explorer.get_by_role("button", name="Play").press("Enter")
    expect(sentence).to_contain_text("Step 12 is")
    explorer.get_by_role("button", name="Play").click()
    expect(sentence).not_to_contain_text("Step 12 is")
    command(page, "notebook:run-cell")
    expect(sentence).to_contain_text("Step 24 is")
    explorer.get_by_role("button", name="Rewind").click()
    explorer.get_by_role("button", name="Play").click()
    expect(explorer.get_by_role("button", name="Pause")).to_be_visible()
    explorer.get_by_role("button", name="Rewind").click()
    expect(explorer.get_by_role("button", name="Play")).to_be_visible()
    wait_until_idle(explorer)
    expect(sentence).to_contain_text("Step 0 is")
    assert errors == []


@pytest.mark.sample(0)
def test_a_key_never_reaches_the_notebook_however_the_explorer_was_touched(show):
    explorer = show("explorers.adaline()")
    page, row = explorer.page, slider_row(explorer, "Step")
    number = row.get_by_role("textbox")
    for touch in page.mouse.click, page.touchscreen.tap:
        for part, across in (".noUi-base", 0.8), (".noUi-handle", 0.5), (".widget-label", 0.9):
            touch(*at(row.locator(part), across, 0.5))
            wait_until_idle(explorer)
            before = int(number.input_value())
            page.keyboard.press("ArrowLeft")
            page.keyboard.press("ArrowLeft")
            expect(number).to_have_value(str(before - 2))
    scroller = page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    scroller.evaluate("one => one.addEventListener('keydown', e => window.pressed = e, true)")
    row.get_by_role("slider").press(" ")
    assert page.evaluate("pressed.defaultPrevented"), "Space would scroll the notebook"
    for part in ".one-neuron-pad", ".one-neuron-sentence", ".one-neuron-panel >> nth=2":
        explorer.locator(part).click()
        for key in "ArrowLeft", "ArrowLeft", "x":
            page.keyboard.press(key)
        expect(explorer).to_be_visible()
    assert page.evaluate("jupyterapp.shell.currentWidget.model.cells.length") == 3


def test_frames_follow_another_control_and_a_mended_function(show):
    call = "explorers.perceptron_steps(update=lambda *given: rule(*given))"
    explorer = show(f"rule = lambda w, *_: w + 1\n{call}")
    sentence = explorer.get_by_role("status")
    rate = explorer.get_by_role("slider", name="Learning rate")
    rate.press("ArrowRight")
    expect(sentence).to_contain_text("first departs")
    mend = "rule = lambda w, x, t, rate, theta: w + rate * (t - (w @ x >= theta)) * x"
    run_unseen(explorer.page, mend)
    expect(sentence).to_contain_text("agrees with the perceptron rule at all 24 steps. Step 24 ")
    explorer.get_by_role("slider", name="Step").press("Home")
    rate.press("ArrowLeft")
    expect(sentence).to_contain_text("agrees with the perceptron rule at all 24 steps. Step 0 ")


def test_code_moves_the_controls_and_a_slider_that_must_wait_says_so(show):
    explorer = show("mine = explorers.perceptron_steps()\nmine")
    page, sentence = explorer.page, explorer.get_by_role("status")
    run_unseen(page, "mine.set(learning_rate=0.01, step=100)")
    expect(sentence).to_contain_text("50 updates. Step 100 ")
    expect(explorer.get_by_role("textbox", name="Step")).to_have_value("100")
    page.evaluate(CUT_THE_LINK)
    explorer.get_by_role("slider", name="Learning rate").press("End")
    expect(explorer.get_by_role("textbox", name="Learning rate")).to_have_value("2")
    expect(explorer.get_by_text("Waiting for Python")).to_be_visible()
    page.evaluate("mendTheLink()")
    expect(sentence).to_contain_text("Cycling")
    expect(explorer.get_by_text("Waiting for Python")).to_be_hidden()

    step = explorer.get_by_role("slider", name="Step")
    page.evaluate(CUT_THE_LINK)
    explorer.get_by_role("button", name="Rewind").click()
    step.press("ArrowRight")
    explorer.get_by_role("button", name="Step forward").click()
    step.press("ArrowRight")
    page.evaluate("mendTheLink()")
    wait_until_idle(explorer)
    expect(sentence).to_contain_text("Step 3 is")


def test_buttons_alone_make_an_explorer_and_a_failing_one_says_why(show):
    explorer = show("""from lessontools.explorers import Button, Explorer, LiveFigure
tosses = []
Explorer(
    LiveFigure(), lambda: f"{len(tosses)} tosses", description="",
    toss=Button("Toss", lambda _: tosses.append(1)), fail=Button("Fail", lambda _: 1 / 0),
)""")
    explorer.get_by_role("button", name="Fail").click()
    expect(explorer.get_by_text("That did not work. ZeroDivisionError")).to_be_visible()
    explorer.get_by_role("button", name="Toss").dblclick()
    expect(explorer.get_by_role("status")).to_have_text("2 tosses")


@pytest.mark.parametrize("name", explorers.__all__)
@pytest.mark.sample(1)
def test_controls_picture_and_words_fit_together_in_a_window_of_900_by_800(show, name):
    explorer = show(f"explorers.{name}()")
    room = explorer.page.locator(".jp-Notebook .jp-WindowedPanel-outer").bounding_box()
    assert explorer.bounding_box()["height"] < room["height"] - 40  # for a longer sentence
    button = explorer.get_by_role("button", name="Full screen")
    assert button.bounding_box()["y"] < explorer.get_by_role("img").bounding_box()["y"]
