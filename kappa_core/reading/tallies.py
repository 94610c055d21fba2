"""The three layouts that hold counts: a cross-table, a list of frequencies, and counts."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..counts import Counts
from ..errors import KappaError, quote
from ..ratings import Data
from ..scale import MISSING, check_category_count, spelling
from ..typed import count_or_nan
from . import limits
from .labels import Relabelling, coding_of, respelt
from .listing import MAX_SPELLINGS, Listing, TypedVariable
from .naming import row_namings, subject_index
from .plan import Plan
from .sheets import EMPTY
from .study import MOST_NAMES, Note, Study
from .table import Table

COUNT_PREFIX = re.compile(r"(n|num|count|votes)[ _.]+(?=.)", re.IGNORECASE)


def _counts(table: Table, columns: Sequence[int]) -> np.ndarray:
    cells = table.cells[:, columns]
    codes = np.flatnonzero(np.bincount(cells.ravel()))
    numbers = np.zeros(codes[-1] + 1)
    numbers[codes] = [*map(count_or_nan, table.texts[codes])]
    counts = numbers[cells]
    if (wrong := np.isnan(counts)).any():
        row, column = np.unravel_index(wrong.argmax(), wrong.shape)
        raise KappaError(
            f"{table.row_name(int(row))} has {quote(table.texts[cells[row, [column]]][0])} where "
            "a count belongs. Write each count as a whole number, with no thousands separator."
        )
    if not 0 < counts.sum() <= 1e15:
        raise KappaError("The counts must add up to at least 1 and at most 10¹⁵. Check them.")
    return counts.astype(np.int64)


def cross_table(table: Table, plan: Plan) -> Listing:
    """The first column holds the rows' categories, and its heading may name both raters."""
    counts = _counts(table, range(1, len(table.names)))
    left = [*map(spelling, table.texts[table.cells[:, 0]])]
    top = [*map(spelling, plan.columns or table.names[1:])]
    if len(top) != counts.shape[1]:
        raise KappaError(f"Name a category for each of the table's {counts.shape[1]} columns.")
    labels = list(dict.fromkeys(left + top))
    edges = [np.array([labels.index(label) for label in edge]) for edge in (left, top)]
    label = np.stack(np.meshgrid(*edges, indexing="ij"), axis=-1).ravel()
    subject, rater = np.divmod(np.arange(len(label)), 2)
    entries = TypedVariable(subject, rater, label, labels, counts.ravel()[subject], [left, top])
    raters = [name.strip() for name in re.split(r"[\\/]| vs\.? | by ", table.names[0])]
    if not (len(set(raters)) == len(raters) == 2 and all(raters)):
        raters = ["Rater 1", "Rater 2"]
    return Listing({Study.UNNAMED: entries}, raters, None, counts.ravel())


def frequency_list(table: Table, plan: Plan) -> Listing:
    if len(plan.columns or []) < 3:
        raise KappaError("Choose a column for each of two or more raters, and one of counts.")
    *raters, count = table.find(plan.columns or [])
    cells = table.cells[:, raters]
    limits.check_limit(int(np.count_nonzero(cells)), limits.MAX_RATINGS, "ratings")
    row, column = np.nonzero(cells)
    entries = TypedVariable.of(table, row, column, cells[cells != EMPTY], MAX_SPELLINGS)
    # A whole cross-table, written out row by row, gives its order as the table's edge would.
    k = len(entries.labels)
    whole = len(raters) == 2 and len(entries.label) == 2 * k * k
    in_turn = whole and any((np.diff(entries.label[i::2]) >= 0).all() for i in (0, 1))
    frequencies = _counts(table, [count])[:, 0]
    entries = replace(entries, weights=frequencies[row], edges=[entries.labels] if in_turn else [])
    return Listing({Study.UNNAMED: entries}, table.names_of(raters), None, frequencies)


def count_totals(table: Table, plan: Plan) -> Listing:
    """Of counts for each subject, only how often each label was given. Its raters are unknown."""
    columns = table.find(plan.columns or [])
    if len(columns) < 2:
        raise KappaError("Counts need a column of whole numbers for each category.")
    check_category_count(len(columns))
    each, headings = np.arange(len(columns)), _headings(table, columns, plan)
    totals = _counts(table, columns).sum(axis=0)
    entries = TypedVariable(each, 0 * each, each, headings, totals, [headings])
    return Listing({Study.UNNAMED: entries}, ["All raters"], None, totals)


def counts_per_subject(
    table: Table, plan: Plan, totals: Listing
) -> tuple[dict[str, Data], list[Note]]:
    entries, counts = totals.variables[Study.UNNAMED], _counts(table, table.find(plan.used_columns))
    uses, headings = entries.uses, entries.labels
    coding = coding_of(uses, Relabelling(plan, Study.UNNAMED), entries)
    limits.check_cells(len(counts) * len(coding.scale))
    rows = np.zeros((len(counts), len(coding.scale) + 1), np.int64)  # the last is for MISSING
    for position, column in zip(coding.positions, counts.T):
        rows[:, position] += column
    each_row = Plan(subject=plan.subject, ratings={"": {"rater": "anyone"}}, repeats="all")
    naming = row_namings(table, each_row)["subject"]
    subjects, rated = subject_index(table, each_row, naming.names), rows[:, :-1].any(axis=1)
    missing = [label for label, at in zip(headings, coding.positions) if at == MISSING]
    merged, n_missing = respelt(headings, coding), int(rows[:, -1].sum())
    notes = [
        Note("missing", n_missing, tuple(missing)),
        Note.of_unrated(int((~rated).sum()), subjects[~rated][:MOST_NAMES]),
        Note("merged", sum(uses[x] for x in merged), tuple(f"{x} → {merged[x]}" for x in merged)),
    ]
    return {Study.UNNAMED: Counts.from_rows(rows[rated, :-1], coding.scale, subjects[rated])}, notes


def _headings(table: Table, columns: list[int], plan: Plan) -> list[str]:
    names, declared = table.names_of(columns), plan.part("categories", Study.UNNAMED) or []
    if not table.header:
        fits = len(declared) == len(columns)
        return [*map(spelling, declared if fits else range(1, len(columns) + 1))]
    if all(map(COUNT_PREFIX.match, names)) and not set(names) <= set(declared):
        return [COUNT_PREFIX.sub("", name, count=1) for name in names]
    return names
