"""The reliability table: a row for each variable. One that has no coefficient spoils no other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

import kappa_core as kc
from pages import charts
from pages.kit.text import percent

from .analysis import Analysis, Figures, agreement, figures
from .exhibit import estimate_and_interval, plotted
from .memo import Refusal

CAPTION = (
    "“Subjects” counts those that the coefficient could use. “Agreement” is the share of pairs "
    "of ratings that are exactly the same."
)


class Row(NamedTuple):
    analysis: Analysis
    figures: Figures | None
    agreement: float | None
    remark: str  # why there is no coefficient, or not the chosen interval

    @classmethod
    def of(cls, analysis: Analysis) -> "Row":
        found, agreed = analysis.attempt(figures), analysis.attempt(agreement)
        share = None if isinstance(agreed, Refusal) else agreed
        if isinstance(found, Refusal):
            return cls(analysis, None, share, found.reason)
        return cls(analysis, found, share, found.remark)

    @property
    def variable(self) -> str:
        return self.analysis.variable

    @property
    def coefficient(self) -> str:
        return self.figures.name if self.figures else self.analysis.method.title

    @property
    def n_subjects(self) -> int:
        data = self.analysis.data
        if self.figures:
            return self.figures.n_subjects
        return int(data.frequencies @ (data.ratings_per_row > 1))

    @property
    def raters(self) -> str:
        """Their number or, where they are not named, the number for each subject."""
        data = self.analysis.data
        if isinstance(data, kc.Ratings):
            return f"{np.count_nonzero(data.margins.any(axis=1)):,}"
        sizes = data.ratings_per_row[data.ratings_per_row > 0]
        return " to ".join(f"{size:,}" for size in np.unique([sizes.min(), sizes.max()]))


def table(rows: Sequence[Row]) -> pd.DataFrame:
    interval = rows[0].analysis.method.interval_title
    lines = [
        (
            row.variable,
            f"{row.n_subjects:,}",
            row.raters,
            "" if row.agreement is None else percent(row.agreement, 1),
            f"{row.coefficient}, {row.analysis.weighting}",
            *(estimate_and_interval(row.figures) if row.figures else ("none", "")),
        )
        for row in rows
    ]
    header = ["Variable", "Subjects", "Raters", "Agreement", "Coefficient", "Value", interval]
    return pd.DataFrame(lines, columns=header)


def footnotes(rows: Sequence[Row]) -> dict[str, list[str]]:
    """Each reason for a gap in the table, with the variables that it holds for."""
    found: dict[str, list[str]] = {}
    for row in rows:
        if row.remark:
            found.setdefault(row.remark, []).append(row.variable)
    return found


def plot(rows: Sequence[Row]) -> charts.Figure | None:
    estimates = [plotted(row.variable, row.figures) for row in rows if row.figures]
    if not estimates:
        return None
    title = f"Coefficient, with its {rows[0].analysis.method.interval_title}"
    return charts.forest_plot(estimates, title, "Variable", "The table's values and intervals.")
