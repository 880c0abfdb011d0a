"""Working in the page, on a teacher's own lessons with their own exercises and data."""

import json
import random
import shutil
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from one_neuron.cli import main
from one_neuron.notebooks.exercises import verdicts_in
from scripts.lab import WAIT
from tests.one_neuron.publish.rain import (
    MODULE,
    RIGHT,
    WET,
    cell,
    choose,
    download,
    editor,
    load,
    publish,
    run,
    typed,
    write_course,
)
from tests.sampling import EXHAUSTIVE

pytestmark = [pytest.mark.browser, pytest.mark.filterwarnings("ignore:::myst_parser")]

# Saved by that release's own pages. In both, `total` was checked at 14 and then changed to 99.
FORMAT_3 = Path(__file__).with_name("format_3")


@pytest.fixture(scope="module")
def later(root):
    """In this edition, an exercise has a new id and answer, and one is gone."""
    wet = {"sum" if id == "total" else id: text for id, text in WET.items() if id != "scaled"}
    publish(write_course(root / "later course", wet, MODULE.replace("14", "15")), root / "later")


@pytest.fixture
def device(browser, host):
    """Opens the lesson in a browser that has never seen it."""
    windows, errors = [], []

    def device(course="one", *, python=True, **options):
        windows.append(window := browser.new_context(**options))
        window.set_default_timeout(WAIT)
        window.on("weberror", lambda error: errors.append(error.error))
        if not python:
            window.route("**/*.bin", lambda request: request.abort())
        page = window.new_page()
        page.goto(f"{host}{course}/wet.html")
        return page

    yield device
    for window in windows:
        window.close()
    assert errors == []


@pytest.fixture
def moving(root):
    """Puts an edition at the address `moving`."""

    def put(edition):
        (root / "moving").unlink(missing_ok=True)
        (root / "moving").symlink_to(root / edition)
        for file in (root / edition).glob("*.*"):
            file.touch()  # or the server says that it has not changed

    put("one")
    return put


def answer(page, id):
    return editor(page, id).input_value()


def tally(page):
    return page.locator("#your-work .tally")


def saved_verdicts(notebook):
    cells = (one for one in notebook.cells if one.cell_type == "code")
    return {one.id: [v.status for v in verdicts_in(one.outputs)] for one in cells if one.outputs}


def test_from_a_phone_to_progress_with_only_true_verdicts(device, host, root, tmp_path):
    page = device(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    shown = [one.get_attribute("data-cell") for one in page.locator(".runner").all()]
    assert shown == [id for id in WET if id != "table"]
    editor(page, "pick").wait_for()
    assert not page.workers  # reading loads no Python

    assert "Right. Three times as much." in run(page, "scaled", RIGHT)

    # An answer uses the cells above as they now stand, and those can be put back.
    editor(page, "setup").fill(WET["setup"] + " + 1")
    assert run(page, "shown").endswith("8") and "6" not in cell(page, "shown").inner_text()
    assert "Not right yet" in run(page, "scaled")
    cell(page, "setup").get_by_role("button", name="Put back").dblclick()
    assert answer(page, "setup") == WET["setup"]

    assert "should end with rain.scaled.check(scaled)" in run(page, "scaled", "print(9)")
    assert "Right." in run(page, "scaled", RIGHT)
    cell(page, "scaled").get_by_role("button", name="Put back").tap()
    cell(page, "scaled").get_by_role("button", name="Bring mine back").tap()

    cell(page, "pick").get_by_role("button", name="a", exact=True).tap()
    editor(page, "shown").fill("print(1)")
    pasted = ">>> total = 14\n>>> rain.total.check(total)"
    assert "Right." in run(page, "total", pasted)
    editor(page, "total").fill(typed("total", 99))
    said = cell(page, "total").locator(".runner").inner_text()
    assert "not been checked as it now stands" in said and "Right" not in said
    expect(tally(page)).to_have_text("You have 1 of 3 exercises right.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.context.route("**/*.bin", lambda request: request.abort())
    page.goto(f"{host}one/dry.html")
    editor(page, "days").fill(typed("days", 7))

    # One download holds both lessons, and `progress` reads it as it comes.
    (inbox := tmp_path / "inbox").mkdir()
    file = download(page, inbox).rename(inbox / "ann.zip")
    with ZipFile(file) as packed:
        wet, dry = (nbformat.reads(packed.read(f"{n}.ipynb").decode(), 4) for n in ("wet", "dry"))
    nbformat.validate(wet)
    assert saved_verdicts(wet) == {"scaled": ["Right"], "pick": ["Not right yet"]}
    assert saved_verdicts(dry) == {} and dry.cells[-1].source == typed("days", 7)
    out, course = tmp_path / "report", root / "course"
    assert main(["progress", str(inbox), "--out", str(out), "--course", str(course)]) == 0
    row = (out / "progress.csv").read_text("utf-8-sig").splitlines()[1]
    assert row.startswith("ann,") and row.endswith("right,not right,not checked,not checked")

    other = device(python=False)
    other.goto(f"{host}one/index.html")
    load(other, file, "Loaded 1 cell from dry.ipynb. Loaded 4 cells from wet.ipynb.")
    expect(other.locator(".score")).to_have_text(["1 of 3 right", "0 of 1 right"])
    other.goto(f"{host}one/wet.html")
    assert (answer(other, "scaled"), answer(other, "total")) == (RIGHT, typed("total", 99))
    assert cell(other, "pick").locator(".verdict").inner_text() == "Not right yet. Too few."
    assert cell(other, "total").locator(".verdict").count() == 0


@pytest.mark.sample(0)
def test_after_a_failed_download_a_zip_has_each_lessons_verdicts(device, host, tmp_path):
    page = device()
    page.context.route("**/numpy.bin", lambda request: request.fulfill(status=404))
    assert "Python could not be loaded" in run(page, "scaled", RIGHT)
    page.context.unroute("**/numpy.bin")
    assert "Right." in run(page, "scaled")
    page.goto(f"{host}one/dry.html")
    assert "Right." in run(page, "days", typed("days", 7))
    other = device(python=False)
    other.goto(f"{host}one/index.html")
    load(other, download(page, tmp_path), "Loaded 1 cell from dry.ipynb. Loaded 1 cell from wet")
    expect(other.locator(".score")).to_have_text(["1 of 3 right", "1 of 1 right"])


@pytest.mark.sample(0)
def test_an_endless_loop_or_a_crash_costs_no_work(device):
    page = device()
    endless = WET["scaled"].replace("return ...", "while True:\n        pass")
    assert "still running after 2 seconds" in run(page, "scaled", endless)
    assert "Right." in run(page, "scaled", RIGHT)
    assert "Python crashed" in run(page, "shown", "import os\nos.abort()")

    # A loop above is named and can be stopped. After that, the cells below do without it.
    editor(page, "shown").fill("while True:\n    print(1)")
    editor(page, "scaled").press("Shift+Enter")
    expect(cell(page, "scaled")).to_contain_text("that begins “while True:”", timeout=WAIT)
    cell(page, "scaled").get_by_role("button", name="Stop").dblclick()  # Put back takes its place
    expect(cell(page, "scaled")).to_contain_text("Stopped.", timeout=WAIT)
    assert "Right" not in cell(page, "scaled").inner_text() and answer(page, "scaled") == RIGHT
    said = run(page, "scaled")
    assert "A cell above did not run to its end" in said and "Right." in said


def test_a_file_replaces_no_work_unasked_and_its_markup_stays_text(device, root, tmp_path):
    page, file = device(python=False), tmp_path / "mine.ipynb"
    choose(page, "b")
    for text, words in [("%PDF", "is not a notebook"), ("PK\3\4", "is damaged")]:
        file.write_text(text)
        load(page, file, words)
    nbformat.write(new_notebook(cells=[new_code_cell("x = 1", id="pick")]), file)
    load(page, file, "is not from this course")
    load(page, root / "one/colab/wet.ipynb", "has no work of yours")

    edition = json.loads((root / "one/sheets.json").read_bytes())[0]["code"]["scaled"]["edition"]
    html = "<b>Right.</b> <img src=x onerror='document.title = 1'>"
    about = {"lessontools": {}, "earned_by": {"source": RIGHT, "edition": edition}}
    verdict = nbformat.v4.new_output("display_data", {"text/html": html}, metadata=about)
    renamed = [new_code_cell(RIGHT, outputs=[verdict]), new_code_cell("rain.pick.check(pick)")]
    nbformat.write(new_notebook(cells=renamed), file)
    load(page, file, "Loaded 1 cell")  # the question about the other is dismissed
    assert '"b"' in answer(page, "pick") and answer(page, "scaled") == RIGHT
    assert cell(page, "scaled").locator(".verdict *").all_inner_texts() == ["Right."]
    page.once("dialog", lambda question: question.accept())
    load(page, file, "Loaded 2 cells")
    assert answer(page, "pick") == "rain.pick.check(pick)"


@pytest.mark.sample(0)
def test_a_notebook_from_jupyter_keeps_its_added_cells_and_is_checked_again(device, root, tmp_path):
    notebook, page = nbformat.read(root / "one/colab/wet.ipynb", 4), device()
    cells = {one.id: one for one in notebook.cells}
    said = nbformat.v4.new_output("display_data", {"text/plain": "Right. "})
    cells["total"].update(source=typed("total", "twice(7)"), outputs=[said])
    cells["pick"].update(source=typed("pick", "'a'"), outputs=[said])
    cells["table"].source += " + 1"
    added = [new_markdown_cell("My <b>note</b>"), new_code_cell("twice = lambda x: 2 * x")]
    notebook.cells[-1:-1] = added
    nbformat.write(notebook, file := tmp_path / "from jupyter.ipynb")
    load(page, file, "Loaded 5 cells")
    expect(cell(page, "total").locator(".verdict.right")).to_be_visible(timeout=WAIT)
    expect(cell(page, "pick").locator(".verdict")).to_contain_text("Too few", timeout=WAIT)
    others = [cells["table"].source, *(one.source for one in added)]
    load(page, file, "Loaded 5 cells")  # and none of them stands twice
    assert page.locator(".others pre").all_inner_texts() == others
    again = nbformat.read(download(page, tmp_path, "Download this notebook"), 4)
    assert [one.source for one in again.cells] == [one.source for one in notebook.cells[1:]]
    page.once("dialog", lambda question: question.accept())
    page.locator(".others button").last.click()
    assert page.locator(".others pre").all_inner_texts() == others[:2]


@pytest.mark.parametrize("kept", ["edited", "loaded", "downloaded"])
@pytest.mark.sample(1)
def test_work_from_format_3_opens_and_its_stale_verdict_never_counts(device, host, kept):
    """`loaded` holds the stale verdict as if it were current, and a traceback that is no list."""
    page = device()
    page.goto(f"{host}one/index.html")
    if kept == "downloaded":
        load(page, FORMAT_3 / "downloaded_notebook.json", "Loaded 4 cells")  # not its older prose
    else:
        stored = json.loads((FORMAT_3 / "local_storage.json").read_bytes())[kept]
        page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
        page.reload()
    expect(page.locator(".score")).to_contain_text("0 of 3 right, and ", timeout=WAIT)
    page.goto(f"{host}one/wet.html")
    expect(tally(page)).to_have_text("You have 2 of 3 exercises right.", timeout=WAIT)
    expect(page.locator("[aria-busy=true]")).to_have_count(0, timeout=WAIT)
    answers = [answer(page, id) for id in ("shown", "scaled", "total")]
    assert answers == ["print(factor * 5)", RIGHT, typed("total", 99)]
    assert cell(page, "total").locator(".right").count() == 0
    assert not page.locator(".others").is_visible()


@pytest.mark.sample(0)
@pytest.mark.usefixtures("later")
def test_work_follows_its_exercise_through_publishing_again(device, host, moving, tmp_path):
    page = device("moving")
    assert "Right." in run(page, "total", typed("total", 14))
    editor(page, "scaled").fill(RIGHT)
    tab = page.context.new_page()
    tab.goto(f"{host}moving/index.html")
    expect(tab.locator(".score")).to_have_text("1 of 3 right", timeout=WAIT)
    choose(page, "b")
    expect(tab.locator(".score")).to_have_text("2 of 3 right", timeout=WAIT)
    tab.goto(f"{host}one/wet.html")  # another course on the same host
    assert answer(tab, "pick") == WET["pick"]
    tab.close()

    moving("later")
    page.reload()
    assert answer(page, "sum") == typed("total", 14)
    expect(cell(page, "sum").locator(".verdict")).to_contain_text("It is not 14", timeout=WAIT)
    expect(tally(page)).to_have_text("You have 1 of 2 exercises right.")
    assert page.locator(".others pre").all_inner_texts() == [RIGHT]
    notebook = nbformat.read(download(page, tmp_path, "Download this notebook"), 4)
    assert [one.source for one in notebook.cells[-2:]] == [typed("total", 14), RIGHT]


@pytest.mark.sample(0)
def test_a_site_with_no_python_checks_letters_and_hides_no_work(
    device, host, root, moving, tmp_path, monkeypatch, capsys
):
    page = device("moving", python=False)
    choose(page, "a")
    editor(page, "shown").fill("print('mine')")
    monkeypatch.setattr("one_neuron.publish.downloads.cache", lambda: tmp_path / "cache")
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", host)  # which has nothing
    shutil.copytree(root / "one", root / "bare")
    publish(write_course(tmp_path / "course", {"added": "print(1)"} | WET), root / "bare")
    said = capsys.readouterr().err
    assert "no Python" in said and all(name in said for name in ("pyodide", "numpy", "editor"))
    assert not list((root / "bare").glob("python/**/*.bin"))
    moving("bare")
    page.reload()
    expect(cell(page, "pick").locator(".verdict")).to_contain_text("Too few", timeout=WAIT)
    assert page.locator("[name=run]").count() == 0
    assert "cannot check this answer" in page.locator(".exercise").first.inner_text()
    assert page.locator(".others pre").all_inner_texts() == ["print('mine')"]


def test_where_work_may_not_last_the_page_says_so_and_still_downloads_it(device, host, tmp_path):
    page = device(python=False)
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; null")
    choose(page, "b")
    assert "not keeping your work" in cell(page, "pick").inner_text()
    with ZipFile(download(page, tmp_path)) as packed:
        notebook = nbformat.reads(packed.read("wet.ipynb").decode(), 4)
    assert saved_verdicts(notebook) == {"pick": ["Right"]}

    page.goto(f"{host}one/run.html")
    page.set_content('<iframe name=lms src="wet.html" width=900 height=700></iframe>')
    choose(frame := page.frame("lms"), "b")
    assert "may not keep your work" in cell(frame, "pick").inner_text()


def test_with_no_editor_and_a_download_that_hangs_the_answer_is_kept(device):
    page = device()
    page.context.route("**/editor-*/**", lambda request: request.abort())
    page.context.route("**/pyodide-*/**", lambda request: None)
    page.clock.install()
    page.reload()
    cell(page, "scaled").locator("textarea.plain-editor").fill(RIGHT)
    cell(page, "scaled").locator("[name=run]").click()
    assert "Loading Python" in cell(page, "scaled").inner_text()
    page.clock.fast_forward("01:01")
    expect(cell(page, "scaled")).to_contain_text("could not be loaded", timeout=WAIT)
    page.context.unroute_all(behavior="ignoreErrors")
    page.reload()
    assert answer(page, "scaled") == RIGHT


def test_an_old_browser_and_a_careless_host_are_told_apart(device):
    page = device()
    page.add_init_script("delete window.DecompressionStream")
    page.reload()
    assert "too old" in run(page, "scaled")
    page = device()
    page.route(
        "**/static-*/*.js*",
        lambda one: one.fulfill(response=one.fetch(), content_type="text/plain"),
    )
    page.reload()
    expect(cell(page, "scaled")).to_contain_text("sends scripts as text/plain", timeout=WAIT)


def test_a_cell_that_the_lesson_has_changed_keeps_only_the_readers_own_code(device):
    page, old = device(python=False), "old\nrain.scaled.check(old)"
    for id, source in [("shown", old), ("scaled", "mine")]:
        work = json.dumps({"source": source, "original": old})
        page.evaluate("pair => localStorage.setItem(...pair)", [f"one-neuron:/one/:wet/{id}", work])
    page.reload()
    assert (answer(page, "shown"), answer(page, "scaled")) == (WET["shown"], "mine")
    assert "version of this cell has changed" in cell(page, "scaled").inner_text()


def test_random_sequences_of_steps_in_the_scripts_that_keep_work(device, root):
    page = device(python=False)
    scripts = next((root / "one").glob("static-*")).name
    script = Path(__file__).with_name("random_work.js").read_text("utf-8")
    sequences = 800 if EXHAUSTIVE else 50
    counts = page.evaluate(script, {"scripts": scripts, "sequences": sequences})
    assert min(counts.values()) > sequences / 2, counts  # no kind of step or outcome went untried


# In this one Python is played by a worker that checks `total` when it is told to.
HELD_WORKER = """window.Worker = class {
  postMessage({ source }) {
    const right = document.querySelector("[data-cell=total]") ? 14 : 15;
    const status = source?.includes(`= ${right}\\n`) ? "Right" : "Not right yet";
    const data = { "text/plain": `${status}. `, "text/html": status };
    const metadata = { lessontools: { exercise: "rain.total", status, slip: "" } };
    const outputs = [{ output_type: "display_data", data, metadata }];
    const finish = () => ((window.finish = null), this.onmessage({ data: { outputs } }));
    if (source) window.finish = finish;
    else queueMicrotask(() => this.onmessage({ data: { outputs: [] } }));
  }
  terminate() { window.finish = null; }
}"""


def test_a_check_that_does_not_end_can_be_stopped(device):
    page = device()
    page.add_init_script(HELD_WORKER)
    page.reload()
    editor(page, "total").fill(typed("total", 14))
    for button in "Check", "Stop":
        cell(page, "total").get_by_role("button", name=button).click()
    expect(cell(page, "total")).to_contain_text("Stopped.", timeout=WAIT)
    assert answer(page, "total") == typed("total", 14)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sample(0)
@pytest.mark.usefixtures("later")
def test_a_random_sequence_of_steps_in_real_pages(device, moving, tmp_path, seed):
    page, chance = device("moving"), random.Random(seed)
    page.context.add_init_script(HELD_WORKER)
    page.context.on("dialog", lambda question: question.accept())
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        tab.goto(page.url)
    id, right, value, file, rights = "total", 14, 14, None, 0
    editor(page, id).fill(typed("total", value))
    steps = ["edit", "check", "check", "start", "finish", "stop", "reload", "download", "load"] * 4
    for step in chance.sample([*steps, "republish"], len(steps) + 1):
        tab = chance.choice(tabs)
        if step == "edit":
            editor(tab, id).fill(typed("total", value := chance.choice([right, right, 99])))
        if step in ("check", "start"):
            cell(tab, id).locator("[name=run]").dispatch_event("click")
        if step in ("check", "finish"):
            tab.evaluate("window.finish?.()")
        elif step == "stop":
            cell(tab, id).locator("[name=stop]").dispatch_event("click")
        elif step == "reload":
            tab.reload()
        elif step == "download":
            file, saved = download(tab, tmp_path, "Download this notebook"), value
            said = saved_verdicts(nbformat.read(file, 4)).get(id, [])
            assert said in ([], ["Right" if value == right else "Not right yet"])
        elif step == "load" and file:
            load(tab, file, "Loaded 1 cell")
            value = saved
        elif step == "republish":
            moving("later")
            id, right = "sum", 15
            for tab in tabs:
                tab.reload()
        for tab in tabs:
            expect(editor(tab, id)).to_have_value(typed("total", value), timeout=WAIT)
            shown = cell(tab, id).locator(".verdict.right").count()
            assert value == right or not (shown or "have 1" in tally(tab).inner_text()), step
            rights += shown
    assert rights
