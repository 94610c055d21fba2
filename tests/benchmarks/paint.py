"""From a key press to the last paint that it causes, in Chromium; and a cold start."""

import time
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from pages.course import contents
from tests.browser import editing
from tests.browser.harness import (
    DESKTOP,
    EAVESDROP,
    LAPTOP,
    PHONE,
    ROOT,
    Server,
    chromium,
    settle,
    streamlit,
    walk,
)
from tests.browser.network import Relay

from .library import as_file, scores
from .measure import heading, row

BASELINES = Path(__file__).parent / "baselines"
EDITORS = "chance?step=kappa", "weights?step=5", "paradoxes?step=3", "fleiss?step=kappa"
# Notes the frame after each change to a text or a chart, until the page has been still a while.
# For a slider inside a chart only the chart counts: Streamlit holds its report back for 150 ms.
STOPWATCH = """() => { window.lap = new Promise((done, fail) => {
  let pressed, painted, quiet = setTimeout(() => fail("The key changed nothing."), 10000)
  addEventListener("keydown", event => pressed = event.timeStamp, {capture: true, once: true})
  const watch = new MutationObserver(changes => {
    const shown = change => change.target.closest?.("svg.marks")
      || change.type != "attributes" && !document.activeElement.closest(".vega-bind")
    const own = change => (change.target.parentElement ?? change.target).closest(
      "[data-testid=stSlider], [data-testid=stDataFrame]")
    if (!pressed || !changes.some(change => shown(change) && !own(change))) return
    requestAnimationFrame(() => setTimeout(() => {
      painted = performance.now()
      clearTimeout(quiet)
      quiet = setTimeout(() => { watch.disconnect(); done(painted - pressed) }, 300)
    }))
  })
  watch.observe(document.querySelector("[data-testid=stMainBlockContainer]"),
    {subtree: true, childList: true, characterData: true, attributes: true})
}) }"""
MOVING = {
    "chance?step=the_table": "Drop the dots again",
    "chance?deals=2": "Deal again",
    "standard_errors?samples=100": "Repeat it 100 times",
    "permutation?step=shuffle": "Shuffle",
}
# Notes the time of each frame in which a dot has moved.
FRAME_COUNTER = """() => {
  window.counter?.disconnect()
  window.drawn = []
  window.counter = new MutationObserver(changes => {
    const frame = document.timeline.currentTime
    if (frame !== drawn.at(-1) && changes.some(change => change.target.closest(".mark-symbol")))
      drawn.push(frame)
  })
  counter.observe(document.body, {subtree: true, attributeFilter: ["transform"]})
}"""


def press(page, key):
    page.evaluate(STOPWATCH)
    page.keyboard.press(key)
    return page.evaluate("window.lap")


def open_page(browser, url, **options):
    page = browser.new_page(viewport=DESKTOP, **options)
    page.add_init_script(EAVESDROP)
    page.goto(url)
    return settle(page)


def back_and_forth(page):
    """The laps of the page's first slider, if it has one: a step one way, and a step back."""
    slider = page.get_by_test_id("stMain").get_by_role("slider").first
    if not slider.count():
        return None
    slider.focus()
    at_top = slider.input_value() == slider.get_attribute("max")
    keys = ["ArrowRight", "ArrowLeft"][:: -1 if at_top else 1]
    return (press(page, key) for key in cycle(keys))


def type_in_data_editor(page, number):
    """It draws on a canvas, and opens a field over the selected cell."""
    canvas = page.get_by_test_id("data-grid-canvas").bounding_box()
    page.mouse.click(canvas["x"] + canvas["width"] - 30, canvas["y"] + 52, delay=60)
    page.wait_for_selector("[data-testid=glide-cell-1-0][aria-selected=true]", state="attached")
    page.keyboard.press("Enter")
    page.locator("#portal input").fill(str(number))
    page.wait_for_timeout(60)


def edits(page):
    """In our editor, or on the baseline's page in st.data_editor."""
    for number in cycle(range(2, 10)):
        if editing.editor(page).count():
            editing.cell(page, 0, 1).fill(str(number))
        else:
            type_in_data_editor(page, number)
        yield press(page, "Enter")


def in_turns(ours, baseline, laps):
    """Both medians, so that both meet the same noise. The first two laps warm the caches."""
    return np.median(list(islice(zip(ours, baseline), 2, 2 + laps)), axis=0)


@contextmanager
def beside(baseline):
    """A browser, the baseline's page in it, and the app's address."""
    with chromium() as browser, Server(streamlit(BASELINES / baseline)) as floor, Server() as app:
        yield browser, open_page(browser, floor.url), app.url


def run_sliders():
    heading("A slider's key press to paint, on every step that has a slider")
    with beside("one_number.py") as (browser, bare, url):
        baseline = back_and_forth(bare)
        page = open_page(browser, f"{url}/chance", reduced_motion="reduce")
        for slug in contents.LESSONS:
            for title in walk(page):
                if laps := back_and_forth(page):
                    settle(page)
                    row(f"{slug}: {title}", *in_turns(laps, baseline, 8), at_most=3)


def run_steps():
    heading("Page Down to the next step's finished picture, with motion off")
    with beside("chart_for_chart.py") as (browser, bare, url):
        for slug in contents.LESSONS:
            page = open_page(browser, f"{url}/{slug}?present=true", reduced_motion="reduce")
            laps = []
            while not settle(page).get_by_text("Take away.").count():
                laps.append((press(page, "PageDown"), press(bare, "PageDown")))
            row(f"{slug}: the median step", *np.median(laps, axis=0), at_most=1.5)
            page.close()


def run_edits():
    heading("A cell's edit to paint, against st.data_editor and one number")
    with beside("one_editor.py") as (browser, bare, url):
        for address in EDITORS:
            page = open_page(browser, f"{url}/{address}")
            row(address, *in_turns(edits(page), edits(bare), 16), at_most=1)
            page.close()


def run_motion():
    heading("Motion, with the CPU slowed fourfold")
    with chromium() as browser, Server() as app:
        for address, button in MOVING.items():
            page = open_page(browser, f"{app.url}/{address}")
            tools = page.context.new_cdp_session(page)
            tools.send("Performance.enable")
            tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            page.wait_for_timeout(2500)
            rates = [frame_rate(page, button) for _ in range(3)]
            row(f"{address}: while dots move", median(rates), unit="frames a second", at_least=30)
            before = busy_seconds(tools)
            page.wait_for_timeout(2000)
            busy = 100 * (busy_seconds(tools) - before) / 2
            row("… the page's work afterwards", busy, unit="% of its time", at_most=5)
            page.close()


def frame_rate(page, button):
    page.evaluate(FRAME_COUNTER)
    page.get_by_role("button", name=button).first.click()
    page.wait_for_timeout(3000)
    return page.evaluate("1000 * (drawn.length - 1) / (drawn.at(-1) - drawn[0])")


def busy_seconds(tools):
    metrics = tools.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def cold_ms(browser, command):
    page, start = browser.new_page(viewport=DESKTOP), time.perf_counter()
    with Server(command) as server:
        page.goto(server.url)
        page.wait_for_function("document.querySelector('svg.marks .mark-rect path')")
        elapsed = time.perf_counter() - start
    page.close()
    return 1000 * elapsed


def upload(browser, n):
    """Milliseconds from choosing a file to its result, and the server's added megabytes."""
    file = {
        "name": "study.csv",
        "mimeType": "text/csv",
        "buffer": as_file(scores(n, 10, gaps=0.05)),
    }
    with Server() as app:
        page = open_page(browser, f"{app.url}/your_data")
        server, start = psutil.Process(app.process.pid), time.perf_counter()
        before = peak = server.memory_info().rss
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_role("button", name="Show the result").click(timeout=60_000)
        while not page.get_by_text("Report to print").count() and time.perf_counter() < start + 60:
            peak = max(peak, server.memory_info().rss)
        elapsed = time.perf_counter() - start
        page.close()
    return 1000 * elapsed, (peak - before) / 2**20


def run_upload():
    heading("Upload to result on the page: 100,000 subjects against 10,000, with 10 raters")
    with chromium() as browser:
        (large, memory), (small, _) = upload(browser, 100_000), upload(browser, 10_000)
    row("Time", large, small, at_most=10)
    row("The server's added memory", memory, unit="MB", at_most=300)


def run_cold_start():
    heading("A cold start to the first chart, against an app with one chart")
    with chromium() as browser:
        commands = None, streamlit(BASELINES / "one_chart.py")
        starts = [median(cold_ms(browser, command) for _ in range(3)) for command in commands]
        row("The home page", *starts, at_most=1.5)


def megabytes_of_a_first_visit(browser, server, address):
    relay = Relay(server.port)
    page = open_page(browser, f"http://{LAPTOP}:{relay.port}/{address}")
    page.wait_for_load_state("networkidle")
    page.close()
    relay.close()
    return relay.received / 1e6


def seconds_to_the_first_picture(browser, server, address):
    relay = Relay(server.port, megabits=5)
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as phone:
        page, start = phone.new_page(), time.perf_counter()
        page.goto(f"http://{LAPTOP}:{relay.port}/{address}", wait_until="commit")
        page.locator("svg.marks").first.wait_for(timeout=60_000)
        took = time.perf_counter() - start
    relay.close()
    return took


def run_first_picture():
    heading("The first picture on a phone at 5 Mbit/s, against a plain `streamlit run`")
    plain = streamlit(ROOT / "streamlit_app.py")
    with chromium() as browser, Server() as app, Server(plain) as bare:
        for address in "", "chance", "fleiss?step=kappa":
            times = [
                [seconds_to_the_first_picture(browser, server, address) for server in (app, bare)]
                for _ in range(3)
            ]
            row(f"/{address}", *np.median(times, axis=0), unit="s", at_most=0.6)


def run_first_visit():
    heading("What a first visit fetches, against a plain `streamlit run`")
    addresses = ["", *[*contents.PAGES][1:], "chance?step=kappa", "your_data?from=example"]
    with (
        chromium() as browser,
        Server() as app,
        Server(streamlit(ROOT / "streamlit_app.py")) as bare,
    ):
        for address in addresses:
            ours, plain = (megabytes_of_a_first_visit(browser, s, address) for s in (app, bare))
            row(f"/{address}", ours, plain, unit="MB")
