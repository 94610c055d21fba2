"""What all visitors share: the queues for reruns and slow jobs, a cache, and tuning.

Streamlit gives each rerun a thread, and threads share one interpreter. Left alone, a burst of them
all slow down and finish last together. In a queue, each is as quick as on an idle server.
"""

import ctypes
import gc
import math
import platform
import sys
import threading
import time
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import FrameType
from typing import Any, TypeVar

import pyarrow as pa
import streamlit as st

from . import internals

# By default Python looks for garbage every few hundred new objects, and each look stops every
# visitor. A rerun makes thousands. So look seldom, but then at old objects too: ended sessions.
gc.set_threshold(50_000, 1, 1)
# Arrow's own allocator keeps what a rerun's thread freed, where `return_memory` cannot reach it.
pa.set_memory_pool(pa.system_memory_pool())
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
if _GLIBC:  # unless these limits are fixed, each thread keeps up to 64 MB that it has freed
    M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
    _GLIBC.mallopt(M_MMAP_THRESHOLD, 2 * 2**20)
    _GLIBC.mallopt(M_TRIM_THRESHOLD, 8 * 2**20)

PATIENCE = 0.05  # seconds; a rerun that takes longer stops holding up those behind it
BRIEF = 0.15  # seconds; less work than this is worth neither a progress bar nor tidying up
PAUSE_EVERY = 0.01  # seconds of slow work, after which waiting reruns go first
_this_thread = threading.local()


class _Ticket:
    def __init__(self) -> None:
        self.thread = weakref.ref(threading.current_thread())  # a thread holds its visitor's data
        self.started = threading.Event()
        self.ends = 0.0

    def start(self) -> None:
        self.ends = time.monotonic() + PATIENCE
        self.started.set()

    def wait_until_over(self) -> None:
        self.started.wait()
        thread = self.thread()
        if thread and thread is not threading.current_thread():
            thread.join(max(self.ends - time.monotonic(), 0))


class RerunQueue:
    """Reruns go one at a time. One that is slow lets the next start after PATIENCE."""

    def __init__(self, behind: "RerunQueue | None" = None) -> None:
        self._behind, self._lock = behind, threading.Lock()
        self._last: _Ticket | None = None

    def join(self) -> None:
        """Wait for this thread's turn, unless it has had one. The turn ends with the thread."""
        if hasattr(_this_thread, "ticket"):
            return
        _this_thread.ticket = ticket = _Ticket()
        with self._lock:
            ahead, self._last = self._last, ticket
        try:
            if ahead:
                ahead.wait_until_over()
            if self._behind:
                self._behind.let_pass()
        finally:
            ticket.start()

    def let_pass(self) -> None:
        """Wait for those who are in the queue now."""
        if last := self._last:
            last.wait_until_over()


FRAGMENTS = RerunQueue()
PAGES = RerunQueue(behind=FRAGMENTS)  # a wait is felt more on a slider than on opening a page

T = TypeVar("T")
Progress = Callable[[int, int], None]


class JobQueue:
    """Slow jobs, one at a time and in order of arrival, so that their memory does not add up."""

    def __init__(self) -> None:
        self._threads: list[int] = []
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, unless: Callable[[], object] = lambda: False) -> Iterator[None]:
        """Wait for this thread's turn, `unless` the need passes. A turn within a turn is free."""
        me = threading.get_ident()
        with self._changed:
            self._threads.append(me)
        asked = time.monotonic()
        try:
            _show("")
            while not self._reaches(me, unless):
                _show("Waiting for others' turns.")
            yield
        finally:
            if time.monotonic() - asked > BRIEF:
                return_memory()
            with self._changed:
                del self._threads[-1 - self._threads[::-1].index(me)]
                self._changed.notify_all()

    def _reaches(self, thread: int, unless: Callable[[], object]) -> bool:
        with self._changed:
            return bool(self._changed.wait_for(lambda: self._threads[0] == thread or unless(), 0.4))


# Apart, so that a visitor's large study never stands between a class and its simulation.
SIMULATIONS, STUDIES = JobQueue(), JobQueue()


class _ProgressBar:
    """Each update is also where Streamlit stops a run whose visitor has moved on or left."""

    def __init__(self, label: str) -> None:
        self.label, self.place, self.share, self.shown = label, st.empty(), 0.0, time.monotonic()
        self.count, self.drawn = "", False

    def show(self, remark: str) -> None:
        if self.drawn and time.monotonic() - self.shown < BRIEF:
            return
        if internals.fragment_rerun_is_waiting():
            st.rerun()
        self.place.progress(self.share, f"{self.label} {remark or self.count}")
        self.shown, self.drawn = time.monotonic(), True

    def advance(self, done: int, total: int) -> None:
        self.share, self.count = done / total, f"{done:,} of {total:,}"
        _pause()


def _pause() -> None:
    FRAGMENTS.let_pass()
    bar = getattr(_this_thread, "bar", None)
    if bar and time.monotonic() - bar.shown > BRIEF:
        bar.show("")


def _show(remark: str) -> None:
    if bar := getattr(_this_thread, "bar", None):
        bar.show(remark)


@contextmanager
def working(label: str) -> Iterator[Progress]:
    """A progress bar, which appears only if the work inside takes a turn or some time."""
    outer, bar = getattr(_this_thread, "bar", None), _ProgressBar(label)
    _this_thread.bar = bar
    try:
        yield bar.advance
    finally:
        _this_thread.bar = outer
        if bar.drawn:
            bar.place.empty()


class OutOfTime(Exception):
    """Not a KappaError, which the core may catch and carry on."""


@contextmanager
def interruptible(seconds: float = math.inf) -> Iterator[None]:
    """Make each call within kappa_core a place to pause for others' reruns, or to stop.

    So no statistic has to report its progress. After `seconds` of CPU time it raises OutOfTime.
    """
    limit, due = time.thread_time() + seconds, time.monotonic() + PAUSE_EVERY

    def at_each_call(frame: FrameType, event: str, argument: object) -> None:
        nonlocal due
        if time.monotonic() > due and frame.f_globals.get("__name__", "").startswith("kappa_core"):
            if time.thread_time() > limit:
                raise OutOfTime
            _pause()
            due = time.monotonic() + PAUSE_EVERY

    before = sys.gettrace()
    sys.settrace(at_each_call)
    try:
        yield
    finally:
        sys.settrace(before)


@contextmanager
def turn(label: str) -> Iterator[Progress]:
    """One slow job on a visitor's own data."""
    with working(label) as progress, STUDIES.turn(), interruptible():
        yield progress


def simulate(label: str, job: Callable[[Progress], T], key: Hashable) -> T:
    """Run a seeded job once for everyone who asks for the same `key`. Never for uploaded data."""
    done = _results(key)
    with working(label) as progress:
        if not done:
            with SIMULATIONS.turn(unless=lambda: done):
                if not done:
                    done.append(job(progress))
    return done[0]


def return_memory() -> None:
    """After a large job. glibc keeps what each thread freed, and that adds up over visitors."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


@lru_cache(maxsize=512)
def _results(key: Hashable) -> list[Any]:
    return []
