"""One published figure, and how it is checked."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np

_FIGURE = re.compile(r"−?\d*\.?\d+")


class Status(Enum):
    MATCHES = auto()  # ours rounds to the printed digits
    WITHIN_ERROR = auto()  # the printed figure was simulated, and ours is within its error
    DIFFERS = auto()
    LOST = auto()  # the figure or its data are missing from our copy


class Publication(NamedTuple):
    """Where figures were printed, and where we read them."""

    author: str
    citation: str
    read_in: str
    in_glossary: bool = False  # whether the author has an entry


class Claim(NamedTuple):
    source: Publication
    place: str
    id: str
    what: str
    printed: str  # one figure or several, whose digits set the tolerance
    compute: Callable[[], Any] | None
    expected: Status = Status.MATCHES
    note: str = ""
    allowance: float = 0.0  # for a figure that was itself simulated

    def check(self) -> tuple[str, Status]:
        """Our figures, written like the printed ones with a digit more, and the verdict."""
        if self.compute is None:
            return "—", Status.LOST
        values = np.ravel(self.compute()).tolist()
        figures = _FIGURE.findall(self.printed)
        digits = [len(figure.partition(".")[2]) for figure in figures]
        gaps = [abs(float(f.replace("−", "-")) - v) for f, v in zip(figures, values, strict=True)]
        if all(gap <= 0.5 * 10**-n + 1e-12 for gap, n in zip(gaps, digits)):
            status = Status.MATCHES
        else:
            status = Status.WITHIN_ERROR if max(gaps) <= self.allowance else Status.DIFFERS
        written = iter(_like_print(value, n + 1 if n else 0) for value, n in zip(values, digits))
        return _FIGURE.sub(lambda _: next(written), self.printed), status


def _like_print(value: float, digits: int) -> str:
    return re.sub(r"^(−?)0\.", r"\1.", f"{value:z.{digits}f}".replace("-", "−"))
