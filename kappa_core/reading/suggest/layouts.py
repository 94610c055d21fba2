"""The readings of one table, the likeliest first."""

from collections.abc import Iterator

import numpy as np

from ...errors import KappaError
from ...scale import MAX_CATEGORIES
from ...totals import adds_up
from .. import headings
from ..messages import Keywords
from ..plan import Plan
from ..sheets import EMPTY
from ..tallies import COUNT_PREFIX
from .columns import LEADING, Columns, without


def readings(c: Columns) -> tuple[list[Keywords], bool]:
    """The keywords of each, and whether the headings or the user state the first."""
    plan, found = c.plan, list[Keywords]()
    for layout in [plan.layout] if plan.layout else _layouts(c):
        for keywords in _COLUMNS_IN[layout](c):
            if (reading := {"layout": layout} | keywords) not in found:
                found.append(reading)
    if not found:
        return [{"layout": plan.layout or "wide"}], True
    told = plan.layout or plan.columns or plan.rater or plan.each_file
    return found, (bool(told) and len(found) == 1) or _is_stated(c, Plan(**found[0]))


def _layouts(c: Columns) -> list[str]:
    if len(c.table.parts) > 1 and not c.rater:
        if c.plan.each_file:
            return ["long" if c.plan.each_file == "rater" else "wide"]
        return ["wide", "long"] if c.called else ["long", "wide"]
    if c.rater and not c.called:
        by_row = c.is_mostly_unique(c.rater[0]) and not _shared_names(c)
        return ["raters_in_rows"] if by_row else ["long", *["wide"] * (c.rater[0] in c.family)]
    *raters, count = _with_count(c)
    listed_once = 0 < len(raters) < c.n and raters == c.family and c.n_kinds(raters) == c.n
    hints = {
        "counts": not c.called and _are_counts(c),
        "frequencies": c.saying(headings.PERHAPS_COUNT, [count]) or (count and listed_once),
        "raters_in_rows": not c.called and len(c.family) > max(c.n, 2),
        "wide": True,
        "long": not (c.is_unique(c.free[0]) or c.free[0] in c.family or c.chosen),
    }
    return [layout for layout, hinted in hints.items() if hinted]


def _is_stated(c: Columns, reading: Plan) -> bool:
    used, naming = c.table.find(reading.used_columns), c.table.find(reading.naming_columns)
    nothing_else = not without(c.free, used, naming)
    if reading.layout == "long":
        return (
            nothing_else
            and len(used) == 1
            and bool(c.rater or c.table.parts[1:])
            and not c.family[2:]
        )
    if reading.layout == "raters_in_rows":
        return nothing_else and bool(c.rater) and c.are_numbered(used)
    if reading.layout == "frequencies":
        *used, count = used
        said = nothing_else and c.saying(headings.COUNT, [count]) and c.n_kinds(used) == c.n
        return bool(said) and (len(used) == 2 or used == c.called)
    if reading.layout == "counts" or reading.names_in_headings("variable") or c.table.parts[1:]:
        return False
    if used == c.called and set(c.family) <= set(used):
        by_name = used == c.family and all(c.words[j].count(" ") == 1 for j in used)
        return by_name or c.are_numbered(used)
    named_once = all(c.is_mostly_unique(j) and j < used[0] for j in naming)
    return nothing_else and named_once and len(used) == 2 and used == c.family


def _wide(c: Columns) -> Iterator[Keywords]:
    parts = {} if c.chosen else headings.two_parts(c.names(c.labelled))
    last = all(headings.says(x, headings.ONE_RATER) or x.isdigit() for _, x in parts.values())
    orders = [("rater", "variable"), ("variable", "rater")][:: -1 if last else 1]
    choices = [{x: dict(zip(roles, pair)) for x, pair in parts.items()} for roles in orders]
    family = c.family[1:] if c.family[2:] and c.is_unique(c.family[0]) else c.family
    likely = without(family, c.saying(headings.AGREED, family))
    called = c.called if c.are_numbered(c.called) else [j for j in c.called if j in likely]
    rest = (
        []
        if c.table.parts[1:]
        else without(c.labelled if c.family else c.free, c.row_names(c.free[1:]))
    )
    groups = [c.chosen] if c.chosen else [x for x in (called, likely, c.family, rest) if x[1:]]
    for ratings in filter(None, choices + [_each("rater", c.names(x)) for x in groups]):
        keywords: Keywords = {"subject": c.subject(c.table.find(ratings)), "ratings": ratings}
        if c.table.parts[1:] and not c.plan.each_file:
            subject = c.table.find(keywords["subject"] or [])
            recur = subject and c.n_kinds(subject) < c.n_kinds(subject, c.table.origin)
            keywords["each_file"] = "variable" if recur and c.table.has(family).all() else "part"
        yield keywords


def _raters_in_rows(c: Columns) -> Iterator[Keywords]:
    """A form starts with questions about the rater, and numbers those about the subjects."""
    others = without(c.free, c.rater or c.row_names(c.free[1:]))
    series = [j for j in others if c.family and c.words[j] == c.words[c.family[0]]]
    numbered = c.are_numbered(series) and set(c.family) <= set(series)
    for subjects in filter(
        None, [c.chosen] if c.chosen else [series] if numbered else [c.family, others]
    ):
        rater = c.names(without(c.rater, subjects) or c.row_names(subjects))
        yield {"rater": next(iter(rater), None), "ratings": _each("subject", c.names(subjects))}


def _long(c: Columns) -> Iterator[Keywords]:
    """The rater is named by a column or by the file. Failing both, the columns are in order."""
    if c.plan.layout and c.chosen:
        if len(names := c.names(c.chosen)) != 3:
            raise KappaError("Choose three columns: the subject, the rater and the rating.")
        yield {"subject": names[:1], "rater": names[1], "ratings": {names[2]: {}}}
        return
    rater, by_file = c.rater, len(c.table.parts) > 1 and not c.rater
    if rater or by_file or c.plan.subject:
        subjects = _shared_names(c) or [[]]
    else:
        subjects, rater = (
            [c.free[:1]],
            c.free[1:2] * (len(c.free) > 2 and c.n_kinds(c.free[:2]) == c.n),
        )
    for subject in subjects:
        among = without(c.chosen or c.free, subject, rater)
        most = min(MAX_CATEGORIES + 1, c.n_kinds(subject) if subject else c.n)
        few = [j for j in among if 1 < c.distinct[j] < most or j in c.chosen + c.family]
        if not (columns := few or without(among, c.saying(headings.SUBJECT, among))):
            return
        one_each = (c.table.has(columns).sum(axis=1) == 1).all()
        yield {
            "subject": c.names(subject) or c.plan.subject,
            "ratings": {x: {} if one_each else {"variable": x} for x in c.names(columns)},
            **({"each_file": "rater"} if by_file else {"rater": next(iter(c.names(rater)), None)}),
        }


def _shared_names(c: Columns) -> list[list[int]]:
    """The two columns whose entries best recur from one rater to the next, and seldom for one."""
    if c.plan.subject is not None:
        return [c.table.find(c.plan.subject)]
    among = [j for j in without(c.free[:LEADING], c.rater) if 1 < c.distinct[j] < c.n]
    said, merit = c.saying(headings.SUBJECT, among), {}
    for j in said if c.rater and c.is_unique(c.rater[0]) else among:
        pairs = c.n_kinds([j, *c.rater], *([] if c.rater else [c.table.origin]))
        if pairs > c.distinct[j] and (j in said or 2 * pairs > c.n):
            merit[j] = j in said and 2 * pairs > c.n, pairs * (pairs - c.distinct[j])
    return [[j] for j in sorted(merit, key=merit.__getitem__, reverse=True)[:2]]


def _frequencies(c: Columns) -> Iterator[Keywords]:
    yield {"columns": c.names(c.chosen or _with_count(c))}


def _with_count(c: Columns) -> list[int]:
    """The raters, and then the column that would count the subjects of each row."""
    count = (
        c.saying(headings.COUNT, c.free)
        or c.saying(headings.PERHAPS_COUNT, c.free[:1])
        or c.free[-1:]
    )
    return (c.sharing(without(c.labelled, count)) or without(c.free, count)) + count[:1]


def _counts(c: Columns) -> Iterator[Keywords]:
    columns = c.chosen or _count_columns(c)[0]
    yield {"columns": c.names(columns), "subject": c.subject(columns)}


def _count_columns(c: Columns) -> tuple[list[int], np.ndarray]:
    """The columns that mostly hold numbers, less a total, and their first rows."""
    cells = c.table.cells[:2000, : 2 * MAX_CATEGORIES]
    numbers = c.table.texts.numbers[cells]
    numeric = np.flatnonzero(2 * np.isfinite(numbers).sum(axis=0) >= np.count_nonzero(cells, 0))
    columns = without(
        numeric.tolist(), c.row_names(c.free[1:]), c.table.find(c.plan.naming_columns)
    )
    is_word = np.isnan(numbers[:, columns]) & (cells[:, columns] != EMPTY)
    counts = np.nan_to_num(numbers[:, columns])
    counts = counts[counts.any(axis=1) & ~is_word.any(axis=1)]  # no note or slip may hide them
    return (columns[:-1], counts[:, :-1]) if adds_up(counts.T, -1) else (columns, counts)


def _are_counts(c: Columns) -> bool:
    """Whether the headings say so, or most rows split one sum, and none has a larger."""
    columns, counts = _count_columns(c)
    sums = counts.sum(axis=1)
    full = counts[sums == sums.max(initial=2)]
    equal = 2 * len(full) > len(counts) and np.ptp(full, axis=0).any()
    return len(columns) > 1 and bool(equal or all(map(COUNT_PREFIX.match, c.names(columns))))


def _each(role: str, names: list[str]) -> dict[str, dict[str, str]]:
    return {name: {role: name} for name in names}


_COLUMNS_IN = {
    "wide": _wide,
    "raters_in_rows": _raters_in_rows,
    "long": _long,
    "frequencies": _frequencies,
    "counts": _counts,
}
