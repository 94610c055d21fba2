"""Whole studies through the page: fifty variables, and the largest uploads beside a class."""

import asyncio
import threading
import time

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import expect

from tests.browser.harness import EAVESDROP, Server, chromium, settle

from .classroom import lesson, study
from .measure import heading, row
from .student import arrive

PATIENCE = 60_000  # milliseconds
LESSON = "paradoxes?step=bias"
PANELS = (
    "Why the raters disagree",
    "The table, and each category",
    "Pairs of raters, and each rater left out",
    "Other coefficients",
    "Subjects to discuss",
    "Raters against a reference",
)


def rated(subject, random, categories=5):
    truth = random.integers(1, categories + 1, subject.max() + 1)[subject]
    guess = random.integers(1, categories + 1, len(subject))
    return np.where(random.random(len(subject)) < 0.7, truth, guess)


def long_file(subjects, each, raters, variables):
    """A row for each subject and rater, where `each` of the `raters` rate a subject."""
    random, subject = np.random.default_rng(0), np.arange(subjects).repeat(each)
    first, step = (random.integers(1, n + 1, subjects) for n in (raters, raters // each))
    rater = (first[:, None] + step[:, None] * np.arange(each)).ravel() % raters
    columns = {"item": subject, "rater": [f"r{i}" for i in rater]}
    columns |= {f"question {v + 1}": rated(subject, random, 2 + v % 5) for v in range(variables)}
    return pd.DataFrame(columns).to_csv(index=False).encode()


def wide_file(subjects, raters):
    codes = rated(np.arange(subjects).repeat(raters), np.random.default_rng(0))
    names = [f"Rater {i + 1}" for i in range(raters)]
    table = pd.DataFrame(codes.reshape(subjects, raters), columns=names)
    return table.rename_axis("item").to_csv().encode()


LARGEST = {
    "1,000,000 subjects × 2 raters": lambda: wide_file(1_000_000, 2),
    "Two files of 500,000 subjects × 2 raters": lambda: wide_file(500_000, 2),
    "200,000 subjects × 10 raters": lambda: wide_file(200_000, 10),
    "440,000 subjects, 3 of 200 raters each": lambda: long_file(440_000, 3, 200, 1),
    "400,000 subjects, 3 of 5,000 raters each": lambda: long_file(400_000, 3, 5000, 1),
    "50 variables × 10,000 subjects × 4 raters": lambda: long_file(10_000, 4, 4, 50),
}


def as_file(name, content):
    return {"name": name, "mimeType": "text/csv", "buffer": content}


def upload(page, content):
    page.locator("input[type=file]").first.set_input_files(as_file("study.csv", content))
    page.get_by_role("button", name="Show the result").click()
    expect(page.get_by_text("Report to print")).to_be_visible(timeout=PATIENCE)


def opened(browser, server):
    page = browser.new_page()
    page.add_init_script(EAVESDROP)
    page.set_default_timeout(PATIENCE)
    page.goto(f"{server.url}/your_data")
    return settle(page)


def pick_first(page, label):
    box = settle(page).get_by_label(label, exact=label == "Variable")
    box.evaluate("box => box.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(700)  # a panel that is still unfolding scrolls, which closes the menu
    box.click()
    page.get_by_role("option").first.click()
    settle(page)


def compare_with_itself(page, content):
    settle(page).get_by_text("Did agreement improve?").click()
    too_large = page.get_by_text("too large to compare")
    page.get_by_text("Drop the other file").or_(too_large).wait_for()
    if too_large.count():
        return
    settle(page).locator("input[type=file]").last.set_input_files(as_file("other.csv", content))
    page.get_by_role("button", name="Show the result").click()
    page.get_by_text("The same subjects, rated again").click()
    page.get_by_text("These differences as CSV").wait_for()


def analyse_in_full(server, content, finished):
    """Every panel, a reference, a second file if allowed, and every download. Returns seconds."""
    try:
        with chromium() as browser:
            page, start = opened(browser, server), time.perf_counter()
            upload(page, content)
            answered = time.perf_counter() - start
            if page.get_by_text("One variable in detail").count():
                pick_first(page, "Variable")
                page.get_by_text(PANELS[0]).wait_for()
            for panel in [panel for panel in PANELS if page.get_by_text(panel).count()]:
                page.get_by_text(panel, exact=True).click()
                expander = page.get_by_test_id("stExpander").filter(has_text=panel)
                expander.get_by_test_id("stElementContainer").first.wait_for(state="attached")
                settle(page)
            pick_first(page, "The reference: one column")
            page.keyboard.press("Escape")
            page.get_by_text("Confusion table of").wait_for()
            compare_with_itself(page, content)
            settle(page)
            for button in page.locator("[class*=st-key-download] button").all():
                with page.expect_download():
                    button.click()
            assert not page.get_by_test_id("stException").count()
            return answered, time.perf_counter() - start
    finally:
        finished.set()


async def peak_memory(server, until):
    process, peak = psutil.Process(server.process.pid), 0
    while not until():
        peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children()]))
        await asyncio.sleep(0.05)
    return peak / 2**20


async def beside_a_class(server, content, students):
    finished = threading.Event()
    async with arrive(server, LESSON):  # the lecturer has the page open already
        seconds, peak, *times = await asyncio.gather(
            asyncio.to_thread(analyse_in_full, server, content, finished),
            peak_memory(server, finished.is_set),
            *(study(server, LESSON, finished.is_set) for _ in range(students)),
        )
    return seconds, peak, np.concatenate([moves for _, moves in times])


def run_variables():
    heading("Fifty variables of 1,000 subjects and 4 raters, from upload to the finished table")
    content = long_file(1000, 4, 4, 50)
    with Server() as server, chromium() as browser:
        process = psutil.Process(server.process.pid)
        for state in ("just started", "warm"):
            page = opened(browser, server)
            before, start = sum(process.cpu_times()[:2]), time.perf_counter()
            upload(page, content)
            elapsed, used = time.perf_counter() - start, sum(process.cpu_times()[:2]) - before
            row(f"The server's CPU time, {state}", used, unit="s", at_most=3)
            row(f"Until the browser shows it, {state}", elapsed, unit="s")


def run_largest():
    heading("The largest uploads, analysed in full while 100 students move a slider")
    with Server() as server:
        row("With no upload, 95th percentile", asyncio.run(lesson(server, LESSON))[0])
    for name, make in LARGEST.items():
        content = make()
        with Server() as server:
            (answered, done), peak, moves = asyncio.run(beside_a_class(server, content, 100))
        row(f"{name} ({len(content) / 1e6:.0f} MB): to the result", answered, unit="s")
        row("… to the last download", done, unit="s")
        row("… the others' reruns, 95th percentile", np.percentile(moves, 95), at_most=250)
        row("… the server's peak memory", peak, unit="MB", at_most=690)
