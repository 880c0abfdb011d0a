import io
from contextlib import redirect_stderr

import pytest

from scripts.web import served
from tests.one_neuron.publish import homework, rain, shapes

SETTINGS = """title = "Rain"
lessons = ["wet", "dry", "1_area", "2_lines"]
files = ["factor.txt", "map.png"]
handouts = ["handout"]
"""


@pytest.fixture(scope="session")
def root(tmp_path_factory):
    """A teacher's `course`, with lessons, skills and handouts, and its site in `one`."""
    root = tmp_path_factory.mktemp("host")
    course = shapes.write_course(rain.write_course(root / "course"))
    homework.write_handouts(course)
    (course / "course.toml").write_text(SETTINGS)
    (course / "marks.py").write_text("# Not for students, and imported by no lesson")
    with redirect_stderr(warnings := io.StringIO()):
        rain.publish(course, root / "one")
    (root / "warnings.txt").write_text(warnings.getvalue(), "utf-8")
    return root


@pytest.fixture(scope="session")
def host(root):
    with served(root) as address:
        yield address
