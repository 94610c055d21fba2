"""A pasted block of text: its cells, told apart from any headings and totals, put into a table."""

import csv
import re
from dataclasses import dataclass, replace

import numpy as np

from kappa_core import KappaError
from kappa_core.reading import count_or_nan, find_totals, is_number, quote, says_total

from .editor_sheet import EditedTable

LONGEST_PASTE = 50_000
_SUBJECT = re.compile(r"(subject|patient|applicant|item|case)( ?id)?|id|#", re.IGNORECASE)
_ROW_NAME = re.compile(r"(\D*[^\d\s.,−+-]) +(\S*\d.*)")
Lines = list[list[str]]


@dataclass(frozen=True)
class Block:
    cells: Lines
    rows: tuple[str, ...] = ()  # headings, if it came with any
    columns: tuple[str, ...] = ()

    def transposed(self) -> "Block":
        return Block([list(line) for line in zip(*self.cells)], self.columns, self.rows)

    def without(self, axis: int, i: int) -> "Block":
        if axis:
            return self.transposed().without(0, i).transposed()
        return Block(
            self.cells[:i] + self.cells[i + 1 :], self.rows[:i] + self.rows[i + 1 :], self.columns
        )


def pasted(sheet: EditedTable, top: int, left: int, text: str) -> tuple[EditedTable, str]:
    """The table after a paste into one of its cells, and a sentence on what was done."""
    if len(text) > LONGEST_PASTE:
        raise KappaError(
            "That is too much text for this table. The page Your data takes whole files."
        )
    found = _headed(sheet, _split(sheet, text))
    block = _without_totals(sheet, found)
    if sheet.square and block.rows and block.columns:
        block = _in_row_order(block)
    height, width = len(block.cells), len(block.cells[0])
    if _is_whole(sheet, block, top, left):
        if sheet.square and height != width:
            raise KappaError(
                f"This table needs as many rows as columns, and the paste is {height} by {width}."
            )
        sheet = sheet.resized(height, width).typed(0, 0, block.cells)
        if names := block.rows or block.columns if sheet.square else block.columns:
            sheet = sheet.named("columns", names)
        done = f"The table is now the one that you pasted, {height} by {width}."
    else:
        size = max(top + height, len(sheet.cells)), max(left + width, len(sheet.cells[0]))
        sheet = sheet.resized(*size).typed(top, left, block.cells)
        done = f"You pasted {height * width} cells."
    had_totals = height * width < sum(map(len, found.cells))
    return sheet, done + (" Its totals were left out." if had_totals else "")


def _split(sheet: EditedTable, text: str) -> Lines:
    """Spreadsheets copy with tabs. Text from a paper has spaces, and a name may have them too."""
    lines = [line for line in text.splitlines() if re.search(r"\w", line)]
    if not lines:
        raise KappaError("There was nothing to put in the table.")
    separator = next((mark for mark in "\t;|" if mark in text), None)
    if not separator and all("," in line and not re.search(r"\d \d", line) for line in lines):
        if all(is_number(line.strip()) and _reads(sheet, line.strip()) for line in lines):
            raise KappaError(
                "Those commas could part the cells, or belong to the numbers. Put spaces between "
                "the cells, or take the commas out."
            )
        separator = ","
    if not separator:
        named = ((line, _ROW_NAME.fullmatch(line.strip())) for line in lines)
        return [[found[1], *found[2].split()] if found else line.split() for line, found in named]
    if separator == "|":
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
    return [
        [" ".join(cell.split()) for cell in line] for line in csv.reader(lines, delimiter=separator)
    ]


def _headed(sheet: EditedTable, lines: Lines) -> Block:
    def heads(texts: list[str]) -> bool:
        """Words, with no entry among them: one slip in a line of entries is no heading."""
        return any(texts) and not any(_is_entry(sheet, text) for text in texts)

    heading: list[str] = []
    while len(lines) > 1 and (heads(lines[0]) or _heads_with_numbers(sheet, lines)):
        heading, lines = lines[0], lines[1:]  # of a title and a heading, the heading is the last
    if len({len(line) for line in lines}) > 1:
        raise KappaError(
            "The pasted rows differ in length. Each row needs the same number of cells."
        )
    width = len(lines[0])
    corner = len(heading) == width and not heading[0]
    if sheet.square and heading[1:]:
        corner |= _untotalled(heading[1:]) == _untotalled([line[0] for line in lines])
    elif not sheet.rows.named and heading:
        corner |= bool(_SUBJECT.fullmatch(heading[0]))
    rows: list[str] = []
    if width > 1 and (corner or heads([line[0] for line in lines])):
        rows, lines, width = [line[0] for line in lines], [line[1:] for line in lines], width - 1
    fits = len(heading) in (width, width + bool(rows))
    return Block(lines, tuple(rows), tuple(heading[-width:]) if fits else ())


def _heads_with_numbers(sheet: EditedTable, lines: Lines) -> bool:
    """Whether the first line is a corner and then headings such as 1, 2, 3."""
    corner, *rest = lines[0]
    if not rest or _is_entry(sheet, corner):
        return False
    if sheet.square:
        return _untotalled(rest) == _untotalled([line[0] for line in lines[1:]])
    return bool(_SUBJECT.fullmatch(corner))


def _untotalled(names: list[str]) -> list[str]:
    return [name for name in names if not says_total(name)]


def _is_entry(sheet: EditedTable, text: str) -> bool:
    """In a table of numbers any number is meant as an entry, even one that will be refused."""
    return bool(text) and (is_number(text) if sheet.numeric else _reads(sheet, text))


def _reads(sheet: EditedTable, text: str) -> bool:
    try:
        sheet.read(text)
    except KappaError:
        return False
    return True


def _without_totals(sheet: EditedTable, block: Block) -> Block:
    if not sheet.numeric:
        return block
    counts = np.array([[count_or_nan(text) for text in line] for line in block.cells])
    counts[-1, -1] = counts[-1, -1] if block.cells[-1][-1] else np.nan  # often left empty
    edges = (names or [""] * size for names, size in zip((block.rows, block.columns), counts.shape))
    totals = find_totals(counts, next(edges), next(edges), cross_table=sheet.square)
    for total in reversed(totals):
        if total.certain:
            block = block.without(total.axis, total.position)
        elif total.summed:
            raise KappaError(f"{quote(total.label)} may be a total. Paste the table without it.")
        elif says_total(total.label) and counts.shape[total.axis] > 2:
            raise KappaError(
                f"The pasted figures do not add up to those under {quote(total.label)}."
            )
    return block


def _in_row_order(block: Block) -> Block:
    """The diagonal is agreement only if the columns run in the order of the rows."""
    rows, columns = ([name.casefold() for name in names] for names in (block.rows, block.columns))
    if sorted(rows) == sorted(columns):
        order = [columns.index(name) for name in rows]
        return replace(block, cells=[[line[j] for j in order] for line in block.cells])
    if any(name in rows and rows.index(name) != j for j, name in enumerate(columns)):
        raise KappaError("The pasted rows and columns must name the same categories.")
    return block


def _is_whole(sheet: EditedTable, block: Block, top: int, left: int) -> bool:
    """Whether the block is a table in its own right, and not a few cells for this one."""
    height, width = len(block.cells), len(block.cells[0])
    if height < min(sheet.rows.sizes[0], 2) or width < 2:
        return False
    covers = height >= len(sheet.cells) and width >= len(sheet.cells[0])
    shaped = height == width or not sheet.square
    return bool(block.rows or block.columns) or covers or (shaped and (top, left) == (0, 0))
