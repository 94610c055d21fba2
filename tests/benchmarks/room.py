"""A room of 100 phones, through a poll and two rounds, with the server killed twice.

Each phone makes the calls that pages/rooms/phone.js makes. Times leave out painting.
"""

import asyncio
import io
import json
import multiprocessing
import os
import random
import tempfile
import time
from contextlib import suppress
from unittest.mock import patch

import numpy as np
import psutil
from PIL import Image
from websockets.exceptions import WebSocketException

from pages.course.prediction import Prediction
from pages.rooms import hosting, pictures, polls, tasks
from pages.rooms.membership import Answer
from tests.browser.harness import Server

from .measure import heading, row
from .student import arrive

PHONES, ITEMS, CALL_EVERY = 100, 12, 2
POLL = Prediction("poll", "Which?", ("A", "B", "C", "D"), "A", "")


class Phone:
    def __init__(self, number, code):
        self.number, self.code = number, code
        self.stamp, self.choices = None, []
        self.tap, self.tap_at, self.tap_times = None, 0.0, []

    def choice(self, item):
        return (self.number + item) % 4

    async def stay(self, server):
        await asyncio.sleep(random.uniform(0, 5))
        while True:
            with suppress(OSError, WebSocketException):
                address, secret = f"rate_together?room={self.code}", f"{self.number:032x}"
                async with arrive(server, address, secret) as student:
                    await self._keep_calling(student)
            await asyncio.sleep(random.uniform(0.5, 3))

    async def _keep_calling(self, student):
        next_call = time.monotonic() + CALL_EVERY
        while True:
            self._hear(json.loads(student.component("line")[0].json))
            due = min(next_call, self.tap_at) if self.tap else next_call
            await asyncio.sleep(due - time.monotonic())
            if due == next_call:
                next_call += CALL_EVERY
            taps = self.tap and self.tap_at <= due
            call = {"stamp": self.stamp} | (self.tap if taps else {})
            took = await student.trigger("line", "call", call)
            self.tap_times += [took] if taps else []

    def _hear(self, reply):
        if self.tap and reply["heard"] == self.tap["tap"]:
            self.tap = None
        if reply["stamp"] != self.stamp:
            self.stamp, self.choices = reply["stamp"], reply["screen"]["choices"]
        if self.choices and not self.tap and not any(chosen for *_, chosen in self.choices):
            answers = [Answer(*answer) for _, answer, _ in self.choices]
            self.tap_at = time.monotonic() + random.uniform(1, 3)
            self.tap = {"tap": self.tap_at, "answer": answers[self.choice(answers[0].item)]}


def largest_pictures():
    """Noise, which comes out as near to the size limit as a picture can."""
    for seed in range(ITEMS):
        noise = np.random.default_rng(seed).integers(256, size=(840, 840), dtype=np.uint8)
        Image.fromarray(noise).save(upload := io.BytesIO(), "BMP")
        yield pictures.reencode(upload.getvalue())


class Lecture:
    def __init__(self, server):
        self.server, self.host = server, hosting.open_room("host")
        self.phones = [Phone(number, self.host.code) for number in range(PHONES)]
        self.following, self.memory = [], []

    @property
    def activity(self):
        return self.host.look()[1][-1]

    async def until(self, condition):
        async with asyncio.timeout(180):
            while not condition():
                self.memory.append(psutil.Process(self.server.process.pid).memory_info().rss)
                await asyncio.sleep(0.05)

    async def move(self, action, *args):
        """The host acts. Notes how long the last phone takes to show it."""
        before, behind = {phone: phone.stamp for phone in self.phones}, set(self.phones)
        action(*args)
        start = time.monotonic()

        def all_follow():
            behind.difference_update([phone for phone in behind if phone.stamp != before[phone]])
            return not behind

        await self.until(all_follow)
        self.following.append(time.monotonic() - start)

    async def answers(self, *, killed):
        """Everyone answers, and the host reveals. True if the file holds just what was tapped."""
        activity = self.activity
        if killed:
            half = PHONES * len(activity.task.items) / 2
            await self.until(lambda: self.host.turnout(activity).answers >= half)
            self.server.__exit__()
            await asyncio.to_thread(self.server.__enter__)
        await self.until(lambda: not any(phone.tap for phone in self.phones))
        await asyncio.sleep(8 * killed)  # until those who had answered are back too
        await self.move(self.host.reveal, activity)
        stored = self.host.ratings(activity, activity.round).rows.T.tolist()
        tapped = [
            [phone.choice(i) for i in range(len(activity.task.items))] for phone in self.phones
        ]
        return sorted(stored) == sorted(tapped)

    async def share_of_a_core(self, seconds=15):
        process = psutil.Process(self.server.process.pid)
        start = sum(process.cpu_times()[:2])
        await asyncio.sleep(seconds)
        return (sum(process.cpu_times()[:2]) - start) / seconds

    async def give(self):
        host, jpegs = self.host, list(largest_pictures())
        async with asyncio.TaskGroup() as group:
            staying = [group.create_task(phone.stay(self.server)) for phone in self.phones]
            await self.until(lambda: all(phone.stamp for phone in self.phones))
            await self.move(host.poll, POLL.id, polls.as_task(POLL))
            exact = [await self.answers(killed=True)]
            await self.move(host.start_second_round, self.activity)
            exact.append(await self.answers(killed=False))
            await self.move(
                host.start, tasks.FACES._replace(items=(tasks.Item(""),) * ITEMS), jpegs
            )
            exact.append(await self.answers(killed=True))
            for phone in self.phones:
                phone.tap_times.clear()
            await self.move(host.start_second_round, self.activity)
            rating = await self.share_of_a_core()
            exact.append(await self.answers(killed=False))
            waiting = await self.share_of_a_core()
            for task in staying:
                task.cancel()
        taps = np.concatenate([phone.tap_times for phone in self.phones])
        row("Rounds that hold exactly what was tapped", sum(exact), unit="of 4", at_least=4)
        row("The last phone follows the host, worst of 8", max(self.following), unit="s", at_most=3)
        row("Waiting phones", waiting, unit="of a core", at_most=0.25)
        row("Phones that each rate a picture every 2 s", rating, unit="of a core")
        size = f"{max(map(len, jpegs)) / 1000:.0f} KB"
        row(f"Tap to next picture ({size}), 95th percentile", np.percentile(taps, 95), at_most=250)
        row("Peak memory", max(self.memory) / 2**20, unit="MB", at_most=500)


def preparing(mode, kind, side):
    """Seconds and extra megabytes to prepare one upload, in a fresh process."""
    Image.radial_gradient("L").resize((side, side)).convert(mode).save(upload := io.BytesIO(), kind)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(pictures.as_address, [b""])  # for its imports
        worker = psutil.Process(pool.apply(os.getpid))
        cpu, memory = sum(worker.cpu_times()[:2]), [worker.memory_info().rss]
        job = pool.apply_async(pictures.reencode, [upload.getvalue()])
        while not job.ready():
            memory.append(worker.memory_info().rss)
            job.wait(0.002)
        job.get()
        return sum(worker.cpu_times()[:2]) - cpu, (max(memory) - memory[0]) / 2**20


def run_pictures():
    heading("Preparing a picture with as many pixels as are allowed")
    kinds = (
        ("RGB", "JPEG", 5000),
        ("RGBA", "PNG", 5000),
        ("I;16", "PNG", 5000),
        ("RGBA", "WEBP", 3600),
    )
    for mode, kind, side in kinds:
        seconds, megabytes = preparing(mode, kind, side)
        row(f"{kind}, {mode}: CPU time", seconds, unit="s")
        row(f"{kind}, {mode}: extra memory", megabytes, unit="MB", at_most=300)


def run():
    heading(f"A room of {PHONES} phones")
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, KAPPA_LAB_ROOMS=f"{folder}/rooms"),
        Server() as server,
    ):
        asyncio.run(Lecture(server).give())
