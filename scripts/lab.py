"""Drive real JupyterLab in Chromium: for the browser tests, the benchmarks and screenshots."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from lessontools import LAB_EXTENSIONS
from scripts.ports import spare_port

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Chromium loads these for each new window's address bar, which takes a second of processor time.
QUIET += ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding"]
WAIT = 120_000  # milliseconds
READY = "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"


@dataclass
class Server:
    """A Jupyter server's process, which can be stopped and started again on the same port."""

    arguments: list[str]
    environment: dict[str, str]
    port: int
    log: Path

    def start(self) -> None:
        with self.log.open("a") as log:
            self._process = subprocess.Popen(
                self.arguments, env=self.environment, stdout=log, stderr=log
            )
        deadline = time.monotonic() + WAIT / 1000
        while self._process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        raise RuntimeError(f"JupyterLab did not start:\n{self.log.read_text()}")

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait(WAIT / 1000)


@dataclass
class Lab:
    folder: Path
    port: int
    token: str
    browser: Browser
    server: Server

    def visit(
        self, path: str = "", *, width: int = 1280, height: int = 900, **options: Any
    ) -> Page:
        """A new window on a page of the server. `options` go to Playwright's `new_page`."""
        page = self.browser.new_page(viewport={"width": width, "height": height}, **options)
        page.set_default_timeout(WAIT)
        page.goto(f"http://127.0.0.1:{self.port}/{path}?token={self.token}")
        return page

    def open(self, name: str, *, dark: bool = False, **options: Any) -> Page:
        """Open a notebook, and wait for its kernel."""
        page = self.visit(f"lab/workspaces/{secrets.token_hex(4)}/tree/{quote(name)}", **options)
        page.wait_for_function(READY)
        theme = f"JupyterLab {'Dark' if dark else 'Light'}"
        if page.evaluate("document.body.dataset.jpThemeName") != theme:
            command(page, "apputils:change-theme", theme=theme)
            page.wait_for_selector(f"body[data-jp-theme-name='{theme}']", state="attached")
            page.wait_for_selector("#jupyterlab-splash", state="detached")
        return page

    def run(self, *cells: str, heading: str = "", **options: Any) -> Page:
        """Write a notebook of these code cells, under any heading, open it and run it."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        if heading:
            notebook.cells.insert(0, nbformat.v4.new_markdown_cell(f"# {heading}"))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        name = f"{secrets.token_hex(4)}.ipynb"
        nbformat.write(notebook, self.folder / name)
        page = self.open(name, **options)
        command(page, "notebook:run-all-cells")
        return page


def command(page: Page, name: str, **arguments: Any) -> None:
    """Run one of JupyterLab's commands to its end."""
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


def slow_down(page: Page, times: float) -> None:
    """Slow the browser's processor for this page, as on an old computer."""
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setCPUThrottlingRate", {"rate": times})


def wait_until_idle(explorer: Locator) -> None:
    """Wait until an explorer has its controls, and shows the result of all that was done to it."""
    explorer.get_by_role("button", name="Full screen").wait_for()
    explorer.locator("[aria-busy=false]").wait_for()


def close(page: Page) -> None:
    """Close a window, and stop its kernel."""
    page.evaluate("async () => { await jupyterapp.serviceManager.sessions.shutdownAll() }")
    page.close()


@contextmanager
def chromium() -> Iterator[Browser]:
    """A process can hold only one of these at a time."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def jupyterlab(
    scratch: Path, browser: Browser | None = None, *, plain: str | None = None
) -> Iterator[Lab]:
    """`one-neuron start` in an empty folder, with none of the user's settings, and a browser.

    `plain` names a module to run instead, just as it comes: "jupyterlab" or "notebook".
    """
    port, folder, token = spare_port(), scratch / "mes leçons", secrets.token_hex(16)
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(scratch / name) for name in private}
    start = [sys.executable, "-c", "from one_neuron.cli import main; main()", "start", str(folder)]
    if plain:
        folder.mkdir()
        start = [sys.executable, "-m", plain, f"--ServerApp.root_dir={folder}", "--allow-root"]
        start.append(f"--LabServerApp.extra_labextensions_path={LAB_EXTENSIONS}")
    options = ["--no-browser", "--port", str(port), "--expose-app-in-browser"]
    environment |= {"JUPYTER_TOKEN": token}
    server = Server(start + options, environment, port, scratch / "server.log")
    try:
        server.start()
        with nullcontext(browser) if browser else chromium() as shown_in:
            yield Lab(folder, port, token, shown_in, server)
    finally:
        server.stop()
