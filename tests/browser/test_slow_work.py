"""Slow work stops when its visitor moves on, and a study never holds up a simulation."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import harness


@pytest.fixture(scope="module")
def start(browser):
    script, pages = Path(__file__).parent / "apps/slow_page.py", []

    def open_page(job, size):
        pages.append(page := browser.new_page())
        page.goto(f"{server.url}/?job={job}&size={size}")
        return page

    with harness.Server(harness.streamlit(script)) as server:
        yield open_page
    for page in pages:
        page.close()


def test_moving_a_control_of_a_fragment_stops_its_simulation(start):
    page = start("simulation", "brief")
    page.get_by_text("endless").click()
    expect(page.get_by_test_id("stProgress")).to_be_visible()
    page.get_by_text("brief").click()
    expect(page.get_by_test_id("stProgress")).to_be_hidden()
    expect(page.get_by_text("Done.")).to_be_visible()


def test_a_study_holds_up_no_simulation_and_stops_when_its_tab_is_closed(start):
    slow = start("study", "endless")
    expect(slow.get_by_test_id("stProgress")).to_be_visible()
    expect(start("simulation", "brief").get_by_text("Done.")).to_be_visible()
    behind = start("study", "brief")
    expect(behind.get_by_text("Waiting for others' turns.")).to_be_visible()
    slow.close()
    expect(behind.get_by_text("Done.")).to_be_visible()
