"""The Practice page, at a phone's width."""

import re

import pytest
from playwright.sync_api import expect

from one_neuron.publish.in_page.practice import read_number
from scripts.lab import WAIT

pytestmark = [pytest.mark.browser, pytest.mark.filterwarnings("ignore:::myst_parser")]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def page(browser, host):
    """The tests share one page, and so one Python. A new address only changes what it shows."""
    errors = []
    with browser.new_context(**PHONE) as window:
        window.set_default_timeout(WAIT)
        window.on("weberror", lambda error: errors.append(error.error))
        (page := window.new_page()).goto(f"{host}one/practice-problems.html")
        yield page
    assert errors == []


def show(page, address, heading):
    page.evaluate("address => { localStorage.clear(); location.hash = address }", address)
    expect(page.locator("form h2")).to_contain_text(heading, timeout=WAIT)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def another(page):
    before = page.locator("form h2").inner_text()
    press(page, "Another")
    expect(page.locator("form h2")).not_to_have_text(before, timeout=WAIT)


def expect_verdict(page, words):
    press(page, "Check")
    expect(page.locator(".results")).to_contain_text(words, timeout=WAIT)


def fill_in(page, *, adding=False):
    a, b = map(int, re.findall(r"\d+", page.locator(".question").inner_text()))
    page.get_by_role("textbox", name="area").fill(str(a + b if adding else a * b))
    page.get_by_role("textbox", name="change").fill(f"{a}/4")
    press(page, "Change the sign of change")


def standings(page):
    return page.locator(".skills span")


def test_the_first_problem_and_its_help_need_no_python(browser, host):
    with browser.new_context(**PHONE) as window:
        window.route("**/*.bin", lambda request: request.abort())
        (page := window.new_page()).goto(f"{host}one/1_area.html")
        page.get_by_role("link", name="Practise this lesson").click()
        expect(page.locator(".question")).to_contain_text("Sides", timeout=WAIT)
        press(page, "Hint")
        press(page, "Solution")
        expect(page.locator(".help")).to_contain_text(re.compile(r"Hint 1. One <b>.It is \d+"))
        fill_in(page)
        press(page, "Check")
        expect(page.get_by_text("Python could not be loaded")).to_be_visible(timeout=WAIT)


def test_a_verdict_is_for_what_the_boxes_hold_and_going_back_finds_them_again(page):
    show(page, "skill=sides&number=700", "problem 700")
    fill_in(page, adding=True)
    expect_verdict(page, "That adds the sides.")
    page.get_by_role("textbox", name="area").fill("1,000")
    expect(page.locator(".results")).to_be_empty()
    expect_verdict(page, "“area” needs a number")
    fill_in(page)
    expect_verdict(page, "Right.")
    expect(standings(page)).to_have_text(["missed"])  # only the first try counts
    typed = page.get_by_role("textbox", name="area").input_value()
    another(page)
    expect(page.get_by_role("textbox", name="area")).to_have_value("")
    page.go_back()
    expect(page.get_by_role("textbox", name="area")).to_have_value(typed, timeout=WAIT)
    expect(page.locator(".results")).to_be_empty()


def test_three_right_make_a_skill_sound_and_a_missed_one_comes_back(page):
    show(page, "skill=sides&number=5&only=yes", "problem 5")
    for standing in "begun", "begun", "sound":
        fill_in(page)
        expect_verdict(page, "Right.")
        expect(standings(page)).to_have_text([standing])
        another(page)
    order = page.evaluate(
        """async () => {
          const folder = document.querySelector("script[src*='book.js']").src;
          const record = new (await import(new URL("practice_record.js", folder))).Record();
          const skills = ["sides", "b", "c", "d", "e"].map((name) => ({ name }));
          record.add(skills[1], 1, false);
          return Array.from({ length: 7 }, () => {
            const skill = record.nextSkill(skills);
            record.noteShown(skill, 1);
            return skill.name;
          });
        }"""
    )
    assert order[::3] == ["b"] * 3 and order.count("b") == 3 and "sides" not in order


def test_formulas_and_pictures_are_answered_by_tapping(page):
    show(page, "skill=formula&number=90&earlier=yes", "(harder): problem 90")
    expect(page.locator(".answers svg")).to_have_count(2)
    expect(standings(page)).to_have_count(3)
    page.locator(".option").first.tap()
    expect_verdict(page, "That divides.")
    show(page, "skill=rises&number=12", "problem 12")
    rises = "-" not in page.locator(".question img").get_attribute("alt")
    for name, answer in ("rises", rises), ("falls", not rises):
        page.get_by_role("group", name=name).get_by_text(str(answer).lower()).tap()
    expect_verdict(page, "Right.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    show(page, "skill=rises&number=13", "Read a line")
    expect(page.get_by_text("does not have the problem that the link names")).to_be_visible()


FINGERPRINTS = """
import hashlib
from helpers import practice
for one in practice.skills():
    made = map(one.problem, range(1, 31))
    texts = [(repr(p), p.working, p.exercise.hints) for p in made]
    if one.make.__module__.startswith("helpers."):
        print(one.name, hashlib.sha256(repr(texts).encode()).hexdigest()[:8])
"""


@pytest.mark.sample(0)
def test_each_number_gives_the_same_problem_in_the_browser_as_here(page, capsys):
    outputs = page.evaluate(
        """async (source) => {
          const folder = document.querySelector("script[src*='book.js']").src;
          const { Python } = await import(new URL("python.js", folder));
          const { python } = JSON.parse(document.querySelector("script[data-for]").textContent);
          return new Python(python, location.href).run([{ source }], () => {});
        }""",
        FINGERPRINTS,
    )
    exec(FINGERPRINTS, {})
    assert outputs[-1]["text"].splitlines() == capsys.readouterr().out.splitlines()


@pytest.mark.parametrize("text", ["1/0", "1e999", "nan", "1.2.3", "--1", "9" * 400, "½", "-"])
def test_what_is_not_a_plain_number_is_refused(text):
    assert read_number(text) is None
