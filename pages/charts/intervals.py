"""Estimates with their intervals, a row for each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import altair as alt

from pages.kit.text import fixed, span

from .figure import INK, Figure, as_given, named, spec


class Estimate(NamedTuple):
    label: str
    estimate: float
    low: float
    high: float
    colour: str


@spec
def _forest(title: str, row_title: str) -> Any:
    # Rows go by position, so that two with the same label stay apart.
    label = "substring(datum.label, indexof(datum.label, ' ') + 1)"
    y = alt.Y("row:N", title=None, sort=None, axis=alt.Axis(labelExpr=label, grid=True))
    x = alt.X(
        "low:Q", title=title, scale=alt.Scale(nice=False, padding=10), axis=alt.Axis(tickCount=6)
    )
    tooltip = [alt.Tooltip("label:N", title=row_title), alt.Tooltip("text:N", title="Value")]
    rows = named().encode(y=y, color=as_given(), tooltip=tooltip)
    return (
        named("marks").mark_rule(color=INK, opacity=0.35).encode(x="at:Q")
        + rows.mark_rule(strokeWidth=3, strokeCap="round").encode(x, x2="high:Q")
        + rows.mark_circle(size=110, opacity=1).encode(x="estimate:Q")
    )


def forest_plot(
    estimates: Sequence[Estimate],
    title: str,
    row_title: str,
    alt: str,
    marks: Sequence[float] = (0.0, 1.0),
) -> Figure:
    rows: dict[str, Any] = dict(zip(Estimate._fields, map(list, zip(*estimates))))
    rows["row"] = [f"{i} {e.label}" for i, e in enumerate(estimates)]
    rows["text"] = [f"{fixed(e.estimate)} ({span(e.low, e.high)})" for e in estimates]
    data = {"rows": rows, "marks": {"at": list(marks)}}
    return Figure(_forest(title, row_title), data, alt, 80 + 26 * len(estimates))
