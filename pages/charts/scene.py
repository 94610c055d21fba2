"""Pictures made of dots, boxes, lines and words. Python places them; the browser only moves dots.

Places are shares of the picture's width (x) and height (y), from the top left.
"""

from collections.abc import Mapping
from itertools import compress
from textwrap import wrap
from typing import Any, NamedTuple

import altair as alt
import numpy as np

from pages.kit import browser

from .figure import INK, OTHER, Figure, Spec, named, spec

SECONDS, FLIGHT = 1.2, 0.55  # for all of a picture's motion, and for one dot's
# Each layer's kind of mark, and a column without which it has nothing to draw.
LAYERS = [
    ("boxes", "colour"),
    ("lines", "colour"),
    ("dots", "colour"),
    ("dots", "letter"),
    ("flying", "colour"),
    ("flying", "letter"),
    ("words", "text"),
]
TICKS = "window:tick, timer{1000}"  # from page.js, and slowly on their own in case it is late
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


class Pitch(NamedTuple):
    """The distance between neighbouring dots: the smaller of two shares of the picture."""

    of_width: float
    of_height: float


def spots(x: Any, y: Any, right: Any = 0, down: Any = 0) -> np.ndarray:
    """A row for each dot: a place, and then an offset in pitches, which no screen stretches."""
    return np.column_stack(np.broadcast_arrays(*map(np.atleast_1d, (x, y, right, down)))) * 1.0


def cluster(x: Any, y: Any, seats: np.ndarray) -> np.ndarray:
    """Seats 0, 1, 2, ... around a place, packed like a sunflower's seeds."""
    radius, turn = cluster_radius(seats), seats * GOLDEN_ANGLE
    return spots(x, y, radius * np.cos(turn), radius * np.sin(turn))


def cluster_radius(n_dots: Any) -> Any:
    return 0.62 * np.sqrt(n_dots + 0.5)


def seats_within(groups: np.ndarray) -> np.ndarray:
    """For each dot, how many before it are in its group."""
    order = np.argsort(groups, kind="stable")
    seats = np.empty(len(groups), dtype=int)
    seats[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return seats


def _expressions(**properties: str) -> dict[str, Any]:
    return {name: alt.ExprRef(expr=expression) for name, expression in properties.items()}


def _in_pixels(rows: Any, *ends: str) -> Any:
    """Worked out ahead of anything that follows the clock, so that no frame repeats it."""
    rows = rows.transform_calculate(pitch="min(width * datum.of_width, height * datum.of_height)")
    rows = rows.transform_calculate(area="pow(0.9 * datum.pitch, 2)")
    for end in ends:
        across = f"datum.x{end} * width + datum.right{end} * datum.pitch"
        down = f"datum.y{end} * height + datum.down{end} * datum.pitch"
        rows = rows.transform_calculate(**{f"px{end}": across, f"py{end}": down})
    return rows


def _dots(rows: Any, x: str, y: str, **look: str) -> list[Any]:
    """The dots, and then any letters on them."""
    return [
        rows.mark_circle(**_expressions(x=x, y=y, size="datum.area", **look)),
        rows.transform_filter("datum.letter").mark_text(
            **_expressions(x=x, y=y, text="datum.letter", fontSize="0.55 * datum.pitch"),
            color="white",
            fontWeight=700,
        ),
    ]


def layers(done: str, **only: str) -> Any:
    """One for each of LAYERS. `done` says how far a dot has flown, from 0 to 1.

    `only` may filter each kind of mark.
    """

    def rows(name: str) -> Any:
        chart = named(name).encode(tooltip=alt.value(None))  # Vega-Lite needs some encoding
        return chart.transform_filter(only[name]) if name in only else chart

    corners = _expressions(x="datum.x * width", y="datum.y * height")
    corners |= _expressions(x2="datum.x2 * width", y2="datum.y2 * height")
    boxes = rows("boxes").mark_rect(
        **corners, **_expressions(fill="datum.colour", fillOpacity="datum.opacity"), cornerRadius=5
    )
    stroke = _expressions(
        stroke="datum.colour",
        strokeWidth="datum.thickness",
        strokeDash="datum.dashed ? [5, 6] : []",
    )
    ends = {name: alt.value(place) for name, place in corners.items()}
    lines = rows("lines").encode(**ends).mark_rule(**stroke, strokeCap="round")

    resting = _in_pixels(rows("dots"), "")
    flying = _in_pixels(rows("flying"), "0", "").transform_calculate(done=done)
    flying = flying.transform_calculate(eased="(3 - 2 * datum.done) * datum.done * datum.done")
    dots = _dots(resting, "datum.px", "datum.py", fill="datum.colour", opacity="1") + _dots(
        flying,
        "datum.px0 + (datum.px - datum.px0) * datum.eased",
        "datum.py0 + (datum.py - datum.py0) * datum.eased",
        fill="datum.done < 0.85 && datum.colour0 || datum.colour",
        opacity="datum.done > 0 || datum.colour0 ? 1 : 0",
    )

    zoom = "clamp(min(width / 520, max(height / 460, 1)), 0.8, 1.4)"
    size, broken = f"datum.size * type * {zoom}", "split(datum.text, '\\n')"
    writing = _expressions(
        x="datum.x * width",
        y="datum.y * height",
        text=broken,
        dy=f"-0.55 * {size} * (length({broken}) - 1)",
        lineHeight=f"1.1 * {size}",
        fontSize=size,
        fontWeight="datum.weight",
        align="datum.align",
        angle="datum.angle",
        limit="datum.span * width",
        fill="datum.colour",
    )
    words = rows("words").mark_text(**writing)
    every = alt.layer(boxes, lines, *dots, words)
    return every.properties(autosize={"type": "none"}, padding=0)


@spec
def _every_layer() -> Any:
    return layers(f"clamp((clock - datum.leaves) / {FLIGHT}, 0, 1)")


def with_layers_for(whole: Spec, data: Mapping[str, Mapping[str, Any]]) -> Spec:
    """Each layer costs the browser time, even if it is empty."""
    used = (kind in data and any(data[kind][column]) for kind, column in LAYERS)
    return whole | {"layer": list(compress(whole["layer"], used))}


STOPPED_CLOCK = [{"name": "clock", "value": SECONDS}]
CLOCK = [
    {"name": "born", "expr": "length(data('flying')) ? now() : 0"},  # new dots restart the clock
    {
        "name": "clock",
        "value": 0,
        "on": [
            {"events": {"signal": "born"}, "update": "0"},
            {"events": TICKS, "update": f"min((now() - born) / 1000, {SECONDS})"},
        ],
    },
]


class Scene:
    def __init__(self) -> None:
        self.marks: dict[str, list[dict[str, Any]]] = {"boxes": [], "lines": [], "words": []}
        self.flocks: dict[str, list[dict[str, np.ndarray]]] = {"dots": [], "flying": []}

    def box(
        self, x: float, y: float, x2: float, y2: float, colour: str = OTHER, opacity: float = 0.1
    ) -> None:
        corners = {"x": x * 1.0, "y": y * 1.0, "x2": x2 * 1.0, "y2": y2 * 1.0}
        self.marks["boxes"].append(corners | {"colour": colour, "opacity": opacity * 1.0})

    def line(
        self,
        x: float,
        y: float,
        x2: float,
        y2: float,
        colour: str = OTHER,
        thickness: float = 1,
        *,
        dashed: bool = False,
    ) -> None:
        ends = {"x": x * 1.0, "y": y * 1.0, "x2": x2 * 1.0, "y2": y2 * 1.0}
        look = {"colour": colour, "thickness": thickness * 1.0, "dashed": dashed}
        self.marks["lines"].append(ends | look)

    def outline(self, x: float, y: float, x2: float, y2: float, colour: str = INK) -> None:
        for ends in (x, y, x2, y), (x2, y, x2, y2), (x, y2, x2, y2), (x, y, x, y2):
            self.line(*ends, colour, 3)

    def say(
        self,
        x: float,
        y: float,
        text: str,
        align: str = "center",
        *,
        size: float = 1,
        bold: bool = False,
        span: float = 0,
        angle: int = 0,
        colour: str = INK,
    ) -> None:
        """A newline breaks the text. It is cut short only if it is wider than a given `span`."""
        place = {"x": x * 1.0, "y": y * 1.0, "text": text, "align": align, "angle": angle * 1.0}
        look = {"size": size * 1.0, "weight": 700.0 if bold else 400.0, "colour": colour}
        self.marks["words"].append(place | look | {"span": span * 1.0})

    def dots(
        self,
        to: np.ndarray,
        colour: Any,
        pitch: Pitch,
        *,
        start: np.ndarray | None = None,
        start_colour: Any = "",
        turn: Any = 0,
        letters: Any = "",
    ) -> None:
        """Dots at the spots `to`. With a `start` they fly there, each at its `turn` from 0 to 1.

        Without a `start_colour`, a dot is unseen until it leaves.
        """
        flock = {"colour": colour, "letter": letters, **pitch._asdict()}
        flock |= dict(zip(("x", "y", "right", "down"), to.T))
        if start is not None:
            flock |= dict(zip(("x0", "y0", "right0", "down0"), start.T))
            flock |= {"colour0": start_colour, "leaves": np.multiply(turn, SECONDS - FLIGHT)}
        if len(to):
            columns = {name: np.full(len(to), values) for name, values in flock.items()}
            self.flocks["dots" if start is None else "flying"].append(columns)

    def drop(self, to: np.ndarray, colour: Any, pitch: Pitch, fresh: int) -> None:
        """Dots of which the last `fresh` fall in from above, one after another."""
        colours, old = np.broadcast_to(colour, len(to)), max(len(to) - fresh, 0)
        self.dots(to[:old], colours[:old], pitch)
        above, turns = spots(to[old:, 0], 0.1, to[old:, 2]), np.linspace(0, 1, len(to) - old)
        self.dots(to[old:], colours[old:], pitch, start=above, turn=turns)

    def data(self) -> dict[str, dict[str, list[Any]]]:
        """The columns of each kind of mark that the scene has."""
        data = {
            kind: {name: [row[name] for row in rows] for name in rows[0]}
            for kind, rows in self.marks.items()
            if rows
        }
        return data | {
            kind: {name: np.concatenate([f[name] for f in flocks]).tolist() for name in flocks[0]}
            for kind, flocks in self.flocks.items()
            if flocks
        }

    def figure(self, alt: str, height: int = 370) -> Figure:
        data = self.data()
        clock = CLOCK if "flying" in data and not browser.wants_no_motion() else STOPPED_CLOCK
        return Figure(with_layers_for(_every_layer(), data) | {"params": clock}, data, alt, height)


def wrapped(name: str, letters: int) -> str:
    """A category's name on as many lines as it needs."""
    return "\n".join(wrap(name, letters, break_long_words=False)) or name
