import asyncio
import os
import re
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from tests.benchmarks.student import arrive
from tests.browser import harness
from tests.browser.harness import DESKTOP
from tests.browser.network import Relay

expect.set_options(timeout=20_000)
IDLE = "/_stcore/health"  # a page with nothing on it
FAULTS = "[data-testid=stException], .katex-error, [data-testid=stDialog]:has-text('ForwardMsg')"


@pytest.fixture(scope="session")
def require():
    def need(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")

    return need


@pytest.fixture(scope="session")
def browser(require):
    require(harness.CHROMIUM, "Chromium on PATH, or its path in the variable CHROMIUM")
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with harness.Server(
        KAPPA_LAB_ROOMS=str(tmp_path_factory.mktemp("rooms") / "rooms.sqlite3")
    ) as server:
        yield server


@pytest.fixture(scope="session")
def in_a_hall():
    """Gives the address at which a server is reached over slow Wi-Fi, by plain HTTP."""
    relays = {}

    def address(server):
        if server not in relays:
            relays[server] = Relay(server.port)
        return f"http://{harness.LAPTOP}:{relays[server].port}"

    yield address
    for relay in relays.values():
        relay.close()


@pytest.fixture
def site(server, in_a_hall):
    return in_a_hall(server)


@pytest.fixture(params=[False, True], ids=["mouse", "touch"])
def touch(request):
    return request.param


@pytest.fixture(scope="session")
def spare_tabs():
    """Used again, since compiling Streamlit's scripts in a new one takes longer than most tests."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, server, site, spare_tabs):
    """Each call is a new visitor, or another tab `beside` a page. `script` runs before the page's.

    None may meet a traceback or one of Streamlit's error dialogs, or fetch from another host.
    """
    pages, faults, leaving = [], [], ExitStack()

    def note_request(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", harness.LAPTOP):
            faults.append(request.url)

    def note_error(error):
        faults.append(error)

    def empty_tab(url, has_touch):
        spare = spare_tabs[(host := urlsplit(url).hostname), has_touch]
        page = spare.pop() if spare else browser.new_context(has_touch=has_touch).new_page()
        page.goto(urljoin(url, IDLE))
        page.evaluate("localStorage.clear()")

        @leaving.callback
        def put_back():
            if not page.is_closed():
                page.goto(f"http://{host}:{server.port}{IDLE}")
                spare.append(page)

        return page

    def open_page(address, viewport=DESKTOP, *, beside=None, script="", has_touch=False, **media):
        url = address if "://" in address else f"{site}/{re.sub('^home(?!work)', '', address)}"
        page = (
            leaving.enter_context(beside.context.new_page())
            if beside
            else empty_tab(url, has_touch)
        )
        pages.append(page)
        page.set_viewport_size(viewport)
        # Moving dots would take a whole core.
        page.emulate_media(**{"reduced_motion": "reduce", "color_scheme": "light"} | media)
        leaving.enter_context(page.add_init_script(f"{harness.EAVESDROP}; {script}"))
        for event, note in (("request", note_request), ("pageerror", note_error)):
            page.on(event, note)
            leaving.callback(page.remove_listener, event, note)
        page.goto(url)
        return harness.settle(page)

    with leaving:
        yield open_page
        for page in pages:
            if not page.is_closed():
                faults += page.locator(FAULTS).all_inner_texts()
    assert not faults


@pytest.fixture
def busy_neighbours(server):
    """Other visitors, who keep the server running the whole of a page."""
    done = threading.Event()

    async def fidget():
        async with arrive(server, "weights?moved=1") as student:
            while not done.is_set():
                await student.run()
                await asyncio.sleep(0.25)

    async def all_of_them():
        await asyncio.gather(*(fidget() for _ in range(2)))

    with ThreadPoolExecutor() as pool:
        running = pool.submit(asyncio.run, all_of_them())
        yield
        done.set()
        running.result()


@pytest.fixture
def rooms_of_the_server(server, monkeypatch):
    monkeypatch.setenv("KAPPA_LAB_ROOMS", server.options["env"]["KAPPA_LAB_ROOMS"])
