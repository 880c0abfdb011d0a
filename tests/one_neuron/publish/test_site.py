"""The book, with lesson 03's explorer recorded, under a sub-path of a web server.

It has every lesson if the tests are exhaustive, and otherwise two.
"""

import importlib
import json
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from zipfile import ZipFile

import matplotlib
import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from helpers import explorers
from helpers.exercises import lesson03
from lessontools.exercises import Choice, Code
from one_neuron.cli import main
from one_neuron.colab.install_cell import install_cell
from one_neuron.course import read_course
from one_neuron.publish import sources
from one_neuron.publish.pages.code_cells import code_cells
from one_neuron.publish.pages.lesson_runs import Findings, run_in_full, run_lesson
from one_neuron.publish.pages.page_python import write_python
from one_neuron.publish.pages.page_trial import try_in_page
from one_neuron.publish.site import write_site
from one_neuron.publish.staging import stage
from scripts.lab import WAIT
from scripts.web import served
from tests.lessons.course import EXERCISES, exercises_of
from tests.one_neuron.publish.recorded import only_these_rates
from tests.sampling import EXHAUSTIVE

ADDRESS = "https://example.org/~ada/neuron/"
NUMBERED = {int(path.name[:2]): path for path in read_course().lessons}
NUMBERED = NUMBERED if EXHAUSTIVE else {number: NUMBERED[number] for number in (3, 4)}
LESSONS = list(NUMBERED.values())
ROOT = Path(__file__).parents[3]

pytestmark = pytest.mark.filterwarnings("ignore:::myst_parser")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    if EXHAUSTIVE:
        return read_course()
    folder = tmp_path_factory.mktemp("course")
    lessons = ", ".join(f'"{lesson.stem}"' for lesson in LESSONS)
    (folder / "course.toml").write_text(f'title = "T"\nlessons = [{{ part = "I" }}, {lessons}]')
    return stage(read_course(folder), folder / "staged", ADDRESS)


def unrecorded(lesson, course):
    cells = code_cells(lesson)
    run = run_in_full(lesson, cells)
    return Findings({}, run.helps, try_in_page(cells, run.known, course))


@pytest.fixture(scope="module")
def site(tmp_path_factory, course):
    matplotlib.use("agg")
    folder = tmp_path_factory.mktemp("host") / "course" / "neuron"
    with only_these_rates(0.01, 0.012, 2):
        found = {
            path: run_lesson(path, course, folder, python=True)
            if path.name == NUMBERED[3].name
            else unrecorded(path, course)
            for path in course.lessons
        }
    assert [problem for one in found.values() for problem in one.trial.problems] == []
    with pytest.MonkeyPatch.context() as patch:
        for how_many in "RECORDED", "WITH_PICTURES":
            patch.setattr(f"one_neuron.publish.practice.page.{how_many}", 1)
        assert write_site(folder, ADDRESS, course, found, write_python(folder, course)) == []
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return {
        path.name: BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for path in site.glob("*.html")
    }


def test_next_leads_through_every_lesson_to_the_glossary(pages, course):
    order = ["index.html", *(f"{path.stem}.html" for path in LESSONS)]
    order += ["practice-problems.html", "glossary.html"]
    for before, after in zip(order, order[1:], strict=False):
        assert pages[before].select_one("a.next-page")["href"] == after
        assert pages[after].select_one("a.prev-page")["href"] == before
    assert len(pages["index.html"].select(".contents-list a")) == len(LESSONS)
    assert len(pages["index.html"].select("article h2")) == len(
        [*filter(None, course.parts), "Practice"]
    )


def test_links_lead_somewhere_and_nothing_is_loaded_from_outside(site, pages):
    for name, page in pages.items():
        for tag in page.select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag.get("src") or "")
            if link.scheme:
                assert tag.name == "a", (name, tag)
            elif link.path:
                assert not link.path.startswith("/"), (name, tag)
                assert (site / unquote(link.path)).is_file(), (name, tag)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem[:2])
def test_a_page_has_all_of_its_lesson(pages, lesson):
    page, cells = pages[f"{lesson.stem}.html"].article, sources.read_lesson(lesson).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    alts = [
        one.metadata["image/png"]["alt"] for one in outputs if "image/png" in one.get("data", ())
    ]
    assert [picture["alt"] for picture in page.select("img")] == alts
    assert len(page.select(".formula.block")) == prose.count("$$") // 2
    assert not re.search(r"\$|\\[a-z]{3}", " ".join(text.text for text in page.select("p, math")))
    assert len(page.select("details > summary > b")) == prose.count("<details>")
    exercises = page.select(".exercise")
    assert len(exercises) == sum("exercise" in sources.tags_of(cell) for cell in cells)
    for exercise in exercises:
        folds = [fold.summary.text for fold in exercise.select("details:not([open])")]
        assert folds[0].startswith("Hint 1") and folds[-1] == "Solution"
        assert exercise.select_one("button[name=run]").text == "Check"


def test_no_master_or_solution_is_published(site):
    texts = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    with ZipFile(next(site.glob("kit/*.whl"))) as wheel:
        # The grader reads the markers, and `new assignment` writes a sample that has them.
        names = (name for name in wheel.namelist() if not re.search("/grading/|/new_assign", name))
        texts += map(wheel.read, names)
    published, masters = b"".join(texts), list(ROOT.glob("assignments/*.ipynb"))
    assert masters and b"BEGIN SOLUTION" not in published
    for master in masters:
        source = "\n".join(cell.source for cell in nbformat.read(master, as_version=4).cells)
        solutions = re.findall(r"BEGIN SOLUTION.*?\n(.*?)\n[^\n]*END SOLUTION", source, re.S)
        assert solutions
        for solution in (one.strip() for one in solutions if len(one) > 120):
            assert solution.encode() not in published


def test_colab_copies_install_first_and_link_the_site(site, pages):
    for lesson in LESSONS:
        copy = nbformat.read(site / "colab" / lesson.name, as_version=4)
        nbformat.validate(copy)
        first, *cells = copy.cells
        assert first == install_cell(ADDRESS)
        assert not any(
            cell.get("outputs") or "jupyterlab" in sources.tags_of(cell) for cell in cells
        )
        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        for link in re.findall(r"\]\(([^)#]+)", prose):
            assert link.removeprefix(ADDRESS) in pages or urlsplit(link).netloc not in ADDRESS, link
    # pip looks for the wheel among the links of this page, and students paste its address.
    wheel = pages["install.html"].select_one("a[href$='.whl']")["href"]
    assert f'"{ADDRESS}{wheel}"' in pages["install.html"].text


def test_the_site_has_the_notices_that_its_files_require_and_no_folder_that_a_host_hides(site):
    notices = (site / "licences.txt").read_text("utf-8")
    holders = [
        "Python Software Foundation",
        "Meta Platforms",
        "Red Hat",
        "Pradyun Gedam",
        "MathJax",
    ]
    terms = ["Mozilla Public License", "creativecommons.org/licenses/by/4.0", "opendatacommons.org"]
    assert [words for words in holders + terms if words not in notices] == []
    with ZipFile(next(site.glob("kit/*.whl"))) as wheel:
        carried = {name.partition(".dist-info/licenses/")[2] for name in wheel.namelist()}
    assert {"LICENSE", "docs/reference/data.md", "licenses/mathjax.txt"} <= carried
    assert not list(site.rglob("_*")) and ".whl" in (site / "web.config").read_text()


@pytest.mark.sample(0)
def test_the_command(tmp_path, capsys):
    (tmp_path / "course.toml").write_text('title = "Short"\nlessons = ["00_start_here"]')
    out = tmp_path / "mon site"
    assert main(["publish", str(out), "--url", ADDRESS, "--course", str(tmp_path)]) == 0
    assert ADDRESS in capsys.readouterr().out
    (frames,) = re.findall(r'data-frames="(.+?)"', (out / "00_start_here.html").read_text("utf-8"))
    assert (out / frames).is_file() and (out / ".nojekyll").is_file()


@pytest.fixture(scope="module")
def host(site):
    with served(site.parents[1]) as address:
        yield address


@pytest.fixture
def visit(host, browser):
    with browser.new_context() as window:

        def visit(name="03_perceptron_rule.html", *, width=1280, base=f"{host}course/neuron/"):
            page = window.new_page()
            page.set_viewport_size({"width": width, "height": 800})
            page.set_default_timeout(WAIT)
            page.goto(base + name)
            return page

        yield visit


def woken(page):
    explorer = page.locator(".explorer").first
    explorer.evaluate("element => element.scrollIntoView({behavior: 'instant'})")
    explorer.locator("canvas").first.wait_for()
    return explorer


# Whether the page's canvases are, pixel for pixel, those of a viewer that is given a live frame.
SHOWS = """async (element, [layout, frame]) => {
  const { createViewer } = await import(new URL("viewer.js", here));
  const pixels = (at) => [...at.querySelectorAll("canvas")].map((one) => one.toDataURL()).join();
  const shown = pixels(element);
  const viewer = createViewer(element, layout);
  viewer.show(frame);
  const live = pixels(viewer.element);
  viewer.close();
  viewer.element.remove();
  return shown === live;
}"""


@pytest.mark.browser
def test_the_page_shows_what_the_live_explorer_shows(visit):
    page, live = visit(), explorers.perceptron_steps()
    fetched = "performance.getEntriesByType('resource').some(({name}) => name.endsWith('.bin'))"
    assert not page.evaluate(fetched)
    explorer = woken(page)
    assert page.evaluate(fetched)

    def shows(**values):
        frame = live.frame(**values)
        said = explorer.get_by_role("status").text_content() == frame["sentence"]
        return said, explorer.evaluate(SHOWS, json.loads(json.dumps([live.layout(), frame])))

    assert shows() == (True, True)
    rate = explorer.get_by_label("Learning rate")
    rate.press("Home")
    assert shows(learning_rate=0.01) == (True, True)  # it stays at the end of the longer run
    assert shows(learning_rate=0.012) == (False, False)
    for label, step in [("Rewind", 0), ("Step back", 0), ("Next update", 4), ("Step forward", 5)]:
        explorer.get_by_role("button", name=label).click()
        assert shows(learning_rate=0.01, step=step) == (True, True)
    rate.press("ArrowRight")
    assert shows(learning_rate=0.012, step=5) == (True, True)


@pytest.mark.browser
def test_play_starts_afresh_pauses_and_stops_at_the_end(visit):
    page = visit()
    explorer = woken(page)
    step, play = explorer.locator("[name=step]"), explorer.locator("[name=play]")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    play.click()
    page.clock.run_for(1600)
    assert (step.input_value(), play.text_content()) == ("3", "Pause")
    play.click()
    page.clock.run_for(5000)
    assert (step.input_value(), play.text_content()) == ("3", "Play")
    play.click()
    page.clock.run_for(60_000)
    assert (step.input_value(), play.text_content()) == ("24", "Play")


@pytest.mark.browser
def test_a_choice_checks_itself_with_no_python(visit):
    page = visit()
    page.route("**/python/**", lambda request: request.abort())
    choice = page.locator(".runner:has(.choice)").first
    assert choice.inner_text().split() == [*"abcd", "Check"]
    for letter in "abcd":
        choice.get_by_role("button", name=letter, exact=True).click()
        verdict = lesson03.when_to_stop.check(letter)
        said = choice.locator(".verdict").inner_text()
        assert said == f"{verdict.status}. {verdict.message}".replace("`", "")


@pytest.mark.browser
def test_it_fits_a_phone_and_prints_its_explanations_only_if_asked(visit):
    page = visit(width=360)
    woken(page)
    picture = page.locator(".still").first
    picture.get_by_role("button", name="Enlarge").click()
    assert picture.locator("img").bounding_box()["width"] > 700
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("document.querySelector('article').offsetWidth") <= 360
    cut_off = "parts => parts.filter((part) => part.scrollWidth > part.clientWidth).length"
    assert page.locator("article pre").evaluate_all(cut_off) == 0
    open_folds = page.locator("details[open] > summary")
    page.pdf()
    assert open_folds.count() == 0
    page.evaluate("window.print = () => (document.title = 'printed'); null")
    page.get_by_role("button", name="print it with its answers").click()
    assert {"What you should see, and why", "Answers"} <= set(open_folds.all_inner_texts())
    assert "Solution" not in open_folds.all_inner_texts() and page.title() == "printed"
    page.emulate_media(media="print")
    assert not page.locator(".skip-to-content").is_visible()  # it would cover text on every sheet


@pytest.mark.browser
def test_with_no_server_an_explorer_says_that_it_is_still(visit, site):
    explorer = visit(base=f"{site.as_uri()}/").locator(".explorer").first
    explorer.scroll_into_view_if_needed()
    expect(explorer).to_contain_text("web server", timeout=WAIT)
    assert explorer.locator("img").is_visible() and explorer.locator("input").count() == 0


def in_the_open(page):
    """What shows before anything is unfolded."""
    article = BeautifulSoup(str(page.article), "html.parser")
    for fold in article.select("details, script"):
        fold.extract()
    return article


FOLDED = [
    (4, "The rate changed only the size"),
    (5, "more than half are"),
    (6, "Steps that raised E: 0"),
    (6, "ADALINE: 7 (steady"),
    (7, "1.255"),
    (8, "right on 750 training rows"),
    (8, "our perfect neuron is below it"),
    (9, "calls the shifted F a T"),
    (9, "Hardly."),
    (10, "The score collapses"),
    (11, "each hidden unit's line"),
]


@pytest.mark.parametrize("number, answer", [one for one in FOLDED if one[0] in NUMBERED])
def test_the_answer_to_a_prediction_is_folded(pages, number, answer):
    page = pages[f"{NUMBERED[number].stem}.html"]
    assert answer in "".join(map(str, page.select("details")))
    assert answer not in str(in_the_open(page))
    assert not page.select("details :is(h2, h3, .exercise)")


def test_no_page_asks_for_what_only_a_notebook_can_do(pages):
    asks = r"\bClick|by clicking|Drag a point|raw a large|(?:new|that|its) cell\b|clone|\w\?\?"
    for lesson in LESSONS:
        parts = pages[f"{lesson.stem}.html"].select("article :is(p, li, .exercise)")
        assert not re.findall(asks, " ".join(part.text for part in parts)), lesson.name


def test_the_glossary_links_its_lessons(pages):
    cells = pages["glossary.html"].select("table")[1].select("td:nth-child(2)")
    numbers = [cell for cell in cells if int(cell.text[:2]) in NUMBERED]
    assert numbers and all(cell.a["href"].startswith(cell.a.text) for cell in numbers)


@pytest.mark.browser
def test_search_gives_nothing_away_and_opens_at_the_match(visit):
    page = visit("search.html?q=overshoot")
    results = page.locator("ul.search li")
    expect(results.filter(has_text="Bias units").locator(".context")).to_have_count(1, timeout=WAIT)
    assert "too large a rate makes" not in page.locator("ul.search").inner_text()
    page = visit("search.html?q=botanist")
    page.locator("ul.search a").first.click()
    expect(page.locator("article .highlighted").first).to_be_in_viewport(timeout=WAIT)


@pytest.mark.browser
@pytest.mark.sample(0)
def test_search_prefers_a_whole_phrase_and_a_match_in_the_prose(visit):
    page = visit(f"{NUMBERED[12].stem}.html?highlight=hinge")  # its imports have the word first
    expect(page.locator("article h2 .highlighted")).to_be_in_viewport(timeout=WAIT)
    # The search comes last, since Sphinx marks its words in whichever page is opened next.
    results = visit("search.html?q=least+squares").locator("ul.search li")
    expect(results.first).to_contain_text("ADALINE", timeout=WAIT)


@pytest.mark.browser
def test_a_link_reopens_an_explorer_as_it_was_and_it_fills_the_screen(visit):
    page = visit()
    explorer = woken(page)
    explorer.get_by_label("Learning rate").press("End")
    explorer.get_by_role("button", name="Step back").click()
    said, width = explorer.get_by_role("status").text_content(), explorer.bounding_box()["width"]
    explorer.get_by_role("button", name="Copy link").click()
    again = visit(page.url, base="").locator(".explorer").first
    expect(again.get_by_role("status")).to_have_text(said, timeout=WAIT)
    expect(again).to_be_in_viewport()
    again.get_by_role("button", name="Full screen").click()
    again.get_by_role("button", name="Leave full screen").wait_for()
    assert again.bounding_box()["width"] > width


@pytest.mark.browser
def test_the_front_page_opens_with_a_slider_and_its_sentence_on_a_phone(visit):
    explorer = visit("index.html", width=360).locator(".explorer")
    expect(explorer.get_by_label("Learning rate")).to_be_in_viewport(timeout=WAIT)
    expect(explorer.locator(".echo")).to_be_in_viewport(ratio=0.99)


# Lessons open in a frame, and are all handed the one worker that the first of them starts.
ONE_WORKER = """if (window !== top) window.Worker = function (...given) {
  const isReady = Boolean(top.worker);
  top.worker ??= new top.Worker(...given);
  top.worker.onmessage = (event) => this.onmessage(event);
  this.postMessage = (message) =>
    isReady && message.runtime
      ? setTimeout(() => this.onmessage({ data: { outputs: [] } }))
      : top.worker.postMessage(message);
}"""

CHECK = """async (cell, source) => {
  const until = async (test) => {
    while (!test()) await new Promise((done) => setTimeout(done, 10));
  };
  cell.closest("details")?.setAttribute("open", "");
  cell.scrollIntoView({ behavior: "instant" });
  await until(() => cell.querySelector("textarea"));
  cell.querySelector("textarea").value = source;
  cell.querySelector("textarea").dispatchEvent(new Event("input"));
  cell.querySelector("[name=run]").click();
  await until(() => cell.querySelector(".results").ariaBusy === "false");
  return cell.querySelector(".results").textContent || cell.querySelector(".remark").textContent;
}"""


def wrong_and_right(name, exercise, last_line):
    """Each as it is typed, with CPython's verdict."""
    if isinstance(exercise, Choice):
        wrong = repr(next(iter(exercise.others)))
    else:
        wrong = f"{name}.slips[0]" + ("" if isinstance(exercise, Code) else "[0]")
    lesson = name.partition(".")[0]
    given = eval(wrong, {lesson: importlib.import_module(f"helpers.exercises.{lesson}")})
    right = exercise.answer if isinstance(exercise, Code) else exercise.answer()
    yield f"{name}.check({wrong})", exercise.check(given)
    yield f"{exercise.solution().block}\n{last_line}", exercise.check(right)


@pytest.mark.browser
@pytest.mark.sample(0)
def test_every_exercise_gets_cpythons_verdicts(visit):
    page, statuses = visit("run.html"), []
    page.add_init_script(ONE_WORKER)
    page.route("**/frames/*", lambda request: request.abort())
    page.set_content("<iframe name=lesson width=1200 height=700></iframe>")
    frame = page.frame("lesson")
    for lesson in LESSONS:
        frame.goto(urljoin(page.url, f"{lesson.stem}.html"))
        for cell in (one for one in code_cells(lesson) if one.is_exercise):
            last_line = cell.source.splitlines()[-1]
            name = last_line.partition(".check")[0]
            element = frame.locator(f".cell:has([data-cell='{cell.id}'])")
            if "..." not in cell.source:  # a bug to mend
                assert element.evaluate(CHECK, cell.source).startswith("Not tried yet."), name
            for source, verdict in wrong_and_right(name, EXERCISES[name], last_line):
                card = BeautifulSoup(replace(verdict, advice="")._repr_html_(), "html.parser")
                assert element.evaluate(CHECK, source) == card.text, source
                statuses.append(verdict.status)
    assert statuses == ["Not right yet", "Right"] * sum(map(len, map(exercises_of, LESSONS)))

    # Other cells print what is stored, in the page's Python as they did in this one.
    for lesson in LESSONS:
        frame.goto(urljoin(page.url, f"{lesson.stem}.html"))
        frame.evaluate("localStorage.clear(); dispatchEvent(new Event('storage'))")
        cells = frame.locator(".cell:has(.runner):not(:has(.exercise))").all()
        sources = {one.id: one.source for one in code_cells(lesson)}
        for cell in cells:
            source = sources[cell.locator(".runner").get_attribute("data-cell")]
            stored = "".join(cell.locator(".output:not(.text_html)").all_text_contents())
            said = cell.evaluate(CHECK, source).replace("Done. It printed nothing.", "")
            assert "".join(said.split()) == "".join(stored.split()), source
        assert len(cells) >= 7 or int(lesson.name[:2]) not in (3, 7)
