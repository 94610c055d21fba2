"""Find the hand-in codes, and the name beside each, in pasted lines or a course's export."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import kappa_core as kc

from .hand_in import PATTERN

MOST_ROWS = 5000
NumberedRows = Mapping[int, Sequence[str]]  # by their number
# A long run of a code's letters is a code whose start is damaged, and must not pass for a heading.
_CODE = re.compile(rf"{PATTERN.pattern}|(?-i:\b[A-Z2-7]{{30,}}\b)", PATTERN.flags)
_ASKING = r"(?:(?:what is|what's|(?:please )?(?:enter|type|give)) )?(?:your )?"  # as a form does
_NAMES = r"(?:(?:first|last|given|family|full|student(?:'s)?) ?|sur)?name|student$"
_IDENTIFIERS = r"e-?mail(?: address)?|user ?name|(?:student )?(?:id|number)"
_NAME, _IDENTIFIER = (re.compile(rf"{_ASKING}(?:{w})\b", re.I) for w in (_NAMES, _IDENTIFIERS))
_HEADING = re.compile(
    rf"{_ASKING}(?:{_NAMES}|{_IDENTIFIERS}|time ?stamp|(?:hand-in )?code)(?: ?\(.*\))?\W*", re.I
)
_MOMENT = re.compile(r"\d{1,2}:\d\d|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}")


class Submission(NamedTuple):
    row: int  # in the file, or among the pasted lines
    name: str  # empty if there is none
    code: str  # empty if the row has none

    @property
    def called(self) -> str:
        return self.name or f"Row {self.row}"


class Export(NamedTuple):
    headings: Sequence[str]  # one for each column, empty where there is none
    rows: NumberedRows  # below the headings

    def likely_names(self) -> list[int]:
        """The columns headed as names, or else as an e-mail or id, or else all but the times."""
        names, identifiers = (
            [i for i, text in enumerate(self.headings) if pattern.match(text)]
            for pattern in (_NAME, _IDENTIFIER)
        )
        return (
            names or identifiers[:1] or [i for i in range(len(self.headings)) if not self._times(i)]
        )

    def _times(self, column: int) -> bool:
        cells = (row[column] for row in self.rows.values() if _has_code(row) and column < len(row))
        return all(_MOMENT.search(cell) and not _CODE.search(cell) for cell in cells)

    def submissions(self, name_columns: Sequence[int]) -> list[Submission]:
        found = []
        for number, row in self.rows.items():
            naming = " ".join(row[i] for i in name_columns if i < len(row))
            name = " ".join(_CODE.sub(" ", naming).split()).strip(' ,;:-–"')[:100]
            codes = [match[0] for cell in row for match in _CODE.finditer(cell)]
            found += [Submission(number, name, code) for code in dict.fromkeys(codes) or [""]]
        return found


def from_paste(text: str) -> Export:
    """Cells copied from a spreadsheet are parted by tabs. A typed line is one cell."""
    return _export({number: line.split("\t") for number, line in enumerate(text.splitlines(), 1)})


def from_file(content: bytes) -> Export:
    try:
        found = kc.read_cells(content)
    except kc.KappaError:  # its advice is about ratings
        raise kc.KappaError(
            "This file cannot be read as a table. Export the answers again as CSV UTF-8 or xlsx, "
            "or paste the codes."
        ) from None
    sheets = [rows for rows in found.values() if any(map(_has_code, rows.values()))]
    if len(sheets) > 1:
        raise kc.KappaError("Several sheets hold hand-in codes. Save one of them as its own file.")
    return _export(sheets[0] if sheets else {})


def _has_code(row: Sequence[str]) -> bool:
    return any(map(_CODE.search, row))


def _is_heading(row: Sequence[str]) -> bool:
    """Only if it says so. Any other row is listed, since it may be a student's note or cut code."""
    return sum(map(bool, row)) > 1 and any(_HEADING.fullmatch(cell.strip()) for cell in row)


def _export(rows: NumberedRows) -> Export:
    filled = {number: row for number, row in rows.items() if "".join(row).strip()}
    if len(filled) > MOST_ROWS:
        raise kc.KappaError(f"There are more than {MOST_ROWS:,} rows. Give one class at a time.")
    first = next((number for number, row in filled.items() if _has_code(row)), None)
    if first is None:
        raise kc.KappaError("There is no hand-in code here. Every code starts with KAPPA1-.")
    width = max(map(len, filled.values()))
    heading = next((n for n in filled if n < first and _is_heading(filled[n])), 0)
    headings = [text.strip() for text in [*filled.get(heading, ()), *[""] * width][:width]]
    return Export(headings, {number: row for number, row in filled.items() if number > heading})
