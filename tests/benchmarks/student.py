"""A student without a browser: Streamlit's own protocol, over a socket on loopback."""

import asyncio
import json
import random
import time
from contextlib import asynccontextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

BACKLOG = 10


class Student:
    def __init__(self, socket, address, secret):
        self.socket, (self.page, _, self.query) = socket, address.partition("?")
        self.page_hash, self.shown, self.errors = "", [], []
        self.secret, self.values = secret, {}

    def find(self, kind):
        """Each element of this kind that the last run drew, with its fragment."""
        return [(getattr(e, kind), fragment) for e, fragment in self.shown if e.HasField(kind)]

    async def run(self, fragment="", **widget):
        """Ask for a run, as a browser does when a widget changes. Returns its milliseconds."""
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.query_string = self.page, self.query
        state.page_script_hash, state.fragment_id = self.page_hash, fragment
        if widget:
            state.widget_states.widgets.add(**widget)
        start, self.shown = time.perf_counter(), []
        await self.socket.send(request.SerializeToString())
        async with asyncio.timeout(120):
            while self._hear(ForwardMsg.FromString(await self.socket.recv())):
                pass
        return 1000 * (time.perf_counter() - start)

    def _hear(self, message):
        kind = message.WhichOneof("type")
        if kind == "navigation":
            self.page_hash = message.navigation.page_script_hash
        elif kind == "page_info_changed":
            self.query = message.page_info_changed.query_string
        elif kind == "delta":
            self.shown.append((message.delta.new_element, message.delta.fragment_id))
            if message.delta.new_element.HasField("exception"):
                self.errors.append(message.delta.new_element.exception.message)
        return (
            kind != "script_finished"
            or message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        )

    def component(self, name):
        mounted = self.find("bidi_component")
        return next((found for found in mounted[::-1] if found[0].component_name == name), None)

    async def trigger(self, name, event, value):
        mounted, fragment = self.component(name)
        return await self.run(
            fragment,
            id=f"$$STREAMLIT_INTERNAL_KEY_{mounted.id}__events",
            json_trigger_value=json.dumps([{"event": event, "value": value}]),
        )

    async def report(self):
        """As browser.js does, when it is asked to or has carried out enough orders."""
        link = self.component("link")
        asked = json.loads(link[0].json or link[0].mixed.json) if link else {"orders": []}
        self.values |= {o["key"]: o["after"] for o in asked["orders"] if o["do"] == "store"}
        if asked.get("report") or len(asked["orders"]) > BACKLOG:
            said = {"session": asked["session"], "done": asked["done"] + len(asked["orders"])}
            said |= {"number": asked["heard"] + 1, "values": self.values, "secret": self.secret}
            await self.trigger("link", "report", said | {"stores": True, "still": False})

    async def reveal(self):
        """Skip the step's prediction, if it has one."""
        for button, fragment in self.find("button"):
            if "Show the answer" in button.label:
                await self.run(fragment, id=button.id, trigger_value=True)

    async def move(self):
        """Move the first slider anywhere."""
        slider, fragment = self.find("slider")[0]
        if slider.options:
            value = {"string_array_value": {"data": [random.choice(slider.options)]}}
        else:
            steps = random.randint(0, round((slider.max - slider.min) / slider.step))
            value = {"double_array_value": {"data": [round(slider.min + steps * slider.step, 9)]}}
        took = await self.run(fragment, id=slider.id, **value)
        await self.report()
        return took


@asynccontextmanager
async def arrive(server, address, secret=""):
    url = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    options = {"proxy": None, "max_size": None, "ping_interval": None, "open_timeout": 120}
    async with connect(url, subprotocols=["streamlit"], **options) as socket:
        student = Student(socket, address, secret)
        student.opening = await student.run()
        await student.report()
        yield student
        if student.errors:
            raise RuntimeError(student.errors[0])
