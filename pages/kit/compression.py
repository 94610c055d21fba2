"""Streamlit sends its scripts uncompressed, and a hundred phones share the lecturer's Wi-Fi.

Starlette's own middleware would compress them again for every phone.
"""

import asyncio
import gzip
import re

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Their names carry a hash of their content, and there are only so many, which bounds the cache.
ASSET = re.compile(r"/static/\w+/[\w.-]+\.(?:js|css|ttf|svg|wasm)$")


class CompressedAssets:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._lock = app, asyncio.Lock()
        self._made: dict[str, Response] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asset = scope["type"] == "http" and scope["method"] == "GET" and ASSET.search(scope["path"])
        if not asset or "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            await self._app(scope, receive, send)
            return
        if asset[0] not in self._made:
            async with self._lock:  # a class asks for each at the same moment
                if asset[0] not in self._made and (made := await self._compress(scope, receive)):
                    self._made[asset[0]] = made
        await self._made.get(asset[0], self._app)(scope, receive, send)

    async def _compress(self, scope: Scope, receive: Receive) -> Response | None:
        """None unless Streamlit sends the whole of a file that never changes."""
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        await self._app({**scope, "headers": []}, receive, collect)
        start, *parts = messages
        headers, content = Headers(raw=start["headers"]), b"".join(part["body"] for part in parts)
        whole = start["status"] == 200 and headers.get("content-length") == str(len(content))
        if not whole or "immutable" not in headers.get("cache-control", ""):
            return None
        body = await asyncio.to_thread(gzip.compress, content)
        kept = {name: headers[name] for name in ("cache-control", "content-type")}
        return Response(
            body, headers=kept | {"content-encoding": "gzip", "vary": "accept-encoding"}
        )
