"""`refresh` copes with a kernel whose messages come in any order, or that does not start."""

import subprocess
import sys

import nbformat
import pytest
import zmq
from nbclient.output_widget import OutputWidget

from one_neuron import cli

PRINT_AND_WAIT = """import ipywidgets, os, time
display(box := ipywidgets.Output())
with box:
    print(42, end="", flush=True)
while not os.path.exists("heard"):
    time.sleep(0.01)"""


def test_a_cell_that_ends_while_its_widget_is_answered_is_not_waited_for(own, monkeypatch):
    """If the cell's end goes unnoticed, this hangs until the tests' own time limit fails it."""

    def send_as_the_cell_ends(widget, message, send=OutputWidget.send):
        (own.folder / "heard").touch()
        zmq.Socket.shadow(widget.kernel_client.shell_channel.socket.underlying).poll()
        send(widget, message)

    monkeypatch.setattr(OutputWidget, "send", send_as_the_cell_ends)
    monkeypatch.setattr("one_neuron.course.refresh.SECONDS_A_CELL", None)
    own.lesson("a", "# A", PRINT_AND_WAIT)
    assert cli.main(["refresh", "mine/a.ipynb"]) == 0
    stored = nbformat.read(own.folder / "a.ipynb", 4)
    assert [output.text for output in stored.cells[1].outputs] == ["42"]


@pytest.mark.sample(0)
def test_a_kernel_that_does_not_start_gives_one_message_and_changes_nothing(
    own, monkeypatch, tmp_path
):
    profile = tmp_path / "ipython/profile_default"
    profile.mkdir(parents=True)
    (profile / "ipython_kernel_config.py").write_text("import os; os._exit(1)")
    monkeypatch.setenv("IPYTHONDIR", str(profile.parent))
    own.lesson("a", "# A", "1 + 1")
    before = (own.folder / "a.ipynb").read_bytes()
    program = [sys.executable, "-c", "from one_neuron.cli import main; exit(main())"]
    done = subprocess.run([*program, "refresh", "mine/a.ipynb"], capture_output=True, text=True)
    [message] = done.stderr.splitlines()
    assert "a.ipynb was not run, because Python did not start" in message
    assert done.returncode == 1
    assert (own.folder / "a.ipynb").read_bytes() == before
