"""However slowly an explorer starts, and whatever message is lost, it comes alive or says so."""

import pytest
from playwright.sync_api import expect

from scripts.lab import command, wait_until_idle
from tests.sampling import EXHAUSTIVE

pytestmark = pytest.mark.browser

# anywidget gives up on a widget after two seconds. Its scripts now take three to load.
HOLD_UP_THE_START = """from lessontools.explorers.widget import FrameWidget
usual = globals().get("usual", FrameWidget._esm)
FrameWidget._esm = "await new Promise((done) => setTimeout(done, 3000));" + usual
"""
MEND = "FrameWidget._esm = usual"
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
# While the kernel is busy, begin to drop every message to it, or from it, and let the browser's
# long waits pass quickly. The news that it is idle gets through, as a busy one is not asked again.
LOSE = f"""async (way) => {{
  const work = {KERNEL}.requestExecute({{code: "import time; time.sleep(0.1)", silent: true}});
  await new Promise((begun) => (work.onIOPub = begun));
  const socket = {KERNEL}._ws;
  const [usual, wait] = [socket[way], setTimeout];
  socket[way] = (event) => {{
    if (way == "onmessage" && new TextDecoder().decode(event.data).includes('"idle"')) usual(event);
  }};
  window.setTimeout = (call, time, ...more) => wait(call, time % 3000 ? time : time / 10, ...more);
  window.mendTheLink = () => {{
    [socket[way], window.setTimeout, window.mendTheLink] = [usual, wait, null];
  }};
}}"""


def expect_alive(explorer):
    """A far stop's frame and a button's press both need the kernel."""
    wait_until_idle(explorer)
    explorer.get_by_role("slider", name="Learning rate").press("End")
    expect(explorer.get_by_role("status")).to_contain_text("Cycling")
    explorer.get_by_role("button", name="Rewind").click()
    expect(explorer.get_by_role("status")).to_contain_text("Step 0 is")


def test_a_held_up_start_after_a_run_set_run_all_and_waking(notebook_page):
    page, explorer = notebook_page, notebook_page.locator(".one-neuron:visible")
    page.evaluate(
        """(code) => {
          const notebook = jupyterapp.shell.currentWidget.content;
          notebook.activeCellIndex = 2;
          notebook.activeCell.model.sharedModel.setSource(code);
        }""",
        f"{HOLD_UP_THE_START}explorers.perceptron_steps().set(learning_rate=0.01)",
    )
    ways = ["notebook:run-cell", "notebook:run-all-cells", "wake"]
    for way in ways if EXHAUSTIVE else ways[::2]:
        if way == "wake":
            page.evaluate(f"{KERNEL}.restart()")
            page.get_by_role("button", name="Wake it up").click()
        else:
            command(page, way)
        expect(explorer.get_by_role("status")).to_contain_text("Converged after 51 epochs")
        expect_alive(explorer)
    page.evaluate(f"async () => void await {KERNEL}.requestExecute({{code: '{MEND}'}}).done")


@pytest.mark.parametrize("way", ["send", "onmessage"])
@pytest.mark.sample(1)
def test_lost_messages_are_asked_for_again_and_a_press_counts_once(show, way):
    explorer = show("explorers.perceptron_steps().set(step=3)")
    page, wake = explorer.page, explorer.page.get_by_role("button", name="Wake it up")
    page.evaluate(LOSE, way)
    explorer.get_by_role("button", name="Step forward").click()
    expect(explorer.get_by_text("Python does not answer")).to_be_visible()
    expect(wake).to_be_visible()
    page.evaluate("mendTheLink()")
    expect(explorer.get_by_role("status")).to_contain_text("Step 4 is")
    expect(wake).to_be_hidden()
    expect_alive(explorer)


@pytest.mark.sample(0)
def test_a_lost_snapshot_is_sent_again(show):
    explorer = show("mine = explorers.perceptron_steps()\nmine")
    page = explorer.page
    # The browser never hears of this, and so goes on asking under the old version.
    lose = "mine.link._should_send_property = lambda *_: False; mine.set(step=2)"
    page.evaluate(f"async () => void await {KERNEL}.requestExecute({{code: '{lose}'}}).done")
    explorer.get_by_role("slider", name="Learning rate").press("End")
    expect(explorer.get_by_role("status")).to_contain_text("Step 2 is")
    wait_until_idle(explorer)
