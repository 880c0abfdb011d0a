"""A teacher's course of two lessons, with skills of their own."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

MODULE = r"""
from lessontools.exercises import Choice, Value
from lessontools.practice import Picture, Problem, problem, skill, skills

square = Value(9, another="sides")


@skill("Find an area and a change", lesson="1")
def sides(dice):
    a, b = dice.randint(2, 40), dice.randint(2, 40)
    slips = [([a + b, -a / 4], "That adds the sides.")]
    exercise = Value([a * b, -a / 4], slips=slips, hints=["One <b>.", "Two."])
    return Problem(f"Sides {a} and {b}?", exercise, f"It is **{a * b}**.", boxes=["area", "change"])


@skill("Choose a formula", lesson="2", by="reasoning", harder=True)
def formula(dice):
    n = dice.randint(2, 999)
    choices = {"a": rf"$\frac{{{n}}}{{x}}$", "b": rf"${n}\mathbf{{x}}$"}
    exercise = Choice("b", others={"a": "That divides."})
    return Problem(f"Which is {n} times?", exercise, "$x$", choices=choices)


@skill("Read a line", lesson="2", by="picture")
def rises(dice):
    slope = dice.choice([-1, 1]) * dice.randint(1, 99)
    size = {"width": 2, "height": 1}
    line = Picture(f"A line through (1, {slope}).", lambda ax: ax.plot([0, slope]), size)
    exercise = Value([slope > 0, slope < 0], options=[True, False])
    return Problem("Which?", exercise, "Look.", boxes=["rises", "falls"], picture=line)
"""


def write_course(folder):
    folder.mkdir(exist_ok=True)
    (folder / "my_skills.py").write_text(MODULE)
    (folder / "course.toml").write_text('title = "A <course>"\nlessons = ["1_area", "2_lines"]')
    for name in "1_area", "2_lines":
        cells = [
            new_markdown_cell(f"# {name[2:].title()}"),
            new_code_cell("import my_skills"),
            new_code_cell("area = ...\nmy_skills.square.check(area)"),
            new_code_cell("my_skills.skills()", metadata={"tags": ["practice"]}),
        ]
        nbformat.write(new_notebook(cells=cells), folder / f"{name}.ipynb")
    return folder
