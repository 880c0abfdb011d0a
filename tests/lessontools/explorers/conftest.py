import pytest
from playwright.sync_api import expect

from scripts.lab import WAIT, close, command, wait_until_idle

expect.set_options(timeout=WAIT / 2)


@pytest.fixture(scope="session")
def notebook_page(lab):
    """A section of a notebook, in a small window. Tests share it, to save its start.

    Its kernel lasts until test_waking.py, which comes last and shuts all kernels down.
    """
    page = lab.run(
        "from helpers import explorers", "", heading="A heading", width=900, has_touch=True
    )
    page.set_viewport_size({"width": 900, "height": 800})
    yield page
    close(page)


@pytest.fixture
def show(notebook_page):
    """Run code in that notebook's last cell, and give its explorer. No script may fail."""
    page, errors = notebook_page, []

    def note(error):
        # On a slow machine anywidget reports this, and an explorer works all the same.
        if "Failed to initialize model" not in error.message:
            errors.append(f"{error.message}\n{error.stack}")

    def run(code):
        page.evaluate(
            """(code) => {
              const notebook = jupyterapp.shell.currentWidget.content;
              notebook.activeCellIndex = 2;
              notebook.activeCell.model.sharedModel.setSource(code);
            }""",
            code,
        )
        command(page, "notebook:run-cell")
        explorer = page.locator(".one-neuron")
        wait_until_idle(explorer)
        explorer.scroll_into_view_if_needed()
        return explorer

    page.on("pageerror", note)
    yield run
    page.evaluate("window.mendTheLink?.()")
    page.remove_listener("pageerror", note)
    assert not errors, "\n".join(errors)
