"""Some sentences with a picture or a table, which the page and the report both show."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from pages import charts
from pages.kit import documents
from pages.kit.text import fixed, plain, span

from .analysis import Figures

MOST_DRAWN = 20  # categories or raters; a picture of more cannot be read


class Exhibit(NamedTuple):
    text: str
    figure: charts.Figure | None = None
    table: pd.DataFrame | None = None
    points: Sequence[str] = ()
    footnotes: Sequence[str] = ()

    def show(self) -> None:
        points = (f"- {plain(point)}" for point in self.points)
        st.markdown("\n".join([plain(self.text), *points]), width=760)
        if self.table is not None:
            show_table(self.table, "The figures described above.")
        for footnote in self.footnotes:
            st.caption(plain(footnote))
        if self.figure:
            self.figure.draw()

    def html(self) -> str:
        words = "".join(map(documents.text, [self.text, *self.points]))
        table = documents.table(self.table) + "".join(map(documents.text, self.footnotes))
        return words + table + (self.figure.html() if self.figure else "")


def show_table(table: pd.DataFrame, alt: str, **special_columns: Any) -> None:
    """Headings are the visitor's words and may repeat, so columns go by position."""
    ids = [f"column {i}" for i in range(table.shape[1])]
    config = {id: special_columns.get(name, name) for id, name in zip(ids, table.columns)}
    st.dataframe(
        table.set_axis(ids, axis=1), hide_index=True, placeholder="", column_config=config, alt=alt
    )


def cross_table(
    counts: np.ndarray,
    categories: Sequence[object],
    titles: tuple[str, str],
    text: str,
    drawn: bool = True,
) -> Exhibit:
    names = [str(category) for category in categories]
    text += " The diagonal is agreement."
    if not drawn or len(names) > MOST_DRAWN // 2:
        rows = [[name, *row] for name, row in zip(names, counts.round().astype(int).tolist())]
        return Exhibit(text, table=pd.DataFrame(rows, columns=[" ", *names]))
    return Exhibit(
        text, charts.heat_map(names, names, counts, titles, "The table of ratings.", digits=0)
    )


def estimate_and_interval(found: Figures) -> tuple[str, str]:
    interval = span(*found.interval) + found.stand_in if found.interval else "none"
    return fixed(found.estimate), interval


def plotted(label: str, found: Figures, colour: str = charts.OBSERVED) -> charts.Estimate:
    low, high = found.interval or (found.estimate, found.estimate)
    return charts.Estimate(label + found.stand_in, found.estimate, low, high, colour)
