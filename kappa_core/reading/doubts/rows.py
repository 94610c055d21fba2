"""Rows that may hold no ratings, or lack a name."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from ...errors import quote
from ...totals import TOTAL_NAME, says_total
from .. import headings
from ..messages import Answers, Doubt, counted, listing
from ..naming import name_cells
from ..plan import ROLES, Plan
from ..rows import NEAR_EDGE, shown
from ..sheets import EMPTY
from ..table import Table

FEWEST_ROWS = 8  # in fewer, it is no surprise if a row's ratings occur nowhere else


def row_doubts(table: Table, plan: Plan) -> Iterator[tuple[Doubt, np.ndarray]]:
    """Each doubt, with the rows to leave out until it is settled."""
    columns = table.find(plan.used_columns[: -1 if plan.layout == "frequencies" else None])
    rated = table.cells[:, table.find(plan.used_columns)].max(axis=1) != EMPTY
    odd = _odd(table, columns) & rated & ~table.listed_in(plan, "keep_rows")
    if odd.any() and not odd.all():
        first, lines = int(odd.argmax()), table.row_numbers(odd)
        more = f", and so may {counted(odd.sum() - 1, 'more row')}" * bool(odd.sum() > 1)
        text = (
            f"{table.row_name(first)} reads {quote(shown(table.texts, table.cells[first]))}. It "
            f"may be headings, totals or a note{more}."
        )
        rows = counted(odd.sum(), "row")
        answers = {
            f"Leave out {rows}": {"skip_rows": lines},
            f"Use {rows} as ratings": {"keep_rows": lines},
        }
        yield Doubt(text, answers), odd
    elif not plan.is_tallied:
        yield from _nameless(table, plan, rated)


def _odd(table: Table, columns: list[int]) -> np.ndarray:
    """Rows named as totals, and rows at either end of a sheet that are unlike the rest."""
    texts, names = table.texts, table.cells[:, 0]
    labels = np.where(texts.marker, EMPTY, texts.same)[table.cells[:, columns]]
    uses, name_uses = np.bincount(labels.ravel()), np.bincount(names)
    named, odd = 0 not in columns, np.zeros(len(names), bool)
    if named:
        odd |= texts.matching(f"^({TOTAL_NAME.pattern}):?$")[names] & texts.matching("..")[names]

    def is_odd(row: int, numbered: bool, at_top: bool) -> bool:
        name, own = texts[names[[row]]][0], labels[row][labels[row] != EMPTY]
        if (
            named
            and name_uses[names[row]] == 1
            and (says_total(name) or headings.says(name, headings.SUMMARY))
        ):
            return not at_top
        if numbered:
            return not any(map(str.isdigit, name))
        kinds, counts = np.unique(own, return_counts=True)
        agreed = counts.max(initial=0) > 1 and not (at_top and np.isnan(texts.numbers[own]).all())
        return (
            max(len(names), len(own)) >= FEWEST_ROWS
            and len(own) > 1
            and (uses[kinds] == counts).all()
            and not agreed
        )

    for rows in np.split(np.arange(len(names)), np.flatnonzero(np.diff(table.origin)) + 1):
        middle = texts[names[rows[len(rows) // 4 : len(rows) // 2 + 1][:NEAR_EDGE]]]
        numbered = named and all(any(map(str.isdigit, name)) for name in middle)
        for edge, at_top in (rows, table.header), (rows[::-1], False):
            found = [*takewhile(lambda row: is_odd(row, numbered, at_top), edge[:NEAR_EDGE])]  # noqa: B023
            odd[found] |= len(found) < min(NEAR_EDGE, len(rows))
    return odd


def _nameless(table: Table, plan: Plan, rated: np.ndarray) -> Iterator[tuple[Doubt, np.ndarray]]:
    for role in ROLES:
        cells = name_cells(table, plan, role)
        if not cells.size:
            continue
        blank, nameless = rated & (cells[:, 0] == EMPTY), rated & ~cells.any(axis=1)
        answers: Answers = (
            {"Take the name from the row above": {"fill_down": True}}
            if plan.fill_down is None
            else {}
        )
        if role == "subject" and plan.names_in_headings("rater") and not plan.rater:
            blank, nameless = blank & ~nameless, np.zeros_like(blank)  # the row is its name
        if nameless.any():
            answers[f"Leave out {counted(nameless.sum(), 'row')}"] = {
                "skip_rows": table.row_numbers(nameless)
            }
        elif answers and blank.any():
            answers["Leave the name blank"] = {"fill_down": False}
        else:
            continue
        rows = nameless if nameless.any() else blank
        heading = listing(
            plan.subject[:1] if role == "subject" and plan.subject else [getattr(plan, role)]
        )
        text = (
            f"{table.row_name(int(rows.argmax()))} has a rating but nothing under {heading} "
            f"({counted(rows.sum(), 'such row')} in all)."
        )
        yield Doubt(text, answers), rows
        return
