"""Which row of a sheet is the headings, and which rows are titles, totals or footnotes.

Ratings recur, and headings, titles and footnotes do not. That is what tells the rows apart.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..errors import KappaError, quote, shorten
from ..scale import spelling
from ..totals import adds_up, says_total
from . import headings
from .messages import Doubt
from .plan import Plan
from .sheets import EMPTY, Sheet, Texts, told_apart
from .table import SheetPart, Table, filled_down

NEAR_EDGE = 30  # rows within which headings and footnotes are looked for
_ROWS, _COLUMNS = 500, 60  # enough to show what the data look like


def shown(texts: Texts, cells: np.ndarray) -> str:
    return shorten(", ".join(texts[cells[cells != EMPTY][:12]]), 80)


def table_of(sheet: Sheet, texts: Texts, plan: Plan) -> Table:
    top = Top(sheet, texts, plan)
    header = top.header(plan)
    data = np.arange(len(sheet.cells)) >= (top.past_titles() if header is None else header + 1)
    names, copies = [""] * sheet.cells.shape[1], list[int]()
    if header is not None:
        names, copies = top.names(header), _copies(sheet, texts, header)
        data[copies] = False
    data[_footer(sheet, texts, np.flatnonzero(data))] = False
    is_other = np.arange(len(data)) != header
    data |= np.isin(sheet.lines, plan.part("keep_rows", sheet.name) or []) & is_other
    others = np.flatnonzero(~data & is_other)[:1000]
    part = SheetPart(
        sheet,
        told_apart(name or f"Column {j}" for j, name in enumerate(names, 1)),
        0 if header is None else int(sheet.lines[header]),
        {int(sheet.lines[i]): shown(texts, sheet.cells[i]) for i in others},
    )
    start, n = int(data.argmax()), int(data.sum())
    used = slice(start, start + n) if data[start : start + n].all() else data  # a slice is no copy
    table = Table.of(texts, sheet.cells[used], sheet.lines[used], part)
    return replace(table, doubts=tuple(_further_tables(top, copies, data)))


class Top:
    """The first rows of a sheet."""

    def __init__(self, sheet: Sheet, texts: Texts, plan: Plan) -> None:
        if not sheet.cells.size:
            raise KappaError(f"{quote(sheet.name)} is empty.")
        self.sheet, self.texts = sheet, texts
        self.cells = texts.same[sheet.cells[:_ROWS, :_COLUMNS]]
        given = self.cells != EMPTY
        self.is_word = given & np.isnan(texts.numbers[self.cells]) & ~texts.marker[self.cells]
        self.width = given.sum(axis=1)
        self.usual_width = np.sort(self.width)[len(self.width) // 2]
        self.usual_width = max(self.usual_width, min(2, sheet.cells.shape[1]))
        _, kinds, uses = np.unique(self.cells, return_inverse=True, return_counts=True)
        self.recurring = 2 * ((uses[kinds] > 1) & given).sum(axis=0) >= given.sum(axis=0)
        self.recurring |= not self.recurring.any()
        named = [*plan.naming_columns, *(plan.ratings or plan.columns or [])]
        self.named = {spelling(name).casefold() for name in named[:_COLUMNS]}
        self.set_aside = [
            x for key in ("skip_rows", "keep_rows") for x in plan.part(key, sheet.name) or []
        ]
        self.likeliest, self.is_headed = self._likeliest_header()

    def header(self, plan: Plan) -> int | None:
        if plan.header_row is not None:
            if plan.header_row not in self.sheet.lines:
                raise KappaError(f"Row {plan.header_row} is empty, so it holds no headings.")
            return int(np.flatnonzero(self.sheet.lines == plan.header_row)[0])
        headed = self.is_headed is not False if plan.header is None else plan.header
        return self.likeliest if headed else None

    def _likeliest_header(self) -> tuple[int, bool | None]:
        """A row, and whether it is the headings: None if that is in doubt."""
        found, full = list[int](), list[int]()
        for row in range(min(NEAR_EDGE, len(self.cells))):
            if self._heads(row):
                found.append(row)
            elif self.width[row] >= self.usual_width:
                full.append(row)
                if len(full) > 2 or (found and self.width[found].max() >= self.width[row]):
                    break
        if found:
            row, *later = (x for x in found if self.width[x] == self.width[found].max())
            # A gap or a subtitle ends a title, and repeated headings are the lower of two rows.
            for other in later:
                parted = not self._adjoins(other) or self.width[other - 1] == 1
                row = other if parted or self._n_repeated(other) > 1 else row
            labels = self.cells[row, self.recurring]
            under_ratings = (
                row - 1 in full and self._adjoins(row) and self.width[row - 1] >= self.width[row]
            )
            in_doubt = (
                under_ratings or len(labels) > 1 == len(set(labels))
            ) and not self._names_rows(row)
        else:  # raters may be numbered 1, 2, 3 or lettered A, B, C, and so may their ratings
            row = self.past_titles()
            names = self.texts[self.cells[row, self.recurring]]
            steps = np.diff([ord(x) if len(x) == 1 else np.nan for x in names])
            over_numbers = ~self.is_word[row + 1 :].any(axis=0)
            worded = self._new(row) & self.is_word[row] & (self.recurring | over_numbers)
            numbered = len(steps) and (steps == 1).all()
            in_doubt = numbered or worded.any() or self._new(row)[self.recurring].all()
        if in_doubt and self.named:
            return row, bool(self.named & {x.casefold() for x in self.texts[self.sheet.cells[row]]})
        return row, None if in_doubt else bool(found)

    def _new(self, row: int) -> np.ndarray:
        """Which cells have a text that no row below has, bar a few copies of the whole row."""
        below, cells = self.cells[row + 1 :], self.cells[row]
        copies = (below == cells).all(axis=1)
        if 5 * copies.sum() < len(below) and cells.min() < cells.max():
            below = below[~copies]
        return ~np.isin(cells, below) & (cells != EMPTY)

    def _heads(self, row: int) -> bool:
        """Whether the row has new words above most of the ratings, or heads a column of names."""
        if self.width[row] < min(2, self.usual_width) or self.sheet.lines[row] in self.set_aside:
            return False
        words = self._new(row) & self.is_word[row]
        if 2 * np.count_nonzero(words & self.recurring) > self.recurring.sum():
            return row + 1 < len(self.cells) or row == 0
        return self._names_rows(row)

    def _names_rows(self, row: int) -> bool:
        words = self.texts[self.cells[row, self._new(row)][:3]]
        return any(headings.says(word, headings.SUBJECT, headings.RATER) for word in words)

    def _n_repeated(self, row: int) -> int:
        cells = self.sheet.cells[row]
        return int(np.count_nonzero(np.unique(cells[cells != EMPTY], return_counts=True)[1] > 1))

    def _adjoins(self, row: int) -> bool:
        """Whether no empty line parts the row from the one above."""
        return row > 0 and self.sheet.lines[row - 1] + 1 == self.sheet.lines[row]

    def past_titles(self) -> int:
        """Titles are short rows of words, with nothing that recurs."""
        for row in range(min(NEAR_EDGE, len(self.cells))):
            own = self._new(row).sum() == self.width[row] and self.is_word[row].any()
            if not (own and self.width[row] < self.usual_width):
                return row
        return 0

    def names(self, header: int) -> list[str]:
        sheet, texts = self.sheet, self.texts
        names = [*map(spelling, texts[sheet.cells[header]])]
        lengths = sheet.lengths[header:][:_ROWS]
        shorter = not names[-1] and len(lengths) > 1 and np.median(lengths[1:]) == lengths[0] + 1
        if (
            shorter
            and not self.recurring[0]
            and not headings.says(names[0], headings.SUBJECT, headings.RATER)
        ):
            return ["", *names[:-1]]  # R writes no heading at all above the names of the rows
        if self._adjoins(header) and self._n_repeated(header):  # the row above may tell them apart
            above = map(spelling, texts[filled_down(sheet.cells[header - 1])])
            both = [a if a == b else f"{a} {b}".strip() for a, b in zip(above, names)]
            return both if len(set(both)) == len(both) else names
        return names


def _copies(sheet: Sheet, texts: Texts, header: int) -> list[int]:
    """Copies of the headings, and a rule under them. Only words count: A, B may be ratings."""
    names = texts.same[sheet.cells[header]]
    rule = [x for x in texts[sheet.cells[header + 1 : header + 2].ravel()] if x]
    found = [header + 1] if rule and all("---" in text for text in rule) else []
    for j in [j for j, name in enumerate(texts[names[:_COLUMNS]]) if name[1:2].isalpha()][:1]:
        alike = np.flatnonzero(texts.same[sheet.cells[:, j]] == names[j])
        found += alike[(texts.same[sheet.cells[alike]] == names).all(axis=1)].tolist()
    return found


def _further_tables(top: Top, copies: list[int], data: np.ndarray) -> Iterator[Doubt]:
    """Under a title of their own, the same headings may start another variable."""
    sheet, texts = top.sheet, top.texts
    uses = np.bincount(sheet.cells[data].ravel()) if copies[1:] else np.zeros(0)
    titles = [
        row - 1
        for row in copies
        if row and data[row - 1] and sheet.lines[row - 1] not in top.set_aside
        if np.count_nonzero(cells := sheet.cells[row - 1]) == 1 == uses[cells.max()]
    ]
    if titles:
        lines, title = sheet.lines, shown(texts, sheet.cells[titles[0]])
        answers = {
            "Use only the first table": {"skip_rows": {sheet.name: lines[titles[0] :].tolist()}},
            "Read the tables as one": {"skip_rows": {sheet.name: lines[titles].tolist()}},
        }
        text = f"Row {lines[titles[0]]} reads {quote(title)}, and another table starts under it."
        yield Doubt(text, answers)


def _footer(sheet: Sheet, texts: Texts, data: np.ndarray) -> list[int]:
    """The totals and footnotes at the end."""
    cells, lines, n = sheet.cells, sheet.lines, len(data)
    while n > max(2, len(data) - NEAR_EDGE):
        row, above = data[n - 1], cells[data[: n - 1][-_ROWS:]]
        given = cells[row] != EMPTY
        first = texts[cells[row, given][:1]][0]
        if says_total(first) and not np.isin(cells[row, given][0], above):
            numbers = texts.numbers[cells[data[:n]]]
            is_footer = adds_up(np.vstack([np.nan_to_num(numbers[:-1]), numbers[-1]]), -1)
        else:
            last = data[:n][-NEAR_EDGE:]
            gaps = np.diff(lines[last]) > np.diff(last)
            after_gap, sentence = gaps.sum() == 1, len(first.split()) > 2
            short = given.sum() < np.median(np.count_nonzero(above, axis=1))
            is_new = not ((texts.same[above] == texts.same[cells[row]]) & given).any()
            is_footer = is_new and int(after_gap) + sentence + short > 1
        if not is_footer:
            break
        n -= 1
    return data[n:].tolist()
