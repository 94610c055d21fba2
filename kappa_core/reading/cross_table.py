"""Finding a cross-table among its caption, totals and footnotes.

It is accepted only if one edge's labels are all on the other, and every number is a count or a
verified total.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import isqrt
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import KappaError, shorten
from ..scale import MAX_CATEGORIES, Label, identity, spelling
from ..totals import find_totals, says_total
from ..typed import count_or_nan
from . import headings
from .labels import Relabelling
from .messages import Doubt, listing
from .plan import Plan
from .sheets import Sheet, Texts, told_apart
from .study import Study
from .table import SheetPart, Table

TextRows = list[list[str]]
_FIGURE = re.compile(r"[-−]?\d[\d.,]*([eE][+-]\d\d)? ?%?( ?\(.*\))?")
_TOKEN = re.compile(r"\S+(?: \([\d.,]+ ?%?\))?")
_PERCENT = re.compile(r"(?<!\d)%|per ?cent|pourcent|prozent|porcent", re.IGNORECASE)
_LARGEST_RATING = 10
_MARGIN = 12  # rows or columns of captions, totals and footnotes


@dataclass
class _Candidate:
    corner: str
    left: list[str]
    top: list[str]
    counts: TextRows
    rows: list[int]  # where the rows of counts stand in the sheet
    heading_row: int | None
    certain: bool = True  # that this is a cross-table at all

    @property
    def numbers(self) -> np.ndarray:
        return np.array([[count_or_nan(cell) for cell in row] for row in self.counts])


class FoundTable(NamedTuple):
    table: Table
    certain: bool


def cross_table_of(sheet: Sheet, texts: Texts, plan: Plan) -> FoundTable | None:
    """With `layout="table"` it asks for less proof."""
    used = ~np.isin(sheet.lines, plan.part("skip_rows", sheet.name) or [])
    height, width = int(used.sum()), sheet.cells.shape[1]
    if (
        not 0 < height <= min(4 * width, MAX_CATEGORIES) + _MARGIN
        or width > MAX_CATEGORIES + _MARGIN
    ):
        return None
    cells, lines = [texts[row] for row in sheet.cells[used]], sheet.lines[used]
    grids = [*(_respaced(cells) if sheet.spaced else []), cells]
    labelled = (found for grid in grids for found in _labelled(grid, plan))
    if not (found := next(labelled, None) or _bare(cells, plan)):
        return None
    (total_rows, total_columns), doubts = _totals(found, plan)
    words = np.array([[label, *counts] for label, counts in zip(found.left, found.counts)], object)
    words = np.delete(np.delete(words, total_rows, 0), [j + 1 for j in total_columns], 1)
    rows, top = np.delete(found.rows, total_rows), np.delete(found.top, total_columns).tolist()
    if found.certain and not all([*words[:, 0], *top]):
        raise KappaError("A row or a column of this cross-table has no label. Add it.")
    not_data = {
        int(lines[i]): shorten(" ".join(filter(None, row)), 80)
        for i, row in enumerate(cells)
        if width > 1 and i not in (found.heading_row, *rows)
    }
    header_row = 0 if found.heading_row is None else int(lines[found.heading_row])
    part = SheetPart(sheet, told_apart([found.corner or "Rows", *top]), header_row, not_data)
    codes, typed = pd.factorize(np.insert(words, 0, ""))
    table = Table.of(
        Texts(pa.array(typed, pa.string())), codes[1:].reshape(words.shape), lines[rows], part
    )
    doubts += _percentages(words[:, 1:], cells, plan)
    not_counts = tuple(found.top[j] or "Total" for j in total_columns)
    return FoundTable(replace(table, not_counts=not_counts, doubts=tuple(doubts)), found.certain)


def _n_figures(cells: Sequence[str]) -> int:
    return sum(bool(_FIGURE.fullmatch(cell)) for cell in cells)


def _respaced(cells: TextRows) -> Iterator[TextRows]:
    """Where mere spaces separate the cells, the rows' labels show how to split the headings."""
    rows = [_TOKEN.findall(" ".join(filter(None, row))) for row in cells]
    most = max((_n_figures(row[1:]) for row in rows), default=0)
    for width in range(most, max(most - 2, 1), -1):
        counted = [len(row) > width == _n_figures(row[-width:]) for row in rows]
        split = [[" ".join(row[:-width]), *row[-width:]] for row in rows]
        labels = sorted((row[0] for row, is_so in zip(split, counted) if is_so), key=len)[::-1]
        if len(set(labels)) < len(labels):
            continue  # `Grade 1` and `Grade 2` have lost their numbers
        label = rf"(?<!\S)(?:{'|'.join(map(re.escape, labels))})(?!\S)"
        for i in (i for i, is_so in enumerate(counted) if not is_so):
            line = " ".join(rows[i])
            start = first.start() if (first := re.search(label, line, re.I)) else len(line)
            top = re.findall(rf"{label}|\S+", line[start:], re.I)
            split[i] = [line[:start].strip(), *top, *[""] * width][: width + 1]
        yield split


def _labelled(cells: TextRows, plan: Plan) -> Iterator[_Candidate]:
    """Try each of the first rows as the top edge, and each of the first columns as the left."""
    for heading_row, names in enumerate(cells[:-1]):
        for edge in range(min(3, len(names) - 2)):
            below = range(heading_row + 1, len(cells))
            rows = [i for i in below if _n_figures(cells[i][edge + 1 :])]
            left = [next(filter(None, cells[i][edge::-1]), "") for i in rows]
            columns = [
                j
                for j, column in enumerate(zip(*(cells[i] for i in rows)))
                if j > edge and _holds_counts(column, names[j], left)
            ]
            if len(columns) < 2:
                continue
            counts = [[cells[i][j] for j in columns] for i in rows]
            aligned = _Candidate(
                names[edge], left, [names[j] for j in columns], counts, rows, heading_row
            )
            options = [aligned]
            if not names[columns[-1]]:  # no corner, so the headings start one too early
                options.append(replace(aligned, corner="", top=[names[j - 1] for j in columns]))
            options.append(replace(aligned, left=_unprefixed(left), top=_unprefixed(aligned.top)))
            best = max(options, key=lambda found: len(_shared(found)))
            if _has_ratings_beside(best, cells, columns):
                continue
            if (is_table := _is_table(best, plan, by_words_only=best is options[-1])) is not False:
                yield replace(best, certain=bool(is_table))
        if _n_figures(names) > 1 or heading_row > 8:
            return


def _holds_counts(column: Sequence[str], heading: str, left: list[str]) -> bool:
    """A column whose label is on the other edge belongs even if most of it is spoilt."""
    figures, filled = _n_figures(column), sum(map(bool, column))
    return 2 * figures > filled or bool(heading and heading in left and (figures or not filled))


def _has_ratings_beside(found: _Candidate, cells: TextRows, columns: list[int]) -> bool:
    """Whether another row holds the table's labels too, so that either could be its headings."""
    labels, own = _shared(found), {found.heading_row, *found.rows}
    others = (row for i, row in enumerate(cells) if i not in own)
    return any(sum(identity(row[j]) in labels for j in columns) > 1 for row in others)


def _shared(found: _Candidate) -> set[Label]:
    left = {identity(label) for label in found.left if label and not says_total(label)}
    return left & set(map(identity, found.top))


def _unprefixed(labels: list[str]) -> list[str]:
    """`Ann: yes` and `Ann: no` without the words that they share."""
    words = [re.split(r"[\s_:=]+", label) for label in labels]
    named = [set(own) for own, label in zip(words, labels) if label and not says_total(label)]
    common = set.intersection(*named) if len(named) > 1 else set()
    return [" ".join(word for word in own if word not in common) for own in words]


def _is_table(found: _Candidate, plan: Plan, by_words_only: bool) -> bool | None:
    """None if it may be."""
    shared = _shared(found)
    left, top = ([x for x in edge if x and not says_total(x)] for edge in (found.left, found.top))
    words = [label for label in shared if isinstance(label, str) and len(label) > 1]
    words += [x for x in left if x.casefold() in ("true", "false", "+") and identity(x) in shared]
    if not shared or len(set(top)) < len(top) or (by_words_only and not words):
        return False
    if len(set(left)) < len(left) or "" in found.left[:-1]:
        if len(words) > 1 and found.heading_row is not None and len(left) <= 4 * len(top):
            raise KappaError(
                "This looks like a cross-table, but a category has more than one row. Keep a "
                "single table of counts, without percentages."
            )
        return False
    if words or plan.layout == "table" or "\\" in found.corner:
        return True
    # Numbers and letters also name subjects and raters.
    if _FIGURE.fullmatch(found.corner) or 2 * len(shared) < max(len(left), len(top)):
        return False
    names_rows = headings.says(found.corner, headings.SUBJECT, headings.RATER)
    return None if names_rows == (len(shared) == len(left) == len(top)) else not names_rows


def _bare(cells: TextRows, plan: Plan) -> _Candidate | None:
    """A square of counts with no labels to match: its rows stand in the order of its columns."""
    rows = [i for i, row in enumerate(cells) if _n_figures(row)]
    if not rows or len(cells) > len(rows) + 3:
        return None
    left = [] if _n_figures([cells[i][0] for i in rows]) else [cells[i][0] for i in rows]
    flat = [cell for i in rows for cell in cells[i][bool(left) :]]
    counts, k = np.array([*map(count_or_nan, flat)]), isqrt(len(flat))
    in_one_line = len(cells) == len(rows) in (1, k * k) and not left  # as a PDF may be copied
    if np.isnan(counts).any() or k < 2 or k * k != len(flat) or not (len(rows) == k or in_one_line):
        return None
    above = cells[rows[0] - 1] if rows[0] else [""]
    top = above if all(above[bool(left) :]) and rows[0] else []
    large, given = bool(counts.max() > _LARGEST_RATING), plan.layout == "table"
    roles = headings.SUBJECT, headings.RATER, headings.ONE_RATER
    named = any(len(x) == 1 or headings.says(x, *roles) for x in top + left)
    if not given and (
        (named and not large) or any(headings.says(x, headings.PERHAPS_COUNT) for x in top)
    ):
        return None
    declared = plan.part("categories", Study.UNNAMED) or []
    labels = left or top or [*map(spelling, declared if len(declared) == k else range(1, k + 1))]
    square = [flat[i * k : i * k + k] for i in range(k)]
    places = [rows[i * len(rows) // k] for i in range(k)]
    certain = given or (large and not (top or left))
    return _Candidate("", labels, labels, square, places, rows[0] - 1 if top else None, certain)


def _totals(found: _Candidate, plan: Plan) -> tuple[list[list[int]], list[Doubt]]:
    """The rows and the columns to leave out. Those in doubt are among them until it is settled."""
    is_settled = Relabelling(plan, Study.UNNAMED).is_settled
    totals = [
        total
        for total in find_totals(found.numbers, found.left, found.top)
        if not total.label or not (plan.totals is False or is_settled(total.label))
    ]
    doubts = []
    if plan.totals is None and (doubtful := [total.label for total in totals if not total.certain]):
        text = (
            f"In this cross-table, {listing([*dict.fromkeys(doubtful)])} may be totals or other "
            "figures, and no category."
        )
        answers = {"Leave it out": {"totals": True}, "Count it as a category": {"totals": False}}
        doubts.append(Doubt(text, answers))
    return [[total.position for total in totals if total.axis == axis] for axis in (0, 1)], doubts


def _percentages(figures: np.ndarray, cells: TextRows, plan: Plan) -> list[Doubt]:
    if plan.percentages:
        raise KappaError(
            "Kappa and its interval need the number of subjects in each cell, which percentages "
            "do not give. Enter the counts instead."
        )
    written, text = " ".join(figures.ravel()), " ".join(cell for row in cells for cell in row)
    said = "(" not in written and ("%" in written or _PERCENT.search(text))
    counts = np.vectorize(count_or_nan, [float])(figures)
    # Rounding moves each cell by less than a half.
    hundreds = any((abs(x.sum(axis=0) - 100) < len(x) / 2).all() for x in (counts, counts.T))
    if plan.percentages is not None or not (said or hundreds):
        return []
    cause = "mentions percentages" if said else "adds up to 100 in every row or column"
    answers = {
        "Take them for percentages, which give no kappa": {"percentages": True},
        "Take them for counts of subjects": {"percentages": False},
    }
    return [Doubt(f"This cross-table {cause}, so its numbers may not be counts.", answers)]
