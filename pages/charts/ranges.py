"""Confidence intervals as pictures."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pages.kit.arithmetic import short
from pages.kit.text import fixed, span

from .figure import COST, INK, OBSERVED, OTHER, Figure
from .piles import FLOOR, Axis
from .scene import Pitch, Scene, spots

LEFT, TOP, BOTTOM = 0.12, 0.1, 0.97


def stacked(
    kappas: np.ndarray,
    ends: np.ndarray,
    caught: np.ndarray,
    truth: float,
    reach: tuple[float, float],
    *,
    slots: int = 100,
    fresh: int = 0,
) -> Figure:
    """An upright interval for each study, side by side. Misses are thick, pink and crossed."""
    axis = Axis(*reach, "").holding(ends)

    def y(value: Any) -> Any:
        return np.interp(value, [axis.low, axis.high], [BOTTOM, TOP + 0.06])

    scene, slots = Scene(), min(slots, max(20, len(ends)))
    xs = LEFT + (0.99 - LEFT) * (np.arange(len(ends)) + 0.5) / slots
    scene.say(0.018, 0.56, "Kappa", bold=True, angle=-90)
    for tick in axis.ticks():
        scene.say(LEFT - 0.01, float(y(tick)), axis.written(tick), "right", size=0.9)
    for x, (low, high), hit in zip(xs, y(ends).tolist(), caught):
        scene.line(x, low, x, high, OBSERVED if hit else COST, 1.5 if hit else 4)
        if not hit:
            scene.say(x, high - 0.03, "×", bold=True)
    scene.line(LEFT, float(y(truth)), 0.99, float(y(truth)), INK, 2, dashed=True)
    key = f"Dashed line: the true kappa ({fixed(truth)}). A cross marks a miss."
    scene.say(0.5, 0.03, key, size=0.95, span=1)
    colours = np.where(caught, OBSERVED, COST)
    scene.drop(spots(xs, y(kappas)), colours, Pitch(0.95 / slots, 0.04), fresh)
    return scene.figure("Each study's interval, against the true kappa.", 320)


def one_interval(
    estimate: float,
    ends: tuple[float, float] | None,
    title: str,
    bands: Mapping[str, Mapping[float, str]] | None = None,
) -> Figure:
    """With `bands`, it lies over each scale of words. Each word starts at its number."""
    low, high = ends or (estimate, estimate)
    axis = Axis(-0.2, 1, title).holding(np.array([low, high]))
    scene, scales = axis.scene(), bands or {}
    for n, (name, scale) in enumerate(scales.items()):
        top = 0.3 + 0.27 * n
        scene.say(axis.x(axis.low), top + 0.035, name, "left", bold=True, size=0.9)
        edges = axis.x(np.clip([*scale, 1], axis.low, 1)).tolist()
        for shade, (word, x, x2) in enumerate(zip(scale.values(), edges, edges[1:])):
            scene.box(
                x + 0.002,
                top + 0.08,
                x2 - 0.002,
                top + 0.23,
                OTHER,
                0.08 + 0.35 * shade / len(scale),
            )
            scene.say(
                (x + x2) / 2,
                top + 0.155,
                word.replace(" ", "\n", len(scale) > 3),
                size=0.85,
                span=x2 - x,
            )
    y, x = 0.2 if scales else 0.55, axis.x(estimate)
    scene.box(axis.x(low), y, axis.x(high), FLOOR, OBSERVED, 0.16)
    scene.line(axis.x(low), y, axis.x(high), y, OBSERVED, 5)
    scene.dots(spots(x, y), OBSERVED, Pitch(0.05, 0.07 if scales else 0.11))
    label = fixed(estimate, 2) + (f", from {span(*ends, 2)}" if ends else "")
    scene.say(min(max(x, 0.25), 0.75), y - 0.12, label, bold=True, size=1.2)
    return scene.figure("A kappa with its interval.", 290 if scales else 250)


def against_a_need(estimate: float, ends: tuple[float, float] | None, needed: float) -> Figure:
    """A kappa, as much of its interval as is known, and the kappa that it should reach."""
    axis = Axis(-0.1, 1, "Kappa")
    scene, y = axis.scene(), 0.55
    axis.mark(scene, 0, "Guessing", top=0.12)
    axis.mark(scene, needed, f"Needed: {fixed(needed, 2)}", top=0.12)
    if ends:
        scene.box(axis.x(ends[0]), y, axis.x(ends[1]), FLOOR, OBSERVED, 0.16)
        scene.line(axis.x(ends[0]), y, axis.x(ends[1]), y, OBSERVED, 5)
    for value in {estimate, *(ends or ())}:
        above = value == estimate
        scene.say(
            axis.x(value), y - 0.08 if above else y + 0.07, short(round(value, 3)), bold=above
        )
    scene.dots(spots(axis.x(estimate), y), OBSERVED, Pitch(0.05, 0.11))
    return scene.figure("A kappa with its interval, between 0 and the kappa that is needed.")


def tried(candidates: np.ndarray, estimate: float, ends: tuple[float, float]) -> Figure:
    """A row for each kappa that is tried, with the results that it could well lead to."""
    axis = Axis(0, 1, f"All that are kept: {span(*ends)}")
    scene = axis.scene()
    scene.box(axis.x(ends[0]), 0.08, axis.x(ends[1]), FLOOR, OBSERVED, 0.16)
    axis.mark(scene, estimate, f"This study found {fixed(estimate)}", OBSERVED)
    for y, (kappa, reach) in zip(np.linspace(0.19, 0.77, len(candidates)), candidates):
        kept = abs(kappa - estimate) <= reach
        colour, (x, x2) = OBSERVED if kept else OTHER, axis.x(kappa + np.array([-reach, reach]))
        scene.line(x, y, x2, y, colour, 5)
        scene.dots(spots(axis.x(kappa), y), colour, Pitch(0.035, 0.05))
        words = f"{fixed(kappa, 2)} is {'kept' if kept else 'ruled out'}"
        scene.say(
            axis.x(kappa), y - 0.045, words, "left" if kappa > estimate else "right", bold=kept
        )
    return scene.figure("Several possible true kappas. Those that could give this result are kept.")
