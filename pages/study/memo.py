"""Work on a visitor's ratings that is done once, takes its turn, and may be refused."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, TypeVar

import kappa_core as kc
from pages.kit import server

T = TypeVar("T")
TakeTurn = Callable[[], AbstractContextManager[None]]
LONGEST = 20  # seconds of CPU time for any one job, so that the queue keeps moving


class Refusal(NamedTuple):
    reason: str


class Memo:
    def __init__(self) -> None:
        self._found: dict[Hashable, Any] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._found

    def attempt(self, key: Hashable, make: Callable[[], T], turn: TakeTurn) -> T | Refusal:
        if key not in self:
            with turn():
                if key not in self:  # a run that was stopped may have finished it
                    self._found[key] = _attempt(make)
        return self._found[key]


def _attempt(make: Callable[[], T]) -> T | Refusal:
    try:
        with server.interruptible(LONGEST):
            return make()
    except kc.KappaError as error:
        return Refusal(error.plain)
    except server.OutOfTime:
        return Refusal("With this many ratings, that would take longer than this page allows.")
