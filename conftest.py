import os
from importlib import import_module

from hypothesis import HealthCheck, settings
from jupyter_client.connect import LocalPortCache

from scripts.ports import spare_port
from tests.sampling import EXHAUSTIVE

# Whether a progress bar appears depends on the machine, and nbval compares every output.
os.environ["TQDM_DISABLE"] = "1"
# Tests run side by side, where the threads of NumPy's linear algebra only fight for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Kernels that start at once in two workers could otherwise be given the same port.
LocalPortCache.find_available_port = lambda _, ip: spare_port()


def pytest_sessionstart():
    """In a new environment, workers that import in step would all compile the same files."""
    first = {"gw0": "pandas", "gw1": "scipy.stats", "gw2": "matplotlib.figure"}
    if library := first.get(os.environ.get("PYTEST_XDIST_WORKER")):
        import_module(library)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a browser's tests spend some of their time waiting."""
    return (os.cpu_count() or 1) + 1


settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60 if EXHAUSTIVE else 20,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
