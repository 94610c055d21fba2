"""Which rows and columns are totals: the one rule for files, DataFrames and editable tables.

A total is certain if it has both the name and the arithmetic.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .scale import identity

TOTAL_NAME = re.compile(
    r"((grand|row|column|col|sub)[ _-]?)?(totals?|sums?)[ _]?(\(?[n%]\)?)?"
    r"|all|n|σ|summe|gesamt|insgesamt|totale|totaal|somme|suma"
)


class Total(NamedTuple):
    """A row (axis 0) or a column (axis 1) that may be a total."""

    axis: int
    position: int
    label: str
    summed: bool

    @property
    def certain(self) -> bool:
        return self.summed and (not self.label or says_total(self.label))


def says_total(label: object) -> bool:
    return bool(TOTAL_NAME.fullmatch(str(label).casefold().strip(" :.")))


def adds_up(rows: np.ndarray, total: int) -> bool:
    """Whether one row is the sum of two or more others, in every column that has no NaN."""
    known = rows[:, ~np.isnan(rows).any(axis=0)]
    return len(rows) > 2 and bool(known.any()) and np.allclose(2 * known[total], known.sum(0), 0)


def find_totals(
    counts: np.ndarray, left: Sequence[object], top: Sequence[object], cross_table: bool = True
) -> list[Total]:
    """`left` and `top` are the labels along the edges, with "" for none.

    >>> find_totals(np.array([[4, 1, 5], [2, 3, 5]]), ["yes", "no"], ["yes", "no", "Gesamt"])
    [Total(axis=1, position=2, label='Gesamt', summed=True)]
    """
    counts = np.asarray(counts, float)
    both_sum = adds_up(counts, -1) and adds_up(counts.T, -1)

    def along(axis: int, edge: Sequence[object], other: Sequence[object]) -> Iterator[Total]:
        rows, last = counts.T if axis else counts, len(edge) - 1
        for position in range(len(edge)) if cross_table else sorted({0, last}):
            label = str(edge[position])
            is_last = position == last > 1
            if says_total(label) or (
                is_last and (both_sum or (cross_table and _is_extra(edge, other)))
            ):
                yield Total(axis, position, label, adds_up(rows, position))

    found = [*along(0, left, top), *along(1, top, left)]
    return [total for total in found if total.summed or len(total.label) > 1]  # N may mean no


def _is_extra(edge: Sequence[object], other: Sequence[object]) -> bool:
    """Whether the edge has all of the other edge's categories without its last row."""
    categories = [label for label in other if not says_total(label)]
    if not any(map(str, other)):
        return False
    if not any(map(str, edge)):
        return len(edge) > len(categories)
    return {identity(label) for label in categories} - {""} <= set(map(identity, edge[:-1]))
