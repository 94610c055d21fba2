"""Which sheets to read, with or without headings, and then in which layouts."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest
from typing import NamedTuple

from ...errors import KappaError
from ..cross_table import cross_table_of
from ..draft import find_table
from ..plan import Plan
from ..rows import Top
from ..sheets import Sheets
from .columns import Columns
from .layouts import readings


class Suggestions(NamedTuple):
    plans: list[Plan]  # the likeliest first. One that cannot work still says why not.
    stated: bool  # whether the files or the keywords state the first


def suggest(files: Sheets, given: Plan) -> Suggestions:
    """Each plan keeps all that is given."""
    first, *others = (_for_sheets(files, plan) for plan in _choices_of_sheets(files, given))
    return _in_turn(first, *others) if others else first


def _in_turn(*rivals: Suggestions) -> Suggestions:
    plans = chain.from_iterable(zip_longest(*(rival.plans for rival in rivals)))
    return Suggestions([plan for plan in plans if plan], stated=False)


def _choices_of_sheets(files: Sheets, given: Plan) -> list[Plan]:
    """Of a workbook's tables, those that are as wide as another together, and the largest alone."""
    sheets = files.chosen(given.sheet)
    if given.sheet or len(sheets) == len({sheet.file for sheet in sheets}):
        return [given]
    if sheets[0].file != sheets[-1].file:
        return [replace(given, sheet=[sheet.name for sheet in sheets if sheet.tab])] * 2
    sheets = [x for x in sheets if _has_the_columns(files, replace(given, sheet=[x.tab]))] or sheets
    by_size = sorted(sheets, key=lambda sheet: -sheet.cells.size)
    alike = [x.tab for x in sheets if x.cells.shape[1] == by_size[0].cells.shape[1]]
    alone = [] if given.each_file else [[sheet.tab] for sheet in by_size[:3]]
    return [replace(given, sheet=tabs) for tabs in [alike] * (alike not in alone) + alone]


def _has_the_columns(files: Sheets, plan: Plan) -> bool:
    with suppress(KappaError):
        return bool(find_table(files, plan).find(plan.ratings or plan.columns or []))
    return False


def _for_sheets(files: Sheets, plan: Plan) -> Suggestions:
    sheets, as_table = files.chosen(plan.sheet), Suggestions([replace(plan, layout="table")], True)
    found = None
    try:
        if not (plan.layout or plan.ratings is not None) and len(sheets) == 1:
            found = cross_table_of(sheets[0], files.texts, plan)
    except KappaError:  # it is one, and its draft will say what is wrong with it
        return as_table
    if plan.layout == "table" or (found and found.certain):
        return as_table
    in_doubt = False
    with suppress(KappaError):
        unsaid = plan.header is None and not plan.header_row
        in_doubt = unsaid and any(Top(x, files.texts, plan).is_headed is None for x in sheets)
    starts = [replace(plan, header=header) for header in (True, False)] if in_doubt else [plan]
    rivals = [as_table] * bool(found) + [_for_table(files, start) for start in starts]
    return _in_turn(*rivals) if rivals[1:] else rivals[0]


def _for_table(files: Sheets, plan: Plan) -> Suggestions:
    if plan.ratings is not None and not plan.is_tallied:
        return Suggestions([plan], stated=True)
    try:
        columns = Columns(find_table(files, plan).in_use(plan), plan)
    except KappaError:
        return Suggestions([plan], stated=True)
    choices, stated = readings(columns)
    return Suggestions([replace(plan, **x) for x in choices], stated)
