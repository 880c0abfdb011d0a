import gc
import os
import re

import pytest

from scripts.lab import CHROMIUM, chromium, jupyterlab
from tests.sampling import EXHAUSTIVE, left_out

# The files of each group share something costly, so one worker runs them all.
TOGETHER = {
    "JupyterLab": "tests/lessontools/explorers/",
    "problems": "tests/helpers/practice/",
    "a teacher's site": "tests/one_neuron/publish/test_(work|assignments|practice_page)",
    "Sphinx": "tests/one_neuron/publish/test_(book|site|slides|paper)",
}


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    for item in items:
        file = item.nodeid.partition("::")[0]
        group = next((name for name, files in TOGETHER.items() if re.match(files, file)), file)
        item.add_marker(pytest.mark.xdist_group(group))
    passed_over = set() if EXHAUSTIVE else set(left_out(items))
    config.hook.pytest_deselected(items=list(passed_over))
    # The slow files go first, so that no core waits for another at the end.
    slow = {item.path for item in items if item.get_closest_marker("browser")}
    kept = (item for item in items if item not in passed_over)
    items[:] = sorted(kept, key=lambda item: item.path not in slow)
    gc.freeze()  # or each collection of garbage walks through all the libraries and tests


@pytest.fixture(scope="session")
def browser():
    """Chromium, shared by all the browser tests."""
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(tmp_path_factory, browser):
    """`one-neuron start`, in that browser."""
    with jupyterlab(tmp_path_factory.mktemp("lab"), browser) as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ONE_NEURON_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped: {report.longrepr}"
    return report
