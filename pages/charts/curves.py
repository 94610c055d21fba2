"""Curves."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np

from .figure import INK, OBSERVED, OTHER, Figure, named, spec

DASHES = ([1, 0], [8, 4], [2, 3], [10, 3, 2, 3], [4, 4], [14, 5])
SERIES = (OBSERVED, "#1b9e77", OTHER, "#8e6bd8", "#b5733c", "#d0473f")


def series_style(
    names: Sequence[str], colours: Sequence[str] = SERIES, orient: Any = "top"
) -> dict[str, Any]:
    """Colour and dash together, in one legend."""
    legend = alt.Legend(
        title=None,
        orient=orient,
        symbolType="stroke",
        symbolSize=350,
        symbolStrokeWidth=3,
        columns=3,
        columnPadding=8,
    )
    colour = alt.Scale(domain=list(names), range=list(colours[: len(names)]))
    dash = alt.Scale(domain=list(names), range=list(DASHES[: len(names)]))
    return {
        "color": alt.Color("series:N", scale=colour, legend=legend),
        "strokeDash": alt.StrokeDash("series:N", scale=dash, legend=legend),
    }


@spec
def _curves(
    x_title: str,
    y_title: str,
    names: tuple[str, ...],
    colours: tuple[str, ...],
    y_format: str,
    log: bool,
) -> Any:
    x = alt.X(
        "x:Q", title=x_title, scale=alt.Scale(zero=False, nice=False), axis=alt.Axis(tickCount=6)
    )
    y = alt.Y(
        "y:Q",
        title=y_title,
        scale=alt.Scale(type="log" if log else "linear"),
        axis=alt.Axis(format=y_format, tickCount=4),
    )
    tooltip = [
        alt.Tooltip("series:N", title="Curve"),
        alt.Tooltip("x:Q", title=x_title),
        alt.Tooltip("y:Q", title=y_title, format=y_format),
    ]
    lines = (
        named()
        .mark_line(strokeWidth=3)
        .encode(x, y, tooltip=tooltip, **series_style(names, colours))
    )
    return lines + named("here").mark_point(color=INK, size=130, strokeWidth=2, opacity=1).encode(
        x, y, tooltip=tooltip
    )


def curves(
    x: Any,
    series: Mapping[str, Any],
    titles: tuple[str, str],
    alt: str,
    *,
    here: Sequence[tuple[str, float, float]],
    colours: tuple[str, ...] = SERIES,
    y_format: str = ".2f",
    log: bool = False,
) -> Figure:
    """Lines over the same x, with rings at the points `here`: (series, x, y)."""
    rows = {
        "series": [name for name in series for _ in x],
        "x": np.tile(np.array(x, dtype=float), len(series)),
        "y": np.array(list(series.values()), dtype=float).ravel(),
    }
    data: dict[str, Any] = {"rows": rows, "here": dict(zip(("series", "x", "y"), zip(*here)))}
    return Figure(_curves(*titles, tuple(series), colours, y_format, log), data, alt, 300)
