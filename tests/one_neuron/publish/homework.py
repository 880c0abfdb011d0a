"""Our assignments and an awkward one as handouts, and a student's hands on their pages."""

import json
import re

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from one_neuron.grading.assignment.master import ANSWERED, read_master
from one_neuron.grading.assignment.release import student_version
from tests.assignments.students import MASTERS, PERSONAL, Student
from tests.one_neuron.publish.rain import cell, download, editor
from tests.sampling import EXHAUSTIVE

# A teacher's own master, with no title. Cells that begin with ~ are Markdown.
OWN = [
    "NAME = ''\nSTUDENT_ID = ''",
    "~## Double\n\n![A map](map.png) ![Pasted](attachment:pasted.png)",
    "### ANSWER double\ndef double(x):\n    return x + x",
    "### CHECK doubled: 1 point\nassert double(2) == 4",
    "### READ-ONLY tried\nprint(double(21))",
    "~## Tabulate",
    "### ANSWER table\ntable = 1",
    "### CHECK tabled: 1 point\nimport pandas\nassert pandas.Series([table]).sum() == 1",
    "~## Read",
    "### READ-ONLY read\nprint(open('unlisted.txt').read())",
    "~## Explore",
    "### READ-ONLY explored: skipped\nwhile True: pass",
    "~## Reflect",
    "~=== TASK reflect: 1 point ===\nSay what you learnt.",
]


def write_handouts(folder):
    (folder / "handout").mkdir()
    Image.new("L", (8, 8)).save(folder / "map.png")
    cells = [
        (new_markdown_cell if text[0] == "~" else new_code_cell)(text.lstrip("~"), id=f"own-{n}")
        for n, text in enumerate(OWN)
    ]
    cells[1].attachments = {"pasted.png": {"image/png": "AAAA"}}
    nbformat.write(new_notebook(cells=cells), folder / "my own.ipynb")
    ours = MASTERS.values() if EXHAUSTIVE else [MASTERS[4]]
    for master in [*ours, read_master(folder / "my own.ipynb")]:
        nbformat.write(student_version(master), folder / "handout" / master.path.name)


def address(number):
    return f"assignment-handout-{MASTERS[number].path.stem}.html"


def answers(number, student_id):
    """By each cell's id, what a student types: their numbers, and the master's code and words."""
    typed, student = {}, Student(number, student_id)
    for one in (one for one in MASTERS[number].cells if one.role in ANSWERED):
        typed[one.cell.id] = re.sub(r"(?s)=== BEGIN MARK.*|###[^\n]*\n? *", "", one.cell.source)
    for label, name in PERSONAL[number].items():
        student.answer(label)
        value = json.dumps(student.names[name], default=lambda array: array.tolist())
        typed[student.questions[label][-2].cell.id] = f"{name} = {value}"
    return typed


def type_in(page, id, text):
    box = page.locator(f"[data-box='{id}']")
    (box if box.count() else editor(page, id)).fill(text)


def settle(page):
    page.wait_for_function("!document.querySelector('[aria-busy=true]')")


def press(page, id, text=None):
    """What a cell, and the check that follows it, say once its button has been pressed."""
    if text is not None:
        editor(page, id).fill(text)
    cell(page, id).locator("[name=run]").click()
    settle(page)
    return said(page, id)


def said(page, id):
    both = f".cell:has([data-cell='{id}'])", f".tag_answer:has([data-cell='{id}']) + .tag_check"
    parts = page.locator(", ".join(both)).locator(".standing, .results:visible, .remark")
    return "\n".join(filter(None, parts.all_inner_texts())).strip()


def hand_in(page, folder=None):
    """Press Download, and give any warning. With no folder, the student thinks better of it."""
    warnings = [""]

    def reply(question):
        warnings.append(question.message)
        question.accept() if folder else question.dismiss()

    page.on("dialog", reply)
    if folder:
        download(page, folder, "Download to hand in")
    else:
        page.get_by_role("button", name="Download to hand in").click()
        assert "saving" not in page.locator("#your-work .remark").inner_text()
    page.remove_listener("dialog", reply)
    return warnings[-1]
