"""Sheets as arrays of small integers, so that each different text is looked at once."""

import csv
import io
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import KappaError, quote
from . import limits
from .files import File, SheetText, texts_of
from .messages import listing
from .worker import ValueLabels

EMPTY = 0
_CHUNK = 2**18
_INVISIBLE = r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x{200b}\x{feff}]"
_NUMBER = r"^[+-]?(\d{1,15}([.,]\d{0,20})?|\.\d{1,20})(e[+-]\d\d)?$"
MARKER = r"^(#?n\.?/?a\.?|<na>|nan|null|\\n|\.|:?[-–—]+:?|#(div/0|value|ref|num|null)!|#name\?)$"


class Texts:
    """Every different text of a study. A cell holds a position in these arrays."""

    def __init__(self, typed: pa.Array) -> None:
        self.typed = pc.utf8_trim_whitespace(pc.replace_substring_regex(typed, _INVISIBLE, ""))
        plain = pc.replace_substring(pc.utf8_lower(self.typed), "−", "-")
        is_number = pc.match_substring_regex(plain, _NUMBER)
        numerals = pc.if_else(is_number, pc.replace_substring(plain, ",", "."), "nan")
        self.numbers = pc.cast(numerals, pa.float64()).to_numpy()  # NaN for words
        self.marker = self.matching(MARKER)  # NA and its like
        # As names, `Ann` is `ann`, and 007 is the 7 or 7.0 that software makes of it.
        names = pc.replace_substring_regex(plain, r"^0*(\d+)([.,]0)?$", r"\1")
        names = pc.binary_join(pc.utf8_split_whitespace(pc.utf8_normalize(names, "NFD")), " ")
        name_codes = pc.dictionary_encode(names).indices.to_numpy()
        self.same = first_of_each(name_codes).astype(np.int32)[name_codes]  # first with this name

    def matching(self, pattern: str) -> np.ndarray:
        return np.asarray(pc.match_substring_regex(self.typed, pattern, ignore_case=True))

    def __getitem__(self, codes: np.ndarray) -> list[str]:
        return self.typed.take(np.asarray(codes, np.int32)).to_pylist()


@dataclass(frozen=True, eq=False)
class Sheet:
    """Without its empty rows and columns."""

    name: str
    file: int
    tab: str  # a workbook's name for it, or ""
    cells: np.ndarray
    lines: np.ndarray  # each row's number in the file
    lengths: np.ndarray  # how many cells each row had there
    spaced: bool  # whether mere spaces separate the cells
    hidden: bool
    value_labels: ValueLabels

    @property
    def holds_a_table(self) -> bool:
        return not self.hidden and min(self.cells.shape) > 1


class Sheets:
    """The opened files of a study. They can be read by one plan after another."""

    def __init__(self, files: Sequence[File], encoding: str | None = None) -> None:
        pieces = list(texts_of(files, encoding))  # every worker has ended before memory is spent
        pool = _Pool()
        grids = [pool.encode(piece) for piece in pieces]
        self.texts = Texts(pool.close())
        pa.default_memory_pool().release_unused()
        self.sheets = []
        for piece, name, (cells, lengths) in zip(pieces, _sheet_names(pieces), grids):
            filled = (self.texts.same != EMPTY)[cells]
            rows, columns = np.flatnonzero(filled.any(axis=1)), filled.any(axis=0)
            cells *= filled
            cells = cells if len(rows) == len(cells) else cells[rows]
            cells = cells if columns.all() else cells[:, columns]
            lines, spaced = rows.astype(np.int32) + 1, piece.separator == " "
            place, extras = (name, piece.number, piece.tab), (piece.hidden, piece.value_labels)
            self.sheets.append(Sheet(*place, cells, lines, lengths[rows], spaced, *extras))

    def chosen(self, names: Sequence[str] | None) -> list[Sheet]:
        """Of each workbook, the sheets with these names, or else all that show a table."""
        chosen, files = [], [[*x] for _, x in groupby(self.sheets, lambda sheet: sheet.file)]
        if not files:
            raise KappaError("The workbook has no sheet with cells.")
        for sheets in files:
            named = [x for x in sheets if x.tab and {x.tab, x.name} & {*(names or [])}]
            tables = [x for x in sheets if x.holds_a_table]
            if (
                names
                and sheets[0].tab
                and len(named) < (len(names) if len(files) == 1 else len(tables) > 1)
            ):
                tabs = listing([sheet.tab for sheet in sheets])
                raise KappaError(f"Choose among the workbook's sheets, which are {tabs}.")
            chosen += named or tables or [max(sheets, key=lambda x: (not x.hidden, x.cells.size))]
        return chosen


class _Pool:
    """Gives each text its code, and keeps the limits as the text arrives."""

    def __init__(self) -> None:
        self.code_of: dict[str, int] = defaultdict(count(EMPTY + 1).__next__, {"": EMPTY})
        self.n_cells = self.n_rows = 0

    def encode(self, text: SheetText) -> tuple[np.ndarray, np.ndarray]:
        codes, lengths = array("i"), array("i")
        lines = chain.from_iterable(self._chunks(text, lengths))
        rows = csv.reader(lines, delimiter=text.separator, skipinitialspace=True, strict=True)
        try:
            cells = chain.from_iterable(_measured(rows, lengths))
            codes.extend(map(self.code_of.__getitem__, cells))
        except csv.Error:
            raise KappaError(
                f"A quotation mark is out of place, or a cell is far too long, on or before line "
                f"{rows.line_num:,} of {quote(text.file)}. Mend that line, or save the file again "
                "from a spreadsheet."
            ) from None
        except (UnicodeError, LookupError):
            raise KappaError(
                f"{quote(text.file)} is not in the chosen encoding. Choose another."
            ) from None
        sizes = np.asarray(lengths)
        grid = np.zeros((len(sizes), sizes.max(initial=0)), np.int32)
        grid[np.arange(grid.shape[1]) < sizes[:, None]] = codes
        self.n_cells, self.n_rows = self.n_cells + grid.size, self.n_rows + len(grid)
        return grid, sizes

    def _chunks(self, text: SheetText, lengths: Sequence[int]) -> Iterator[list[str]]:
        file = io.TextIOWrapper(io.BytesIO(text.content), text.encoding, newline="")
        width = n_rows = unfinished = 0
        while chunk := file.readlines(_CHUNK):
            # One row of millions of cells must be refused before it is split.
            unfinished += "".join(chunk).count(text.separator)
            _check_width((unfinished - _CHUNK) // 2)
            chunk[0] = chunk[0].removeprefix("\ufeff")
            yield chunk
            if len(lengths) > n_rows:
                width, n_rows, unfinished = max(width, *lengths[n_rows:]), len(lengths), 0
            _check_width(width)
            limits.check_cells(self.n_cells + width * n_rows)
            limits.check_limit(self.n_rows + n_rows, limits.MAX_ROWS, "rows")
            limits.check_limit(len(self.code_of), limits.MAX_TEXTS, "different entries")

    def close(self) -> pa.Array:
        typed = pa.array(list(self.code_of), pa.string())
        self.code_of.clear()
        return typed


def _check_width(width: int) -> None:
    limits.check_limit(width, limits.MAX_COLUMNS, "columns", "Give each subject a row.")


def _measured(rows: Iterable[list[str]], lengths: "array[int]") -> Iterator[list[str]]:
    for row in rows:
        lengths.append(len(row))
        yield row


def _sheet_names(pieces: Sequence[SheetText]) -> list[str]:
    """Its file's name, its tab's, or both: whatever tells it from the others."""
    shown, several_files = (
        Counter(x.number for x in pieces if not x.hidden),
        pieces and pieces[-1].number > 1,
    )
    tabs = [x.tab if x.hidden or shown[x.number] > 1 else "" for x in pieces]
    files = [x.file if several_files or not tab else "" for x, tab in zip(pieces, tabs)]
    return told_apart(": ".join(filter(None, parts)) for parts in zip(files, tabs))


def told_apart(names: Iterable[str]) -> list[str]:
    """
    >>> told_apart(["Score", "Score", "id"])
    ['Score', 'Score (2)', 'id']
    """
    uses: Counter[str] = Counter()
    found = []
    for stem in names:
        name = stem
        while uses[name]:
            uses[stem] += 1
            name = f"{stem} ({uses[stem]})"
        uses[name] = 1
        found.append(name)
    return found


def first_of_each(codes: np.ndarray) -> np.ndarray:
    """Where 0, 1, 2, ... first occur, in codes that were given out in order of appearance."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
