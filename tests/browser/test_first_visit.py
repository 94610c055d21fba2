"""What a phone must fetch before it can start."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor

from starlette.responses import Response

from pages.kit import compression
from tests.browser.harness import LAPTOP, PHONE
from tests.browser.network import Relay


def test_a_first_visit_takes_at_most_two_and_a_half_megabytes(visit, server):
    """On a step with a chart, a formula and an editor. The benchmark has every page."""
    relay = Relay(server.port)
    visit(f"http://{LAPTOP}:{relay.port}/chance?step=kappa", PHONE).wait_for_load_state(
        "networkidle"
    )
    relay.close()
    assert 1e6 < relay.received <= 2.5e6


def test_each_file_is_compressed_once_and_only_for_those_who_can_unpack_it():
    script, asked = b"let kappa;" * 1000, []

    async def streamlit(scope, receive, send):
        asked.append(scope["path"])
        await asyncio.sleep(0)
        lasting = {"cache-control": "immutable"} if scope["path"].startswith("/static") else {}
        await Response(script, headers=lasting, media_type="text/javascript")(scope, receive, send)

    async def get(app, path, encoding=b"gzip, deflate"):
        async def send(message):
            sent.append(message)

        sent, headers = [], [(b"accept-encoding", encoding)]
        await app({"type": "http", "method": "GET", "path": path, "headers": headers}, None, send)
        return sent[-1]["body"]

    async def a_class():
        app = compression.CompressedAssets(streamlit)
        assert await get(app, "/no-such-page/static/js/a.js") == script
        bodies = await asyncio.gather(*(get(app, "/static/js/a.js") for _ in range(100)))
        assert {gzip.decompress(body) for body in bodies} == {script}
        assert asked.count("/static/js/a.js") == 1
        assert await get(app, "/static/js/a.js", b"identity") == script

    with ThreadPoolExecutor() as pool:  # Playwright may have this thread's event loop
        pool.submit(asyncio.run, a_class()).result()
