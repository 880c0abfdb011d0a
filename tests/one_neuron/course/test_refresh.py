"""`refresh` stores a lesson's outputs, whatever the order in which the kernel's messages come."""

import nbformat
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
