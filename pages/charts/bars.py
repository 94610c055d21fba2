"""Bar charts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from pages.kit.arithmetic import short

from .figure import INK, OBSERVED, Figure
from .piles import Axis
from .scene import Scene


class Bar(NamedTuple):
    value: float
    text: str  # at its end
    colour: str = OBSERVED
    heading: str = ""  # above it


def bar_chart(
    bars: Sequence[Bar], alt: str, *, reach: float = 0, written: Callable[[float], str] = short
) -> Figure:
    """Bars over an axis that goes at least as far as `reach`, with its ticks `written` so."""
    values = [bar.value for bar in bars]
    low, high = min(0, *values), max(reach, *values) or 1
    line = 1 / (0.9 + sum(1 + 0.95 * bool(bar.heading) for bar in bars))  # the height of one bar
    longest = 0.99 - min(0.55, 0.027 * max(len(bar.text) for bar in bars))  # leaves room for text

    def x(value: float) -> float:
        return float(np.interp(value, [low, high], [0.03, longest]))

    scene, y = Scene(), 0.0
    for value, text, colour, heading in bars:
        if heading:
            scene.say(0.03, y + 0.6 * line, heading, "left", size=1.1, span=0.97)
            y += 0.95 * line
        left, right = sorted([x(0), x(value)])
        scene.box(left, y + 0.08 * line, right + 0.003, y + 0.92 * line, colour, 0.9)
        scene.say(
            right + 0.015, y + line / 2, text, "left", size=1.15, bold=True, span=0.985 - right
        )
        scene.line(x(0), y, x(0), y + line, INK)
        y += line
    scene.line(x(low), y + 0.1 * line, x(high), y + 0.1 * line)
    for tick in Axis(low, high, "").ticks(4.5):
        scene.line(x(tick), y + 0.1 * line, x(tick), y + 0.22 * line)
        scene.say(x(tick), y + 0.56 * line, written(tick), size=1)
    return scene.figure(alt, round(32 / line))
