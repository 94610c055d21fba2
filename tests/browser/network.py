"""A hall's Wi-Fi: a relay to one of our own servers, which delays both directions."""

import asyncio
import math
import socket
import threading
import time
from contextlib import suppress

ROUND_TRIP = 0.12  # seconds


class Relay:
    """Listens on loopback until it is closed. `received` counts the bytes that visitors got.

    All its connections share one line to the visitor, which carries `megabits` a second.
    """

    def __init__(self, server_port, megabits=math.inf):
        self._seconds_a_byte, self._line_is_free = 8e-6 / megabits, 0.0
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port, self.received = self._listener.getsockname()[1], 0
        self._server_port, self._closed = server_port, threading.Event()
        threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True).start()

    def close(self):
        self._closed.set()

    async def _serve(self):
        server = await asyncio.start_server(self._connect, sock=self._listener)
        while not self._closed.is_set():
            await asyncio.sleep(0.2)
        server.close()

    async def _connect(self, from_visitor, to_visitor):
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
            await asyncio.gather(
                self._carry(from_visitor, to_server), self._carry(from_server, to_visitor, True)
            )
        to_visitor.close()

    async def _carry(self, reader, writer, counted=False):
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - time.monotonic())
                if not data or writer.is_closing():
                    return writer.close()
                self.received += len(data) * counted
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(2**20):
                sent = time.monotonic()
                if counted:
                    sent = max(sent, self._line_is_free) + len(data) * self._seconds_a_byte
                    self._line_is_free = sent
                on_the_way.put_nowait((sent + ROUND_TRIP / 2, data))
        on_the_way.put_nowait((time.monotonic() + ROUND_TRIP / 2, b""))
        await delivering
