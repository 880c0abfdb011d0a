"""`one-neuron new paper`."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from helpers import practice
from one_neuron.cli import main
from tests.one_neuron.publish.shapes import MODULE, write_course


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(name):
    return BeautifulSoup(Path(name).read_text("utf-8"), "html.parser")


def problems_in(name):
    return re.findall(r'practice.problem\("(\w+)", (\d+)\)', read(name).text)


def test_versions_share_their_skills_and_the_answers_are_apart(capsys):
    options = ["--on", "3-4,", "hebb_weights", "--questions", "6", "--versions", "2", "--seed", "1"]
    assert main(["new", "paper", "one", *options]) == main(["new", "paper", "two", *options]) == 0
    assert "Anyone who has the course can make the same problems" in capsys.readouterr().out
    first, second = problems_in("one/answers-A.html"), problems_in("one/answers-B.html")
    assert first == problems_in("two/answers-A.html") and not set(first) & set(second)
    names = [name for name, _ in first]
    assert names == [name for name, _ in second] and len(set(names)) == 6
    lessons = {skill.name: skill.lesson for skill in practice.skills()}
    assert sorted(set(map(lessons.get, names))) == ["03", "04", "14"]
    paper, answers = read("one/paper-A.html"), read("one/answers-A.html")
    assert [one.p.text for one in paper("section")] == [one.p.text for one in answers("section")]
    assert not paper.select(".working") and "practice.problem" not in paper.text
    assert len(answers.select(".working")) == 6


def test_a_teachers_own_skills_make_a_paper_that_loads_nothing():
    write_course(Path("mine"))
    assert main(["new", "paper", "out", "--course", "mine", "--questions", "5"]) == 0
    paper = read("out/paper-A.html")
    assert paper.h1.text == "A <course>: paper A" and len(paper("section")) == 5
    assert paper.svg and {one["src"][:15] for one in paper.select("[src]")} == {"data:image/png;"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["out", "--on", "99"], "'99' is no skill of this course"),
        (["out", "--questions", "5000"], "1 to 50 questions"),
        (["mine"], "is not empty, and was left alone"),
        (["out", "--course", "mine"], "sides is for 9, but no lesson begins so"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(options, cause, capsys):
    (write_course(Path("mine")) / "my_skills.py").write_text(MODULE.replace('"1")', '"9")'))
    assert main(["new", "paper", *options]) == 1
    assert cause in capsys.readouterr().err and not Path("out").exists()


@pytest.mark.browser
@pytest.mark.parametrize("size", ["A4", "Letter"])
@pytest.mark.sample(1)
def test_the_formula_sheet_prints_on_one_page(browser, size):
    assert main(["new", "paper", "out", "--on", "one_update", "--questions", "1"]) == 0
    with browser.new_page() as page:
        page.goto(Path("out/formula-sheet.html").resolve().as_uri())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == 1
