"""Run `one-neuron mark`, for the browser tests and the benchmark."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, Popen

from one_neuron.grading.classroom.marking.page.updater import COMMAND
from scripts.ports import spare_port


@dataclass
class MarkingPage:
    process: Popen[str]
    address: str  # with the token
    port: int


@contextmanager
def marking_page(results: Path, *options: str) -> Iterator[MarkingPage]:
    command = [sys.executable, "-c", COMMAND, "mark", results, "--no-browser", *options]
    environment = os.environ | {"JUPYTER_PORT": str(spare_port())}  # in place of 8888
    with Popen(command, stdout=PIPE, env=environment, encoding="utf-8") as process:
        try:
            printed = (re.search(r"http://[\d.]+:(\d+)\S+", line) for line in process.stdout)
            address = next(filter(None, printed))
            yield MarkingPage(process, address[0], int(address[1]))
        finally:
            process.terminate()
            process.communicate()
