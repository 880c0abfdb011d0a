"""Wake it up, in real JupyterLab. Whatever goes wrong, no output may go."""

import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from one_neuron.learner.merge import STAMP
from scripts.lab import close, command, wait_until_idle

pytestmark = [pytest.mark.browser, pytest.mark.sample(0)]  # test_slow_start.py also wakes one

PANEL = "jupyterapp.shell.currentWidget"
SHUT_DOWN = "async () => { await jupyterapp.serviceManager.sessions.shutdownAll() }"
CELLS = [
    "import os, time\nfrom helpers import explorers\nprint('a result')",
    "assert not os.path.exists('fail above'), 'a slip'\nprint('a second result')",
    "while os.path.exists('hold'):\n    time.sleep(0.01)\nprint('a third result')",
    "assert not os.path.exists('fail here')\nprint('its own result')\nexplorers.hand_tuning()",
    "print('a result below')",
]


def outputs(page):
    """Every cell's outputs, but for the ids of widgets."""
    cells = page.evaluate(f"{PANEL}.model.toJSON().cells")
    for cell in cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return [(cell.get("outputs"), cell.get("execution_count")) for cell in cells]


@pytest.fixture(scope="module")
def worked(lab):
    page = lab.run(*CELLS, height=1200)
    wait_until_idle(page.locator(".one-neuron"))
    expect(page.get_by_role("button", name="Wake it up")).to_be_hidden()
    page.wait_for_function(f"{PANEL}.model.cells.get(4).executionCount")
    yield page
    close(page)


@pytest.fixture
def page(worked, lab):
    before = outputs(worked)
    yield worked
    for name in "fail above", "fail here", "hold":
        (lab.folder / name).unlink(missing_ok=True)
    assert outputs(worked) == before


def press_wake(page):
    page.get_by_role("button", name="Wake it up").first.click()


def expect_awake(page):
    explorer = page.locator(".one-neuron:visible")
    wait_until_idle(explorer)
    explorer.locator("select").press("ArrowDown")
    expect(explorer.get_by_role("status")).to_contain_text("for OR")
    expect(page.get_by_role("button", name="Wake it up")).to_be_hidden()


def test_a_failing_cell_is_named_and_stops_it_only_if_it_is_its_own(page, lab):
    page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    (lab.folder / "fail above").touch()
    (lab.folder / "fail here").touch()
    press_wake(page)
    news = page.locator(".one-neuron-wake [aria-live]")
    expect(news).to_contain_text("It is still asleep, and the notebook is as it was. Its cell fail")
    expect(page.get_by_role("img", name="Left: the four rows of a gate")).to_be_visible()
    (lab.folder / "fail here").unlink()
    press_wake(page)
    expect_awake(page)
    expect(news).to_contain_text("'a slip'” failed with AssertionError: a slip")


def test_with_no_kernel_and_a_click_elsewhere(page, lab):
    page.evaluate(SHUT_DOWN)
    (lab.folder / "hold").touch()
    page.get_by_role("button", name="Wake it up").dblclick()
    expect(page.get_by_text("running cell 3 of 4")).to_be_visible()
    page.locator(".jp-Cell .cm-content").first.click()
    (lab.folder / "hold").unlink()
    expect_awake(page)


def test_a_server_that_dies_is_reported_and_a_new_one_will_do(page, lab):
    page.evaluate(SHUT_DOWN)
    (lab.folder / "hold").touch()
    press_wake(page)
    expect(page.get_by_text("running cell 3 of 4")).to_be_visible()
    lab.server.stop()
    try:
        expect(page.get_by_text("It is still asleep")).to_be_visible()
        # JupyterLab's own dialog may cover the button at any moment from now on.
        page.locator(".one-neuron-wake button").dispatch_event("click")
        expect(page.get_by_text("Jupyter does not answer")).to_be_visible()
    finally:
        lab.server.start()
    (lab.folder / "hold").unlink()
    page.locator(".one-neuron-wake button").dispatch_event("click")
    page.add_style_tag(content=".jp-Dialog { display: none !important }")
    wait_until_idle(page.locator(".one-neuron:visible"))


def test_the_next_day_after_an_update_which_leaves_a_lesson_untrusted(lab):
    lesson = lab.folder / "01_a_neuron.ipynb"
    page = lab.open(lesson.name)
    command(page, "notebook:run-all-cells")
    command(page, "docmanager:save")
    close(page)
    saved = nbformat.read(lesson, as_version=4)
    planted = {"text/html": "<b>Planted</b><script>window.planted = true</script>"}
    [cell] = [cell for cell in saved.cells if "hand_tuning(" in cell.source and "outputs" in cell]
    cell.outputs.append(nbformat.v4.new_output("display_data", planted))
    saved.metadata[STAMP].edition = "an earlier one"
    saved.cells.append(nbformat.v4.new_markdown_cell("So that the update gives a new file."))
    nbformat.write(saved, lesson)
    run = [sys.executable, "-c", "from one_neuron.cli import main; main()", "update", lab.folder]
    assert lesson.name in subprocess.check_output(run, text=True)

    page = lab.open(lesson.name)
    page.evaluate(
        f"""async () => {{
          const notebook = {PANEL}.content;
          const isExplorer = ({{ model }}) => model.sharedModel.source.includes("hand_tuning(");
          const cell = notebook.widgets.find(isExplorer);
          if (cell.model.trusted) throw new Error("It should not be trusted.");
          await notebook.scrollToCell(cell, "start");
        }}"""
    )
    before = outputs(page)
    expect(page.get_by_text("This is its starting picture. 3 of 4 rows right")).to_be_visible()
    expect(page.get_by_role("img", name="Left: the four rows of a gate")).to_be_visible()
    press_wake(page)
    expect_awake(page)
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    assert not page.evaluate("window.planted")
    [(was, now)] = [pair for pair in zip(before, outputs(page), strict=True) if pair[0] != pair[1]]
    assert "Planted" in str(was) and "Planted" not in str(now)
    close(page)
