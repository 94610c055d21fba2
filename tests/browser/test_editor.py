"""The table editor in Chromium: what it shows is what is computed."""

from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser import editing, harness
from tests.browser.editing import cell, cells, message
from tests.browser.harness import PHONE, ROOT, metric

COHEN = [["88", "10", "2"], ["14", "40", "6"], ["18", "10", "12"]]
AXE = ROOT / "node_modules/axe-core/axe.min.js"


@pytest.fixture(scope="module")
def server(browser):
    script = Path(__file__).parent / "apps/editor_app.py"
    with harness.Server(harness.streamlit(script), PYTHONPATH=str(ROOT)) as server:
        yield server


@contextmanager
def stalled(server):
    """As on a slow connection: all that is done meanwhile reaches the app at once."""
    process = psutil.Process(server.process.pid)
    process.suspend()
    try:
        yield
    finally:
        process.resume()


def computed(page, text):
    expect(page.get_by_test_id("stText").filter(has_text=text)).to_be_visible()


def test_names_and_counts_typed_without_a_pause_are_all_kept(visit, server):
    page = visit("home")
    page.get_by_role("columnheader").get_by_label("Name of category 2").click()
    assert cells(page) == COHEN  # a heading is for renaming, and never sorts
    page.get_by_role("rowheader").get_by_label("Name of category 1").click()
    page.keyboard.type("Low\nMid\nHigh")
    with stalled(server):
        for key in ["Tab", "7", "ArrowUp", "8", "ArrowRight", "9", "Enter", "1", "Escape"]:
            page.keyboard.press(key)
    computed(page, "(((88, 10, 2), (8, 9, 6), (7, 10, 12)), ('Low', 'Mid', 'High'))")
    assert cells(page) == [["88", "10", "2"], ["8", "9", "6"], ["7", "10", "12"]]
    expect(cell(page, 2, 1)).to_be_focused()
    expect(editing.editor(page).locator("tfoot td.total")).to_have_text(["103", "29", "20", "152"])

    page.keyboard.type("1,200")
    cell(page, 2, 1).blur()  # as a clicker's key does
    computed(page, "(7, 1200, 12)")
    cell(page, 0, 1).click()
    for count in ("40", "9", "6", "45"):  # from a row's last count to the next row's first
        page.keyboard.type(count)
        page.keyboard.press("Tab")
    computed(page, "(((88, 40, 9), (6, 45, 6), (7, 1200, 12)), ('Low', 'Mid', 'High'))")
    editing.type_in(page, 0, 0, "12.5")
    editing.type_in(page, 0, 1, "5.0")
    expect(message(page)).to_contain_text("“12.5” is not a whole number")
    assert cells(page)[0] == ["88", "5", "9"]


def test_any_weight_is_used_as_typed(visit):
    page = visit("home")
    costs = page.locator(".st-key-costs")
    for (i, j), weight in {(0, 1): "0.2", (0, 2): "0,7", (1, 2): "1"}.items():
        editing.type_in(costs, i, j, weight)
        editing.type_in(costs, j, i, weight)
    expect(metric(page, "Weighted")).to_have_text("0.367")
    editing.type_in(costs, 1, 1, "25")
    expect(message(costs)).to_contain_text("agreement costs nothing")

    judges = page.locator(".st-key-judges")
    judges.get_by_role("button", name="Add a judge").click()
    judges.get_by_role("button", name="Add an applicant").click()
    editing.type_in(judges, 3, 2, "b")
    judges.get_by_role("button", name="Remove judge 1").dblclick()
    computed(page, "(('A', None), ('A', None), ('B', None), (None, 'B'))")
    assert cells(judges) == [["A", ""], ["A", ""], ["B", ""], ["", "B"]]


def test_a_paste_grows_the_table_and_a_preset_replaces_it_even_mid_edit(visit, server):
    page = visit("home")
    editing.paste(page, "20\t3\t1\t0\n4\t18\t3\t1\n1\t4\t17\t3\n0\t2\t5\t18\n", 1, 1)
    computed(
        page, "(0, 2, 5, 18)), ('Personality disorder', 'Neurosis', 'Psychosis', 'Category 4')"
    )
    expect(cell(page, 1, 1)).to_be_focused()
    page.get_by_role("button", name="Undo").click()
    expect(metric(page, "Kappa")).to_have_text("0.492")

    cell(page, 0, 0).fill("1")
    page.get_by_text("Likert").hover()
    page.mouse.down()  # the edit is answered while the preset is still being pressed
    computed(page, "(((1, 10, 2)")
    page.mouse.up()
    computed(page, "(((120, 3")
    page.get_by_text("Cohen").click()
    expect(cell(page, 0, 0)).to_have_value("88")

    with stalled(server):
        cell(page, 0, 0).fill("1")
        cell(page, 0, 1).fill("2")
        page.get_by_text("Likert").click()
        cell(page, 1, 0).fill("9")  # typed into a table that is about to go
        cell(page, 1, 1).fill("9")
    computed(page, "(((120, 3, 3, 3, 3, 3, 3), (3, 120, 3,")
    editing.answered(page)
    assert [row[:2] for row in cells(page)[:2]] == [["120", "3"], ["3", "120"]]


def test_an_edit_made_while_the_server_restarts_is_computed(visit, server):
    page = visit("home")
    server.__exit__()
    cell(page, 0, 0).fill("50")
    cell(page, 0, 0).press("Enter")
    expect(page.get_by_text("Waiting for the server").first).to_be_visible()
    server.__enter__()
    computed(page, "((50, 10, 2), (14, 40, 6)")
    assert cells(page)[0] == ["50", "10", "2"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_projector_and_a_phone_and_passes_axe(visit, require, scheme):
    if projector := scheme == "light":
        page = visit("?present=true", color_scheme=scheme)
        page.get_by_text("Likert").click()
        expect(cell(page, 6, 6)).to_be_visible()
        assert editing.editor(page).bounding_box()["height"] <= 400
    else:
        page = visit("home", PHONE, color_scheme=scheme)
    expect(cell(page, 0, 0)).to_have_css("font-size", "20px" if projector else "16px")
    cut = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1"
    cut += " || part.scrollHeight > part.clientHeight + 2).length"
    assert not editing.editor(page).locator(".frame, textarea").evaluate_all(cut)
    editing.type_in(page, 0, 0, "ten")
    require(AXE.exists(), "axe-core: run `npm install --no-save --prefix . axe-core@4`")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert not page.evaluate("axe.run('.st-key-counts, .st-key-costs, .st-key-judges')")[
        "violations"
    ]
