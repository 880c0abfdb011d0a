"""The decks: how a talk is read, and how its slides behave in a browser."""

import re
from dataclasses import replace

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from one_neuron.course import read_course
from one_neuron.errors import CourseworkError
from one_neuron.publish.pages.lesson_runs import Findings
from one_neuron.publish.slides.decks import write_decks
from one_neuron.publish.sources import read_lesson
from scripts.lab import WAIT
from scripts.slides import MISFITS, READY, write_slides
from scripts.web import served
from tests.one_neuron.publish.recorded import only_these_rates
from tests.sampling import EXHAUSTIVE

COURSE = read_course()
LESSONS = COURSE.lessons
PERCEPTRON = LESSONS[3]
SHOWN = LESSONS if EXHAUSTIVE else [PERCEPTRON]


def text_of(tag):
    return " ".join(tag.get_text(" ").split())


@pytest.fixture
def deck_of(tmp_path, recwarn):
    """The slides of a lesson on springs, with this talk or with none."""
    [drawn] = [cell.outputs[0] for cell in read_lesson(PERCEPTRON).cells if cell.id == "03-9"]
    printed = [new_output("stream", text="4 cm\n<8> cm\n")]
    cells = [
        new_markdown_cell("# Springs\n\n**Why?**\n\nThey pull.\n\n## Load\n\nIt hangs."),
        new_code_cell("a = 1  # one\nb = a < 2\nprint(b)", id="sums", outputs=printed),
        new_code_cell("draw()", id="coil", outputs=[drawn]),
        new_markdown_cell("## Summary\n\n- They pull.\n\n### Questions\n\n1. Why?", id="end"),
    ]
    nbformat.write(new_notebook(cells=cells), lesson := tmp_path / "Week 1.ipynb")

    def deck_of(talk=None):
        if talk:
            (tmp_path / "talks").mkdir(exist_ok=True)
            (tmp_path / "talks/Week 1.md").write_text(talk, encoding="utf-8-sig", newline="\r\n")
        write_decks(tmp_path, replace(COURSE, folder=tmp_path), {lesson: Findings()})
        assert not [one for one in recwarn if "bs4" in one.category.__module__]
        page = (tmp_path / "slides/Week 1.html").read_text("utf-8")
        return BeautifulSoup(page, "html.parser").select("section")

    return deck_of


def test_a_talk_borrows_from_its_lesson_and_keeps_its_notes_apart(deck_of):
    title, code, picture = deck_of(
        "# Mine\nhttps://example.org\n---\n## Vote: Far?\n\n{{ code sums 1-2 }}\n\n. . .\n\n"
        "{{output sums 2}}\n\nYes. <!-- Say *why*. -->\n\n---\n\n{{ picture coil }}\n\n---\n"
    )
    assert title.h1.text == "Mine" and code["class"] == ["vote"]
    assert [one.text for one in code("pre")] == ["a = 1\nb = a < 2", "<8> cm"]
    assert [text_of(one) for one in code.select(".fragment")] == ["<8> cm", "Yes."]
    assert code.aside.em.text == "why" and "why" not in code.select_one(".body").text
    assert picture.img["src"].startswith("../pictures/") and "Two updates" in picture.img["alt"]


def test_a_lesson_with_no_talk_gets_its_title_pictures_and_summary(deck_of):
    slides = deck_of()
    assert [text_of(one.find(["h1", "h2"])) for one in slides] == ["Springs", "Load", "Summary"]
    assert [text_of(one.select_one(".body")) for one in slides] == ["Why?", "", "They pull."]
    assert slides[1].img


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{{ picture gone }}", "slide 2: its lesson has no code cell with the id gone"),
        ("{{ picture sums }}", "the cell sums has no picture"),
        ("{{ explorer coil }}", "the cell coil has no explorer"),
        ("{{ code sums 2-4 }}", "go from 1 to 3"),
        ("{{ pitcure coil }}", "is not understood"),
        ("Look:\n{{ picture coil }}", "between blank lines"),
        ("One\n. . .\nTwo", "between blank lines"),
        ("$\\frac{1$", "cannot be read"),
    ],
)
def test_a_mistake_in_a_talk_is_named(deck_of, line, cause):
    with pytest.raises(CourseworkError, match=f"(?s)talks/Week 1.md.*{cause}"):
        deck_of(f"# Mine\n\n---\n\n{line}")


def test_links_and_pictures_are_found_from_the_decks_folder(deck_of):
    [slide] = deck_of("![A coil](art/coil.png) [Next](two.ipynb) [Web](https://example.org) $x$")
    assert slide.img["src"] == "../art/coil.png"
    links = [one["href"] for one in slide.select(".body a")]
    assert links == ["../two.html", "https://example.org"]


def test_our_talk_goes_with_our_lesson_and_a_teachers_talk_with_either(tmp_path):
    course, copy = replace(COURSE, folder=tmp_path), tmp_path / PERCEPTRON.name
    assert course.talk_for(PERCEPTRON) in COURSE.talks and course.talk_for(copy) is None
    (tmp_path / "talks").mkdir()
    (own := tmp_path / "talks" / f"{copy.stem}.md").touch()
    assert course.talk_for(PERCEPTRON) == course.talk_for(copy) == own


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The decks, with lesson 03's explorer recorded."""
    with only_these_rates(0.25, 0.5, 1):
        write_slides(folder := tmp_path_factory.mktemp("host") / "neuron", SHOWN, [PERCEPTRON])
    return folder


@pytest.fixture
def visit(site, browser):
    """Any request that leaves the site, or fails, fails the test. So does any script's error."""
    faults = []
    with served(site.parent) as host, browser.new_context() as window:
        base = f"{host}neuron/"
        window.set_default_timeout(WAIT)
        window.route(
            lambda address: not address.startswith(base),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        window.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
        window.on("weberror", lambda error: faults.append(error.error))

        def visit(lesson):
            page = window.new_page()
            page.goto(f"{base}slides/{lesson.stem}.html")
            page.wait_for_function(READY)
            return page

        yield visit
    assert faults == []


def turn_to(page, kind):
    find = f"Reveal.getSlides().findIndex((slide) => slide.matches('.{kind}'))"
    place = page.evaluate(find)
    page.evaluate(f"Reveal.slide({place})")
    return place


def assert_all_fit(page):
    assert page.evaluate(MISFITS) == [], page.url


@pytest.mark.browser
@pytest.mark.sample(0)
def test_every_slide_fits_in_large_type(visit):
    for lesson in filter(COURSE.talk_for, SHOWN):
        with visit(lesson) as page:
            assert_all_fit(page)


@pytest.mark.browser
def test_an_explorer_fits_any_screen_and_survives_the_overview(visit):
    page = visit(PERCEPTRON)
    turn_to(page, "live")
    for width, height in [(1024, 768), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        assert_all_fit(page)
    before = page.locator(".one-neuron-picture").bounding_box()
    for _ in range(2):
        page.keyboard.press("Escape")
        page.evaluate("dispatchEvent(new Event('resize'))")
    assert_all_fit(page)
    assert page.locator(".one-neuron-picture").bounding_box() == before


@pytest.mark.browser
def test_a_slider_keeps_its_keys_and_a_clicker_turns_the_page(visit):
    page = visit(PERCEPTRON)
    live = turn_to(page, "live")
    rate, sentence = page.locator("[name=learning_rate]"), page.locator(".one-neuron-sentence")

    def slide_after(*keys):
        for key in keys:
            page.keyboard.press(key)
        return page.evaluate("Reveal.getIndices().h")

    rate.click()
    assert slide_after("End", "Home", "ArrowRight", "ArrowUp", "ArrowLeft") == live
    expect(rate).to_have_value("1")
    assert slide_after("PageDown") == live + 1 and slide_after("PageUp") == live
    expect(rate).to_have_value("1")
    page.get_by_role("button", name="Rewind").click()
    page.get_by_role("button", name="Step forward").click()
    assert slide_after("Space") == live
    expect(sentence).to_contain_text("Step 2 ")
    assert slide_after("ArrowRight") == live + 1 and slide_after("ArrowLeft") == live
    rate.focus()
    assert slide_after("Escape", "ArrowRight") == live + 1
    assert not page.evaluate("Reveal.isOverview()")


@pytest.mark.browser
def test_each_step_waits_for_a_key(visit):
    page = visit(PERCEPTRON)
    turn_to(page, "answer")
    for shown in range(3):
        expect(page.locator(".present .fragment:visible")).to_have_count(shown)
        page.keyboard.press("PageDown")


@pytest.mark.browser
def test_the_speakers_window_shows_the_notes_and_stays_on_the_slide(visit):
    page = visit(PERCEPTRON)
    live = turn_to(page, "live")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("set η = 0.25", timeout=WAIT)
    mirror = opened.value.frame_locator("#current-slide iframe")
    expect(mirror.locator("section.present.live")).to_be_visible(timeout=WAIT)
    assert page.evaluate("Reveal.getIndices().h") == live


@pytest.mark.browser
def test_each_slide_prints_as_a_page(visit):
    page = visit(PERCEPTRON)
    pages = re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))
    assert len(pages) == page.locator("section").count()
    page.emulate_media(media="print")
    expect(page.locator(".live figure > img")).to_be_visible()
