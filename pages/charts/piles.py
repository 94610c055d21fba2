"""Results that pile up over an axis."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import Any, Self

import numpy as np

from pages.kit.text import fixed

from .figure import INK, OBSERVED, OTHER, Figure
from .scene import Pitch, Scene, seats_within, spots

LEFT, RIGHT, FLOOR = 0.05, 0.95, 0.83


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    title: str
    written: Callable[[float], str] = lambda value: fixed(value, 8).rstrip("0").rstrip(".")

    def x(self, value: Any) -> Any:
        return LEFT + (RIGHT - LEFT) * (value - self.low) / (self.high - self.low)

    def holding(self, values: np.ndarray) -> Self:
        """Stretched, if need be, to hold these too."""
        return replace(self, low=values.min(initial=self.low), high=values.max(initial=self.high))

    def ticks(self, most: float = 6.5) -> np.ndarray:
        reach = self.high - self.low
        sizes = 10 ** np.floor(np.log10(reach / most)) * np.array([1, 2, 5, 10])
        step = sizes[reach / sizes <= most][0]
        return step * np.arange(np.ceil(self.low / step - 1e-9), self.high / step + 1e-9)

    def scene(self) -> Scene:
        scene = Scene()
        scene.line(LEFT, FLOOR, RIGHT, FLOOR)
        for tick in self.ticks():
            x = self.x(tick)
            scene.line(x, FLOOR, x, FLOOR + 0.015)
            scene.say(x, FLOOR + 0.055, self.written(tick), size=0.9)
        scene.say(0.5, 0.965, self.title, bold=True, span=1)
        return scene

    def mark(
        self, scene: Scene, value: float, label: str, colour: str = INK, top: float = 0.04
    ) -> None:
        """An upright line, with its label at the `top`."""
        x = self.x(value)
        scene.line(x, top + 0.04, x, FLOOR, colour, 2, dashed=colour == INK)
        scene.say(x, top, label, "left" if x < 0.2 else "right" if x > 0.8 else "center", bold=True)


def pile(
    scene: Scene,
    axis: Axis,
    values: np.ndarray,
    colour: Any = OTHER,
    *,
    fresh: int = 0,
    top: float = 0.14,
    columns: int = 44,
) -> None:
    """Stack a dot for each value, up to a few hundred. The last `fresh` of them fall in."""
    if not len(values):
        return
    bins = np.rint((axis.x(values) - LEFT) / (RIGHT - LEFT) * columns)
    width = (RIGHT - LEFT) / columns
    stack(scene, LEFT + bins * width, width, colour, fresh, top)


def stack(scene: Scene, xs: np.ndarray, room: float, colour: Any, fresh: int, top: float) -> None:
    """Dots with the same x form a stack, which is `room` wide."""
    seats = seats_within(xs)
    tallest = max(seats.max() + 1, 12)
    abreast = ceil(sqrt(tallest * room * 2.4) - 0.4) or 1  # so that the dots are as large as can be
    storeys, beside = np.divmod(seats, abreast)
    pitch = Pitch(room / abreast, (FLOOR - top) / max(ceil(tallest / abreast), 8))
    scene.drop(spots(xs, FLOOR, beside - (abreast - 1) / 2, -0.6 - storeys), colour, pitch, fresh)


def under_rulers(
    axis: Axis,
    values: np.ndarray,
    colour: str,
    centre: float,
    rulers: Mapping[str, tuple[float, str]],
) -> Figure:
    """A pile, and above it a coloured ruler for each spread, reaching that far either way."""
    scene = axis.scene()
    for n, (name, (spread, shade)) in enumerate(rulers.items()):
        y, (x, x2) = 0.1 + 0.135 * n, np.clip(axis.x(centre + np.array([-spread, spread])), 0, 1)
        scene.say(min(max((x + x2) / 2, 0.35), 0.65), y - 0.06, f"{name}: {fixed(spread)}")
        scene.line(x, y, x2, y, shade, 6)
    pile(scene, axis, values, colour, top=0.03 + 0.135 * len(rulers))
    return scene.figure("A pile of kappas, under the spread that each formula predicts.", 370)


def pair_kappas(kappas: np.ndarray) -> Figure:
    """A histogram of the kappas of pairs of raters, however many pairs there are."""
    axis = Axis(-0.2, 1, "Cohen's kappa of a pair of raters").holding(kappas)
    counts, edges = np.histogram(kappas, 18, (axis.low, axis.high))
    scene, median = axis.scene(), float(np.median(kappas))
    for count, x, x2 in zip(counts, axis.x(edges), axis.x(edges[1:])):
        top = FLOOR - 0.62 * count / counts.max()
        scene.box(x + 0.002, top, x2 - 0.002, FLOOR, OBSERVED, 0.7)
        if count:
            scene.say((x + x2) / 2, top - 0.04, f"{count:,}", size=0.8, span=x2 - x)
    axis.mark(scene, median, f"Median: {fixed(median, 2)}")
    return scene.figure("How many pairs of raters have each kappa.", 300)
