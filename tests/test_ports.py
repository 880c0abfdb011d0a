import socket
import subprocess
import sys
from pathlib import Path

from scripts import ports


def test_a_port_with_no_server_on_it_yet_is_not_given_out_again():
    mine = {ports.spare_port(), ports.spare_port()}
    ask = [sys.executable, "-c", "from scripts.ports import spare_port; print(spare_port())"]
    theirs = int(subprocess.check_output(ask, cwd=Path(__file__).parents[1]))
    assert len(mine | {theirs}) == 3


def test_a_port_that_another_program_serves_is_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(ports, "PORTS", [taken, *ports.PORTS])
        assert ports.spare_port() != taken
