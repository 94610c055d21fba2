import asyncio
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.benchmarks.student import arrive
from tests.browser import harness
from tests.browser.network import Relay

expect.set_options(timeout=20_000)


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


@pytest.fixture
def visit(browser, site):
    """Each call is a new visitor, or another tab `beside` a page.

    None may meet a traceback or one of Streamlit's error dialogs, or fetch from another host.
    """
    pages, faults = [], []
    local = "http://127.0.0.1:", f"http://{harness.LAPTOP}:", "data:", "blob:"

    def open_page(address, viewport=harness.DESKTOP, *, beside=None, script="", **options):
        options.setdefault("reduced_motion", "reduce")  # moving dots would take a whole core
        context = beside.context if beside else browser.new_context(viewport=viewport, **options)
        pages.append(page := context.new_page())
        page.add_init_script(f"{harness.EAVESDROP}; {script}")
        page.on(
            "request", lambda request: request.url.startswith(local) or faults.append(request.url)
        )
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address if "://" in address else f"{site}/{re.sub('^home(?!work)', '', address)}")
        return harness.settle(page)

    yield open_page
    for page in pages:
        if not page.is_closed():
            faults += page.locator("[data-testid=stException], .katex-error").all_inner_texts()
            faults += page.get_by_text(re.compile("ForwardMsg|Bad message")).all_inner_texts()
    for context in {page.context for page in pages}:
        context.close()
    assert not faults


@pytest.fixture
def busy_neighbours(server):
    """Other visitors, who keep the server running the whole of a page."""
    done = threading.Event()

    async def fidget():
        async with arrive(server, "weights?moved=1") as student:
            while not done.is_set():
                await student.run()
                await asyncio.sleep(0.15)

    async def all_of_them():
        await asyncio.gather(*(fidget() for _ in range(3)))

    with ThreadPoolExecutor() as pool:
        running = pool.submit(asyncio.run, all_of_them())
        yield
        done.set()
        running.result()


@pytest.fixture
def rooms_of_the_server(server, monkeypatch):
    monkeypatch.setenv("KAPPA_LAB_ROOMS", server.options["env"]["KAPPA_LAB_ROOMS"])
