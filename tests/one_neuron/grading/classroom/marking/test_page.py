"""`one-neuron mark`, in Chromium."""

import http.client
import json
import shutil

import psutil
import pytest
from playwright.sync_api import expect

from one_neuron.grading.classroom.marking.store import Store
from scripts.lab import WAIT
from scripts.marking_page import marking_page
from tests.one_neuron.grading.classroom.marking.marker import Marker, feedback, update
from tests.one_neuron.grading.course_kit import read_rows, write_rows

pytestmark = pytest.mark.browser
expect.set_options(timeout=WAIT)


@pytest.fixture
def windows(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(WAIT)
    faults = []
    context.on("weberror", lambda fault: faults.append(fault.error))
    yield context
    context.close()
    assert faults == []


def visit(windows, address):
    page = windows.new_page()
    page.goto(address)
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def marks(course):
    return [(r["mark"], r["comment"]) for r in read_rows(course.sheet) if r["question"] == "why"]


def arrive(page, name, *keys):
    """Press keys that lead to a student, and wait until their answer can be read."""
    press(page, *keys)
    expect(page.locator("main:not([inert]) #name")).to_have_text(name)


def changes(course, field):
    return [change.value for change in Store(course.out).changes.values() if change.field == field]


def test_a_class_is_marked_by_keyboard_and_outlives_a_kill(varied, windows):
    with marking_page(varied.out) as served:
        page = visit(windows, served.address)
        arrive(page, "ann_1", "Enter")
        arrive(page, "bob_2", "1", "2", "3", "3", ";", *"Say 0", "Control+Enter")
        arrive(page, "cy_3", "0", ";", "s", "ArrowDown", "Enter", "Escape", "Enter")
        expect(page.locator("#left")).to_have_text("1")
        press(page, "m", "7", "Enter")
        expect(page.locator("#mark .problem")).to_contain_text("from 0 to 4")
        expect(page.locator("main:not([inert]) #points")).to_be_focused()
        arrive(page, "bob_2", "Backspace", "2", "Escape", "ArrowLeft")
        arrive(page, "ann_1", "ArrowLeft")
        expect(page.locator("[name=tick]:checked")).to_have_count(2)
        expect(page.locator("#left")).to_have_text("0")

        served.process.kill()
        press(page, "3")
        expect(page.locator("#saved")).to_have_text("Not saved")
        expect(page.locator("#offline")).to_be_visible()
    update(varied)
    assert marks(varied) == [("3.5", "Say 0"), ("0", "Say 0"), ("2", "")]

    with marking_page(varied.out, "--port", str(served.port)) as again:
        visit(windows, again.address)
        expect(page.locator("#saved")).to_have_text("Saved")
    assert marks(varied)[0] == ("4", "Say 0")


@pytest.mark.sample(0)
def test_no_stray_key_or_double_click_changes_a_mark(varied, windows):
    with marking_page(varied.out) as served:
        page = visit(windows, served.address)
        arrive(page, "ann_1", "Enter")
        page.dblclick(".line >> nth=1")
        press(page, " ", ";", *"Good.", "Enter", *"For 1 more, say 0.")
        expect(page.locator("#saved")).to_have_text("Saved")
        page.clock.install()
        press(page, "Escape", "m", "2")
        page.clock.run_for(1000)  # however slowly it is typed, the 2 of 25 is no mark
        press(page, "5", "Enter")
        expect(page.locator("#mark .problem")).to_contain_text("from 0 to 4")
        expect(page.locator("main:not([inert]) #points")).to_be_focused()
        press(page, "Escape")
        expect(page.locator("#points")).to_have_value("2.5")

        arrive(page, "bob_2", "Enter")
        page.clock.set_fixed_time(10**9)  # so each sentence is typed in one go
        words = ("Fine: 1 = 2\n", "could be clearer", "Correct for 0\n", "for 3 of them\n")
        for sentence in (*words, "2 of 3", "0.5", "1st point", "2nd", "3s"):
            for key in sentence:
                press(page, "Shift+" * key.isupper() + key)
            expect(page.locator("#paused")).to_be_visible()
            press(page, "Escape")

        on_its_way = []
        page.route("**/next/**", lambda route: on_its_way.append(route))
        press(page, "Enter")
        expect(page.locator("main[inert]")).to_be_attached()
        while not on_its_way:
            press(page, "Shift")  # routes are handled only during a call
        press(page, "=")  # before the next answer can have been read
        on_its_way.pop().continue_()
        arrive(page, "cy_3")
        press(page, "1", "Escape", "s")

        page.dblclick("text=Grant an extension")
        expect(page.locator(".granted")).to_be_visible()
        page.dblclick("button:text('Withdraw')")
        page.click("text=Grant an extension")
        expect(page.locator(".granted")).to_be_visible()
    given = [mark and mark["points"] for mark in changes(varied, "mark")]
    taken_back = ["2.5", None, "0", None, "1", None, "2.5", None, "0.5", None]
    assert given == ["2.5", *taken_back]
    assert marks(varied) == [("2.5", "Good.\nFor 1 more, say 0."), ("", ""), ("", "")]
    assert changes(varied, "extension") == [True, None, True]


@pytest.mark.sample(0)
def test_what_was_typed_is_saved_or_holds_the_marker_back(varied, windows):
    with marking_page(varied.out) as served:
        page = visit(windows, served.address)
        page.fill("#penalty-points", "10")
        page.click("[data-start]")
        expect(page.locator("[data-confirm] .problem")).to_contain_text("Not saved.")
        expect(page.locator("main:not([inert]) #penalty-points")).to_be_focused()
        press(page, "Escape")
        expect(page.locator("#penalty-points")).to_have_value("")

        page.click("#checked summary")
        page.click("#checked a")
        arrive(page, "ann_1")
        press(page, "m", "1")
        page.click("[data-key=enter]")
        expect(page.locator(".panel .problem")).to_contain_text("Give a reason.")
        page.fill("[name=reason]", "Half right.")
        page.dblclick("[data-key=enter]")
        arrive(page, "bob_2")
    assert [given["points"] for given in changes(varied, "override of double_check")] == [1]
    assert changes(varied, "late penalty") == []


@pytest.mark.sample(0)
def test_saved_is_said_only_of_what_the_server_holds(varied, windows):
    with marking_page(varied.out) as served:
        one, other = visit(windows, served.address), visit(windows, served.address)
        arrive(one, "ann_1", "Enter")
        one.click("[data-give=full]")
        expect(one.locator("#saved")).to_have_text("Saved")
        other.goto(one.url)
        other.click("[data-give=none]")
        expect(one.locator("#saved")).to_have_text("Changed elsewhere")
        press(one, "Escape")
        expect(one.locator("#points")).to_have_value("0")
        expect(one.locator("#saved")).to_have_text("Saved")

        other.click("[data-give=full]")
        expect(other.locator("#saved")).to_have_text("Saved")
        one.click("[data-give=none]")  # as this window shows already
        expect(one.locator("#notice")).to_contain_text("Both are kept")
        press(one, "Escape")
        expect(one.locator(".conflict button b")).to_have_text(["4", "0"])

        arrive(one, "bob_2", "ArrowRight")
        press(one, "m", "1", ";", *"One")
        for aside, words in [(".line >> nth=1", " 2"), ("#prompt summary", " 3")]:
            one.click(aside)
            press(one, *words)
        press(one, "Control+Enter")
        arrive(one, "cy_3")
    assert marks(varied)[1] == ("2.5", "One 2 3")


@pytest.mark.sample(0)
def test_two_windows_and_the_sheet(varied, course_elsewhere, windows):
    with marking_page(varied.out) as served:
        one, other = visit(windows, served.address), visit(windows, served.address)
        for page in (one, other):
            arrive(page, "ann_1", "Enter")
        press(one, "1", ";", *"Mine.", "Escape")
        expect(one.locator("#saved")).to_have_text("Saved")
        press(other, "2", ";", *"Good")
        expect(other.locator("#notice")).to_contain_text("also changed elsewhere")
        expect(other.locator("#saved")).to_have_text("Changed elsewhere")
        press(other, *", but short.", "Control+Enter")
        rivals = other.locator(".conflict button b")
        expect(rivals).to_have_text(["1", "2.5", "Mine.", "Good, but short."])
        press(other, "=", "3")  # the rest of what a quick marker types does not settle it
        rivals.first.dblclick()
        expect(other.locator("#points")).to_have_value("1")
        rivals.last.click()
        expect(other.locator("#comment")).to_have_value("Good, but short.")

        press(other, "o")
        other.fill("#penalty-points", "1")
        other.select_option("[name=unit]", "points")
        other.dblclick("#penalty-save")
        expect(other.locator("main")).to_contain_text("Late work loses 1 point,")
        with other.expect_download() as download:
            other.click("text=grades.csv")
        assert [row["total"] for row in read_rows(download.value.path())] == ["7", "3", "5", ""]

        link = other.locator("text=grades.csv").element_handle()
        ann, bob, *rest = read_rows(varied.sheet)
        write_rows(varied.sheet, [ann, bob | {"mark": "2", "comment": "From the sheet."}, *rest])
        with other.expect_download():  # which waits for the results
            other.click("text=grades.csv")
        expect(other.locator("#files")).to_contain_text("Up to date")
        expect(other.locator("#files")).not_to_contain_text("Answers to mark")
        other.locator("#files p").evaluate_all("all => all.forEach((words) => words.remove())")
        expect(other.locator("#files")).to_contain_text("Up to date")
        assert link.evaluate("link => link.isConnected")  # or a click on it could be lost
        assert "From the sheet." in feedback(varied, "bob")

    with marking_page(course_elsewhere, "--port", str(served.port)) as again:
        visit(windows, again.address)
        other.fill("#penalty-points", "9")
        other.click("#penalty-save")
        expect(other.locator("form:has(#penalty-save)")).to_contain_text("no longer open")


@pytest.fixture
def course_elsewhere(graded_once, tmp_path):
    return shutil.copytree(graded_once / "out", tmp_path / "elsewhere")


def test_every_page_is_private_inert_and_fits_a_phone(varied, windows, monkeypatch, tmp_path):
    lax = {"ServerApp": {"ip": "127.0.0.2"}, "IdentityProvider": {"token": ""}}
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(lax))
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    marker, asked = Marker(varied.out), []
    ann, bob, di = map(marker.handle, ("ann", "bob", "di"))
    views = ["", f"answer/2/{bob}", f"answer/3/{ann}", f"answer/0/{bob}", f"notebook/{bob}"]
    views += [
        f"student/{bob}",
        f"student/{di}",
        "results/report.html",
        "results/feedback/bob_2.html",
    ]
    with marking_page(varied.out) as served:
        sockets = psutil.Process(served.process.pid).net_connections()
        assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
        for view in [*views, f"submitted/{di}", "status"]:
            assert status_with_no_token(served.port, "GET", f"/mark/{view}") == 302
        assert status_with_no_token(served.port, "POST", "/mark/save") == 403

        page, root = visit(windows, served.address), f"http://127.0.0.1:{served.port}"
        for path in (
            "api/kernels",
            "api/contents",
            "files/README.md",
            "mark/results/..%2Fhw.ipynb",
        ):
            assert page.goto(f"{root}/{path}", referer=root).status in (400, 404)
        page.on("request", lambda request: asked.append(request.url))
        page.set_viewport_size({"width": 360, "height": 700})
        files = [varied.out / "report.html", *varied.out.glob("feedback/*")]
        for address in [*(f"{root}/mark/{view}" for view in views), *(f.as_uri() for f in files)]:
            assert page.goto(address).ok
            page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
            assert page.title() != "ran"
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
    assert [
        url for url in asked if not url.startswith((f"{root}/mark/", varied.out.as_uri()))
    ] == []


def status_with_no_token(port, method, path):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request(method, path)
    status = connection.getresponse().status
    connection.close()
    return status
