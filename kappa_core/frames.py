"""From lists, arrays and DataFrames to positions on a scale."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from .errors import KappaError, quote
from .scale import MAX_CATEGORIES, Label, Scale, meant_apart, spellings_in_doubt
from .totals import find_totals
from .typed import typed_count

Categories = Iterable[Label] | None
MAX_TOTAL = 10**15  # whole numbers are exact in a float up to here


def cross_table(table: Any, categories: Categories) -> tuple[np.ndarray, np.ndarray, Scale]:
    """The two raters' positions on the scale for each filled cell, its count, and the scale."""
    scale = None if categories is None else Scale.declared(categories)
    table = without_totals(table, scale)
    counts, edges = _whole_counts(table), edge_labels(table)
    if len(edges) < 2 and counts.shape[0] != counts.shape[1]:
        raise KappaError("A cross-table needs one row and one column for each category.")
    edges = (edges * 2)[:2]  # labels on one edge serve for both
    cells = np.nonzero(counts)
    rows = np.array(cells).T
    if edges:
        labels, rows = edges[0] + edges[1], rows + np.array([0, len(counts)])
        if scale is None:
            _check_spellings(labels, rows, counts[cells])
            scale = _scale_of_edges(edges)
        rows = scale.codes_of(labels)[rows]
    scale = scale or Scale.declared(range(1, len(counts) + 1))
    if not edges and len(scale) != len(counts):
        raise KappaError(f"The table has {len(counts)} categories, but {len(scale)} names.")
    return rows, counts[cells], scale


def rating_columns(frame: Any, categories: Categories) -> tuple[np.ndarray, Scale]:
    """Each cell's position on the scale, and the scale."""
    values = _grid(frame)
    if values.shape[1] < 2:
        raise KappaError("Agreement needs at least two raters: give each one a column.")
    if categories is None:
        categories = _ordered_categories(frame)
    found, labels = _factorized(values)
    scale = Scale.observed(labels) if categories is None else Scale.declared(categories)
    if categories is None and len(scale) < len(labels):
        _check_spellings(labels, found, np.ones(len(found)))
    return scale.codes_of([*labels, ""]).take(found), scale


def count_columns(frame: Any, scale: Scale | None) -> tuple[np.ndarray, Scale]:
    """The counts with their columns in the scale's order, and the scale."""
    counts = _whole_counts(frame)
    if labelled(getattr(frame, "columns", None)):
        headings = list(frame.columns)
    else:
        headings = list(scale.categories if scale else range(1, counts.shape[1] + 1))
    if len(Scale.declared(headings)) != counts.shape[1]:
        raise KappaError(f"There are {counts.shape[1]} columns, but {len(headings)} names.")
    scale = scale or Scale.from_headings(headings)
    rows = np.zeros((len(counts), len(scale)), dtype=np.int64)
    np.add.at(rows.T, scale.codes_of(headings), counts.T)
    return rows, scale


def _check_spellings(labels: Sequence[Any], rows: np.ndarray, frequencies: np.ndarray) -> None:
    """Refuse to merge spellings that the raters tell apart. `rows` hold positions in `labels`."""
    subject = np.arange(len(rows)).repeat(rows.shape[1])
    for spellings in meant_apart(labels, subject, rows.ravel(), frequencies[subject]):
        raise spellings_in_doubt(spellings)


def _grid(frame: Any) -> np.ndarray:
    if isinstance(frame, np.ma.MaskedArray):
        frame = frame.tolist()
    values = np.asarray(frame, dtype=None if hasattr(frame, "shape") else object)
    if values.ndim != 2 or not values.size:
        raise KappaError("Give a table with at least one row, and every row of the same length.")
    return values


def _factorized(values: np.ndarray) -> tuple[np.ndarray, list[Any]]:
    """Each cell's position in a list of labels, or −1 for NaN and None; and that list."""
    order: Any = "F" if values.flags.f_contiguous else "C"  # whichever needs no copy
    found, distinct = pd.factorize(values.ravel(order), size_hint=MAX_CATEGORIES)
    return found.reshape(values.shape, order=order), distinct.tolist()


def _whole_counts(table: Any) -> np.ndarray:
    values = _grid(table)
    if values.dtype.kind in "OU":
        values = np.frompyfunc(lambda x: typed_count(x) if isinstance(x, str) else x, 1, 1)(values)
    try:
        counts = values.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise KappaError("Every cell must hold a count: a whole number, 0 or more.") from None
    if not (counts == np.abs(np.rint(counts))).all():
        raise KappaError("Every cell must hold a count: a whole number, 0 or more.")
    if counts.max() > MAX_TOTAL or counts.sum() > MAX_TOTAL:
        raise KappaError(f"The counts add up to more than {MAX_TOTAL:,}, which is the limit.")
    return counts.astype(np.int64)


def names(subjects: Any) -> Any:
    """The subjects' names in a form that an array of positions can pick from."""
    ready = subjects is None or isinstance(subjects, np.ndarray | pd.Index)
    return subjects if ready else np.fromiter(subjects, object)


def labelled(edge: object) -> bool:
    """Whether a DataFrame's edge has real labels, not the default 0, 1, 2, ..."""
    default = isinstance(edge, pd.RangeIndex) and (edge.start, edge.step, edge.name) == (0, 1, None)
    return isinstance(edge, pd.Index) and not default


def subject_names(frame: Any) -> Any:
    return frame.index if labelled(getattr(frame, "index", None)) else None


def _scale_of_edges(edges: list[list[Any]]) -> Scale:
    together = Scale.observed(edges[0] + edges[1])
    whole = [edge for edge in edges if len(edge) == len(together)]
    if not set(together.codes_of(edges[0])) & set(together.codes_of(edges[1])):
        raise KappaError("The rows and the columns share no category. Label both edges alike.")
    return Scale.from_headings(whole[0]) if whole else together


def _ordered_categories(frame: Any) -> list[Label] | None:
    """The order that the columns carry themselves, as ordered pandas categoricals."""
    kinds = set(frame.dtypes) if isinstance(frame, pd.DataFrame) else set()
    if len(kinds) == 1 and getattr(kind := kinds.pop(), "ordered", False):
        return list(kind.categories)
    return None


def edge_labels(table: Any) -> list[list[Any]]:
    """The labels of the rows and of the columns, as far as there are any."""
    edges = (table.index, table.columns) if isinstance(table, pd.DataFrame) else ()
    return [list(edge) for edge in edges if labelled(edge)]


def without_totals(table: Any, scale: Scale | None = None, cross_table: bool = True) -> Any:
    """A DataFrame without the rows and columns that are named as totals, and add up."""
    if not isinstance(table, pd.DataFrame):
        return table
    kept = [np.ones(size, bool) for size in table.shape]
    for total in find_totals(_whole_counts(table), table.index, table.columns, cross_table):
        is_category = scale and scale.code_of(total.label) is not None
        if is_category or not (total.summed and labelled(table.axes[total.axis])):
            continue
        if not total.certain:
            raise KappaError(
                f"{quote(total.label)} is the sum of the others, so it may be a total. If it is, "
                "leave it out.",
                "If it is a category, name every category in categories=[...].",
            )
        kept[total.axis][total.position] = False
    return table.iloc[kept[0], kept[1]] if not all(x.all() for x in kept) else table
