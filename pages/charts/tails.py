"""The kappas that luck gives, stacked over an axis. Those that reach the real one are the tail."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from statistics import NormalDist
from typing import Self

import numpy as np

from pages.kit.text import fixed, percent

from . import piles
from .figure import CHANCE, COST, INK, OBSERVED, Figure
from .piles import FLOOR, Axis
from .scene import Scene

TIE, MOST_STACKS, TOP, RARE = 1e-9, 28, 0.2, 1e-4
MOST_LENGTHS = 100  # beyond these, a ruler's notches run together


def in_tail(kappas: np.ndarray, observed: float) -> np.ndarray:
    return kappas >= observed - TIE


@dataclass(frozen=True)
class Stacks:
    """Kappa moves in steps. A stack holds a whole number of them, and one starts at the tail."""

    observed: float
    step: float
    width: float
    axis: Axis

    @classmethod
    def over(cls, kappas: np.ndarray, shares: np.ndarray, observed: float) -> Self:
        """Room for all but the rarest of the kappas that shuffling can give."""
        gaps = np.diff(np.sort([*kappas, observed]))
        step = gaps[gaps > TIE].min(initial=0.5)
        likely = [*kappas[shares > RARE], observed]
        low, high = min(likely), max(likely)
        width = step * max(ceil((high - low) / step / MOST_STACKS), 1)
        return cls(observed, step, width, Axis(low - width, high + width, "Kappa after shuffling"))

    def number(self, kappas: np.ndarray) -> np.ndarray:
        """Of each kappa's stack. The tail begins at 0, and the end stacks take what lies beyond."""
        within = np.clip(kappas, self.axis.low + self.width, self.axis.high - self.width)
        return np.floor((within - self.observed + TIE) / self.width).astype(int)

    def x(self, number: np.ndarray) -> np.ndarray:
        return self.axis.x(self.observed + number * self.width + (self.width - self.step) / 2)

    @property
    def breadth(self) -> float:
        return self.axis.x(self.width) - self.axis.x(0)

    def scene(self) -> Scene:
        scene, x = self.axis.scene(), self.axis.x(self.observed)
        edge = self.axis.x(self.observed - self.step / 2)
        scene.box(edge, 0.1, 0.96, FLOOR, COST, 0.1)
        side = "left" if edge < 0.5 else "right"
        label = f"As good as the judges' {fixed(self.observed)}"
        scene.say(edge if side == "left" else 0.96, 0.045, label, side, bold=True)
        scene.line(x, FLOOR, x, FLOOR + 0.025, OBSERVED, 3)
        return scene


def pile(stacks: Stacks, kappas: np.ndarray, fresh: int) -> Figure:
    """A dot for each shuffle. The last `fresh` of them fall in."""
    scene, numbers = stacks.scene(), stacks.number(kappas)
    colours = np.where(numbers >= 0, COST, CHANCE)
    piles.stack(scene, stacks.x(numbers), 0.88 * stacks.breadth, colours, fresh, TOP)
    scene.say(0.95, 0.16, f"{(numbers >= 0).sum()} of {len(kappas)}", "right", bold=True, size=1.3)
    return scene.figure("A dot for each shuffle. Those as good as the judges are pink.")


def bars(stacks: Stacks, kappas: np.ndarray, shares: np.ndarray, *, spread: float = 0) -> Figure:
    """The share of shuffles in each stack. With a `spread`, the normal curve lies over them."""
    scene, half = stacks.scene(), 0.42 * stacks.breadth
    numbers, which = np.unique(stacks.number(kappas), return_inverse=True)
    heights = np.bincount(which, shares)
    curve = NormalDist(0, spread or np.inf)
    scale = (FLOOR - TOP) / max(heights.max(), stacks.width * curve.pdf(0))
    for number, x, share in zip(numbers, stacks.x(numbers), heights):
        top = FLOOR - max(share * scale, 0.004)
        scene.box(x - half, top, x + half, FLOOR, COST if number >= 0 else CHANCE, 0.85)
        if stacks.breadth > 0.08 and not spread and share >= 0.0005:
            scene.say(x, top - 0.045, percent(share, 1), size=0.9)
    if spread:
        along = np.linspace(stacks.axis.low, stacks.axis.high, 90)
        points = [(stacks.axis.x(k), FLOOR - scale * stacks.width * curve.pdf(k)) for k in along]
        for start, end in pairwise(points):
            scene.line(*start, *end, INK, 2.5)
        x = stacks.axis.x(stacks.observed)
        scene.line(x, 0.45, x, FLOOR, OBSERVED, 2, dashed=True)
        scene.line(0.68, 0.18, 0.72, 0.18, INK, 2.5)
        scene.say(0.735, 0.18, "Normal curve", "left", size=0.9)
    return scene.figure("The share of shuffles at each kappa. The tail is pink.")


def against_guessers(guessed: np.ndarray, kappa: float, null_error: float | None) -> Figure:
    """Guessers' kappas beside the real one, which is measured off in null standard errors."""
    ends = np.array([*guessed, kappa])
    axis = Axis(ends.min() - 0.05, ends.max() + 0.05, "Kappa")
    scene = axis.scene()
    axis.mark(scene, kappa, f"The real raters: {fixed(kappa)}", OBSERVED)
    middle = min(max(axis.x(0), 0.2), 0.8)
    if null_error:
        lengths = np.arange(0, abs(kappa), max(null_error, abs(kappa) / MOST_LENGTHS))
        for x in axis.x(np.sign(kappa) * lengths).tolist():
            scene.line(x, 0.195, x, 0.245, INK, 2)
        scene.line(axis.x(0), 0.22, axis.x(kappa), 0.22, INK, 2)
        if len(lengths) < MOST_LENGTHS:
            scene.say(middle, 0.15, "One notch is one null SE", size=0.9)
    as_good = in_tail(guessed, kappa)
    tally = f"Of {len(guessed)} guessing studies, {as_good.sum() or 'none'} did as well"
    scene.say(min(max(middle, 0.35), 0.65), 0.32, tally, size=0.95)
    piles.pile(scene, axis, guessed, np.where(as_good, COST, CHANCE), top=0.37, columns=36)
    return scene.figure("The kappas of raters who guess, beside the real raters' kappa.")
