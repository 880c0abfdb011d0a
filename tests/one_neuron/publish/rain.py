"""A teacher's small course with its own exercises and data, and a reader's hands on its pages."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from one_neuron.cli import main
from scripts.lab import WAIT

MODULE = '''
from lessontools.exercises import Choice, Code, Value

def _scaled(x):
    """Three times as much."""
    return 3 * x

scaled = Code(_scaled, cases=[(2,), (5,)], hints=["Multiply."])
pick = Choice("b", others={"a": "Too few."})
total = Value(14)
days = Value(7)
'''
WET = {
    "setup": "import numpy as np\nimport rain\n\nfactor = int(np.loadtxt('factor.txt'))",
    "shown": "print(factor * 2)",
    "table": "import pandas\n\nprint(len(pandas.Series([1, 2])))",
    "scaled": "def scaled(x):\n    return ...\n\n\nrain.scaled.check(scaled)",
    "pick": "pick = ...\n\nrain.pick.check(pick)",
    "total": "total = ...\n\nrain.total.check(total)",
}
DRY = {"setup": "import rain", "days": "days = ...\n\nrain.days.check(days)"}
RIGHT = WET["scaled"].replace("...", "factor * x  # <b>η</b>")


def typed(id, answer):
    return (WET | DRY)[id].replace("...", str(answer))


def write_course(folder, wet=WET, module=MODULE):
    folder.mkdir(exist_ok=True)
    settings = 'title = "Rain"\nlessons = ["wet", "dry"]\nfiles = ["factor.txt"]'
    (folder / "course.toml").write_text(settings)
    (folder / "rain.py").write_text(module)
    (folder / "factor.txt").write_text("3")
    for name, cells in {"wet": wet, "dry": DRY}.items():
        opening = new_markdown_cell(f"# {name.title()}\n\nIt rains, η.", id="title")
        code = [new_code_cell(source, id=id) for id, source in cells.items()]
        nbformat.write(new_notebook(cells=[opening, *code]), folder / f"{name}.ipynb")
    return folder


def publish(folder, out):
    assert main(["publish", str(out), "--url", "https://example.org", "--course", str(folder)]) == 0


def cell(page, id):
    return page.locator(f".cell:has([data-cell='{id}'])")


def editor(page, id):
    cell(page, id).evaluate("cell => cell.scrollIntoView({ behavior: 'instant' })")
    return cell(page, id).locator("textarea")


def run(page, id, source=None):
    """What the cell says once it has run."""
    if source is not None:
        editor(page, id).fill(source)
    cell(page, id).locator("[name=run]").click()
    cell(page, id).locator(".results[aria-busy=false]").wait_for(state="attached")
    return cell(page, id).locator(".runner").inner_text()


def choose(page, letter):
    cell(page, "pick").get_by_role("button", name=letter, exact=True).click()


def download(page, folder, button="Download all my work"):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    started.value.save_as(file := folder / started.value.suggested_filename)
    return file


def load(page, file, words):
    page.locator("[name=load]:enabled").wait_for()
    page.locator("#your-work input").set_input_files(file)
    expect(page.locator("#your-work .remark")).to_contain_text(words, timeout=WAIT)
