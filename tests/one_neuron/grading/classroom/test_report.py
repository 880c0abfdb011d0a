"""Every count in the report is true of the class."""

import random
from pathlib import Path, PurePosixPath

import numpy as np
import pytest
from bs4 import BeautifulSoup

from one_neuron.grading.assignment.master import read_master
from one_neuron.grading.assignment.scoring import Problem, Score
from one_neuron.grading.classroom import report, same_answers
from one_neuron.grading.classroom.results import Reasoned, Result, Written
from one_neuron.submissions.students import Student, Submission
from one_neuron.submissions.uploads import Upload
from tests.assignments.students import MASTERS, PERSONAL
from tests.assignments.students import Student as Solver
from tests.one_neuron.grading.course_kit import (
    Course,
    answer,
    cell,
    check,
    grades,
    hidden,
    homework_cells,
    save,
    save_master,
    solution,
    worked,
    written,
)


def student(name, *problems, why=None, **more):
    """Full marks, or all but those for `double` if it had problems."""
    submission = Submission(Student(name, name), Upload(PurePosixPath(name), 0, (), open))
    points = {"double_check": 0 if problems else 2, "square_check": 4}
    score = Score(points=points, problems={"double_check": list(problems)} if problems else {})
    return Result(
        submission, score=score, written={"why": why or Written("?", name, False, 4)}, **more
    )


RUBRIC = "- 3 points: the signs\n- 1 point: zero\n- -1 point: too long"
ESSAY = (
    "A square is never negative, as a plus times a plus is a plus, and so is a minus times a "
    "minus. That leaves only zero, whose square is zero, which is not negative either."
)


@pytest.fixture
def show(tmp_path):
    def page(results):
        cells = [*homework_cells()[:-1], written("why", 4, RUBRIC)]
        master = read_master(save_master(tmp_path / "hw.ipynb", cells))
        html = report.render(master, results, Path("my results"))
        assert "one-neuron mark &#34;my results&#34;" in html
        return BeautifulSoup(
            html.replace("<td", "</td><td"), "html.parser"
        )  # it infers no end tags

    return page


def texts(page, selector):
    return [" ".join(found.get_text().split()) for found in page.select(selector)]


def test_slips_come_first_and_only_the_same_mistake_is_counted_together(show):
    def wrong(*lines):
        return Problem("Partly.", "\n".join(lines), findings=lines)

    sign = "what comes out if the sign is wrong."
    problems = [
        *[[wrong("Not right: w1.", "Not right: w2.")]] * 5,
        [wrong("Not right: w1.", f"Slip: your answer is {sign}")],
        [Problem("An added cell stopped."), wrong(f"Slip: your results are {sign}")],
        [wrong("Slip: it fails with whole numbers.")],
        [Problem("Failed.", "Row 0 is wrong.")],
        [Problem("Not answered.", unanswered=True)],
    ]
    page = show([student(f"s{n}", *own) for n, own in enumerate(problems)])
    assert texts(page, "#double_check li") == [
        *("2 What comes out if the sign is wrong. s5, s6", "1 It fails with whole numbers. s7"),
        *("5 Not right: w1; w2. s0, s1, s2, s3, s4", "1 Failed. Row 0 is wrong. s8"),
    ]
    assert (
        texts(page, ".topic header > span")[0]
        == "Mean 0% · full marks for 0 of 10 · 1 not answered"
    )


def test_crashes_are_grouped_by_their_error_and_wrong_results_by_their_value(tmp_path):
    marking = "_hidden = _tools.Hidden(2, {'a long row': [([1, 2, 3],)]}, right=np.sum)"
    examples = "[_tools.Case([2, 3], gives=5)]"
    cells = [
        cell("code", "import numpy as np\nimport helpers.exercises.assignment as _tools"),
        answer("total", solution("def total(row):", "return sum(row)")),
        check(
            "q",
            2,
            f"_hidden = None\n{hidden(marking)}\n"
            f"_tools.check_function(total, {examples}, hidden=_hidden)",
        ),
        answer("pair", "### BEGIN SOLUTION\npair = [1, 2]\n### END SOLUTION"),
        check("p", 2, hidden("_tools.mark_numbers(2, pair, {'x': 1, 'y': 2})")),
    ]
    answers = {
        "a": ("return sum(rows)", "[1, 3]"),
        "b": ("return total_of(row)", "[1, 3.0]"),
        "c": ("return row[0] + row[1] if len(row) < 3 else oops", "[1, 4]"),
        "d": ("return row @ np.ones(7)", "[1, 2"),
        "e": ("return row[0] * row[1]", "[1, 2]"),
        "f": ("return 2 * row[1]", "[1, 2]"),
        "g": ("print(sum(row))", "[1, 2]"),
    }
    course = Course(tmp_path)
    save_master(course.master, cells)
    for name, (body, pair) in answers.items():
        own = {"total": f"def total(row):\n    {body}"}
        save(
            course.submissions / f"{name}.ipynb",
            worked(course.master, pair=f"pair = {pair}", **own),
        )
    assert course.grade() == 0
    page = BeautifulSoup((course.out / "report.html").read_bytes(), "html.parser")
    *counted, shape = texts(page, "#q li")
    assert counted == [
        "3 The code stops with NameError. a, b, c",
        "2 In example 1 the result is 6, and should be 5. e, f",
        "1 The code stops with ValueError. d",
    ]
    assert shape.startswith("1 In example 1 they were told: “Your function prints, but returns")
    assert texts(page, "#p li") == [
        *("2 The same wrong answer: 1, 3. a, b", "1 Not right: y. c"),
        "1 The code stops with SyntaxError. d",
    ]
    address, _, place = page.select_one("#q li a")["href"].partition("#")
    assert f'id="{place}"' in (course.out / address).read_text("utf-8")


def test_missed_lines_are_counted_only_where_the_mark_shows_them(show):
    marks = [(3, ["1. the signs"]), (2, ["1. the signs", "3. too long"]), (0, []), (4, [])]
    marks += [(2.5, []), (None, []), (1, ["1. a line of an earlier rubric"])]
    answers = [Written("?", "", False, points, ticks=ticks) for points, ticks in marks]
    page = show([student(f"s{n}", why=why) for n, why in enumerate(answers)])
    assert texts(page, "#why li") == ["3 zero", "1 too long", "1 the signs"]
    assert "in 4 answers" in texts(page, "#why p")[0]


def test_overrides_count_and_settled_work_is_not_listed(show):
    fair = {"double_check": Reasoned(2, "Right on paper.")}
    results = [student("a", Problem("No."), overrides=fair, doubts=["Odd."], settled=["Odd."])]
    page = show([*results, student("b", doubts=["A cell crashed Python."])])
    assert texts(page, "section > .stacked td") == ["b", "review", "A cell crashed Python.b"]
    assert texts(page, ".topic header > span") == ["Mean 100% · full marks for 2 of 2"] * 3
    assert not page.select(".causes")


def test_only_long_answers_in_their_own_words_are_listed_as_the_same(show):
    code = "\n".join(f"the_square_of_number_{n} = square({n})" for n in range(9))
    quoting = "Why is a square never negative?\n" * 5 + "The signs."
    answers = [ESSAY, ESSAY.upper().replace(". ", ".\n\n"), f"{ESSAY} So there."]
    answers += ["Because of the signs.", code, quoting] * 2
    page = show([student(f"s{n}", why=Written(a, "", False)) for n, a in enumerate(answers)])
    assert texts(page, "#alike summary") == ["s0, s1 gave the same written answer to “Explaining”."]


def test_copied_numbers_are_listed_however_they_were_worked_out_and_no_mark_changes(tmp_path):
    cells = [
        cell("code", 'STUDENT_ID = ""'),
        cell("code", "import numpy as np\nn = len(STUDENT_ID)", "setup", locked=True),
        answer("roots", "### BEGIN SOLUTION\nroots = np.sqrt([n, n + 10])\n### END SOLUTION"),
        check("q", 2, hidden("assert np.allclose(roots, np.sqrt([n, n + 10]), atol=0.001)")),
    ]
    course = Course(tmp_path)
    save_master(course.master, cells)
    for name, source in [
        ("ab", "np.sqrt([n, n + 10])"),
        ("cde", "[1.414, 3.464]"),
        ("f", "[0, 0]"),
    ]:
        notebook = worked(course.master, name, roots=f"roots = {source}")
        save(course.submissions / f"{name}.ipynb", notebook)
    assert course.grade() == 0
    page = BeautifulSoup((course.out / "report.html").read_bytes(), "html.parser")
    assert texts(page, "#alike .topic") == [
        "cde gave numbers that are not right for them. They are right for ab, who gave them too. "
        "q: 1.414, 3.464"
    ]
    assert (grades(course.out)["ab"]["status"], course.totals()) == ("graded", ["2", "0", "0"])


@pytest.mark.sample(0)
def test_an_honest_class_of_150_lists_nobody():
    number = 2  # its answers are small whole numbers, which often agree by chance
    chance, master = random.Random(number), MASTERS[number]
    labels = [label for label in PERSONAL[number] if label != "paradigms"]
    solvers = [Solver(number, f"s{n}") for n in range(150)]

    def give(at, label, numbers):
        source = f"{PERSONAL[number][label]} = {numbers}"
        results[at].score.numbers[label] = [round(each, 3) for each in numbers]
        results[at].score.points[label] = solvers[at].answer(label, source)[0]

    results, right = [student(f"s{n}") for n in range(150)], {}
    for label in labels:
        for at, solver in enumerate(solvers):
            solver.answer(label)
            right[at, label] = np.ravel(solver.names[PERSONAL[number][label]]).tolist()
        for at in range(150):
            slips = [
                chance.choice([x, x, -x, x + 1, 2 * x, right[chance.randrange(150), label][place]])
                for place, x in enumerate(right[at, label])
            ]
            give(at, label, slips if at % 3 == 2 else right[at, label])
    assert same_answers.same_numbers(master, results) == []
    full = {cell.label: cell.points for cell in master.graded}
    seen = {
        (q, str(r.score.numbers[q]), r.score.points[q] == full[q]) for r in results for q in labels
    }
    assert any(
        (q, numbers, not is_right) in seen for q, numbers, is_right in seen
    )  # some did agree

    for label in labels:
        give(1, label, right[0, label])
    assert [pair[:2] for pair in same_answers.same_numbers(master, results)] == [
        (results[1], results[0])
    ]


def test_a_question_whose_only_answer_is_blank_and_disputed_has_no_mean(show):
    page = show([student("ann", why=Written("", "ann", is_blank=True, points=None))])
    assert page.select("#double_check") and not page.select("#why")
