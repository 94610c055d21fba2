"""A whole class at once. Times run from request to finished script, so they leave out painting."""

import asyncio
import random
import time
from pathlib import Path

import numpy as np
import psutil

from pages.course import contents
from tests.browser.harness import Server, streamlit

from .measure import heading, row
from .student import arrive

# A step with a slider from each lesson.
STEPS = [
    "chance?step=summary",
    "weights?step=costs",
    "paradoxes?step=bias",
    "standard_errors?step=size",
    "correlation?step=shift",
    "validity?step=two_mistakes",
    "fleiss?step=your_team",
    "many_judges?step=summary",
    "choosing?step=is_it_good",
]
TOY = streamlit(Path(__file__).parent / "baselines/toy_lesson.py")


async def study(server, address, until, pause=(2, 3)):
    """One student joins within five seconds, then pauses so many seconds between moves.

    Returns the time to open the page, and the time of each move.
    """
    await asyncio.sleep(random.uniform(0, 5))
    times = []
    async with arrive(server, address) as student:
        await student.reveal()
        while not until():
            await asyncio.sleep(random.uniform(*pause))
            times.append(await student.move())
    return student.opening, times


def after(seconds):
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


async def watched(server, *jobs):
    """The jobs' results, and the server's resident megabytes four times a second. Errors raise."""
    running, memory = asyncio.gather(*jobs), []
    while not running.done():
        memory.append(psutil.Process(server.process.pid).memory_info().rss / 2**20)
        await asyncio.sleep(0.25)
    return await running, memory


def cpu_ms(server):
    return 1000 * sum(psutil.Process(server.process.pid).cpu_times()[:2])


async def lesson(server, address, n_students=100, pause=(2, 3)):
    """A class wakes the server, and then moves a slider for twenty seconds."""
    until = after(30)

    async def cpu_once_all_are_in():
        await asyncio.sleep(10)
        before = cpu_ms(server)
        await asyncio.sleep(20)
        return (cpu_ms(server) - before) / 20_000

    students = (study(server, address, until, pause) for _ in range(n_students))
    (cores, *times), memory = await watched(server, cpu_once_all_are_in(), *students)
    openings, moves = zip(*times)
    return np.percentile(np.concatenate(moves), 95), np.percentile(openings, 95), cores, max(memory)


async def stampede(server, address):
    """Thirty simulations at once, each with its own seed so that none is served from the cache."""
    finished = []

    async def simulate(seed):
        await asyncio.sleep(6)
        async with arrive(server, f"{address}&seed={seed}") as student:
            finished.append(bool(student.find("progress")))

    others = (study(server, STEPS[1], lambda: len(finished) == 30) for _ in range(70))
    results, memory = await watched(server, *map(simulate, range(30)), *others)
    return sum(finished), max(max(moves) for _, moves in results[30:]), max(memory)


async def soak(server):
    async def wander(until):
        while not until():
            stay = after(random.uniform(10, 30))
            await study(server, random.choice(STEPS), lambda stay=stay: stay() or until())

    until = after(300)
    return (await watched(server, *(wander(until) for _ in range(100))))[1]


def run():
    heading("A class of 100 on a cold server")
    with Server(TOY) as server:
        *_, toy, _ = asyncio.run(lesson(server, ""))
    for address in STEPS:
        with Server() as server:
            p95, opening, cores, peak = asyncio.run(lesson(server, address))
        row(f"{address}: first page, 95th percentile", opening, at_most=1500)
        row("… a slider's rerun, 95th percentile", p95, at_most=100)
        row("… CPU, against a toy lesson", cores, toy, unit="cores", at_most=1.7)
        row("… peak memory", peak, unit="MB", at_most=300)


def run_hall():
    heading("A hall of 200, who each move a slider every one to two seconds")
    for address in None, *STEPS[::2]:
        with Server(TOY) if address is None else Server() as server:
            p95, _, cores, _ = asyncio.run(lesson(server, address or "", 200, (1, 2)))
        row(f"{address or 'A toy lesson'}: a slider's rerun, 95th percentile", p95, at_most=250)
        row("… CPU", cores, unit="cores")


async def cpu_per_move(server, address):
    async with arrive(server, address) as student:
        await student.reveal()
        if not student.find("slider"):
            return None
        for _ in range(30):  # a class fills the caches at once
            await student.move()
        before = cpu_ms(server)
        for _ in range(100):
            await student.move()
        return (cpu_ms(server) - before) / 100


async def step_names(server, slug):
    async with arrive(server, slug) as student:
        return list(student.find("menu_button")[0][0].options)


def run_reruns():
    heading("The server's CPU time for one move of a slider, against a toy lesson")
    with Server(TOY) as toy, Server() as app:
        for slug in contents.LESSONS:
            floor = asyncio.run(cpu_per_move(toy, ""))
            for number, name in enumerate(asyncio.run(step_names(app, slug)), start=1):
                if ours := asyncio.run(cpu_per_move(app, f"{slug}?step={number}")):
                    row(f"{slug}: {name}", ours, floor, at_most=1.7)


def run_stampede():
    heading("Thirty start a simulation at once, while seventy use another lesson")
    with Server() as server:
        address = "permutation?shuffles=1000000"
        progressed, slowest, peak = asyncio.run(stampede(server, address))
    row("Saw progress and finished", progressed, unit="of 30", at_least=30)
    row("The others' slowest rerun", slowest, at_most=1000)
    row("Peak memory", peak, unit="MB", at_most=690)


def run_soak():
    heading("Five minutes of 100 students, coming and going on every lesson")
    with Server() as server:
        minutes = [max(minute) for minute in np.array_split(asyncio.run(soak(server)), 5)]
    row("Peak memory, minute 5 against minute 4", minutes[4], minutes[3], unit="MB", at_most=1.05)
    row("Peak memory, minute 5 against minute 1", minutes[4], minutes[0], unit="MB")
