"""The teacher's walk-through does what it says, and its made-up class suits any master."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from one_neuron.cli import main
from one_neuron.grading.assignment.master import ANSWERED, read_master
from one_neuron.grading.assignment.regions import MARKER
from scripts.walkthrough import follow
from tests.one_neuron.grading.course_kit import need_a_sandbox, read_rows

MASTERS = sorted((Path(__file__).parents[1] / "assignments").glob("*.ipynb"))


@pytest.mark.browser
@pytest.mark.sample(0)
def test_from_a_master_to_an_upload(browser, tmp_path, monkeypatch):
    need_a_sandbox()
    monkeypatch.chdir(tmp_path)
    outputs = follow(browser)
    assert sum(bool(shown) for shown, _ in outputs) == 3
    for shown, printed in outputs:
        assert shown in printed
    grades = {
        row["ID"]: row["week1 (77)"] for row in read_rows(Path("results/gradebook-filled.csv"))
    }
    assert "508" not in grades  # sent nothing
    assert float(grades["501"]) == 5  # left the written answer blank
    assert float(grades["506"]) == 3.3  # 2 from checks, 2 in writing, and 10% of 7 off


@pytest.mark.parametrize("path", MASTERS, ids=lambda path: path.stem)
def test_every_question_is_answered_in_several_ways(path, tmp_path):
    assert main(["new", "class", str(path), str(tmp_path)]) == 0
    with ZipFile(tmp_path / "submissions.zip") as download:
        notebooks = [json.loads(download.read(name)) for name in download.namelist()]
    for place, origin in enumerate(read_master(path).cells):
        answers = {notebook["cells"][place]["source"] for notebook in notebooks}
        assert not any(map(MARKER.search, answers))
        if origin.role in ANSWERED:
            assert origin.released in answers and len(answers) > 1


@pytest.mark.sample(0)
def test_the_made_up_class_gives_the_report_every_kind_of_cause(tmp_path):
    need_a_sandbox()
    master, out = str(MASTERS[2]), tmp_path / "out"
    assert main(["new", "class", master, str(tmp_path)]) == 0
    assert main(["grade", master, str(tmp_path / "submissions.zip"), "--out", str(out)]) == 0
    page = BeautifulSoup((out / "report.html").read_bytes(), "html.parser")
    questions = [topic.text for topic in page.select(".topic:has(.causes)")]
    assert len(questions) == 6 and all("stops with NameError" in text for text in questions)
    assert sum("What comes out if" in text for text in questions) >= 4
    assert sum("and should be" in text for text in questions) >= 2


def test_a_real_export_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "export.csv").write_text("real")
    assert main(["new", "class", str(MASTERS[0]), str(tmp_path)]) == 1
    assert "left alone" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["real"]
