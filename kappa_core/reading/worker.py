"""A script: a packed or typed file on standard input, its sheets as CSV on standard output.

A few kilobytes of such a file can ask for gigabytes, and calamine aborts the process when memory
runs out. So they are opened in a process of their own, with a cap on its memory.
"""

import contextlib
import csv
import io
import marshal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

DAMAGED, NESTED = 3, 4
RawRows = Iterable[Iterable[Any]]
# For each SPSS column, the code behind each label, and whether the codes are in order.
ValueLabels = dict[str, tuple[dict[str, float], bool]]
RawSheets = Iterator[
    tuple[str, bool, RawRows, ValueLabels]
]  # a sheet's name, and whether it is hidden


def workbook(content: bytes, max_cells: int) -> RawSheets:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    tells_merges = b"opendocument.spreadsheet" not in content[:100]
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=tells_merges)
            hidden = about.visible != SheetVisibleEnum.Visible
            if not sheet.start or not sheet.end:
                yield about.name, hidden, [], {}
                continue
            max_cells -= (sheet.end[0] + 1) * (sheet.end[1] + 1)
            if max_cells < 0:
                raise MemoryError
            merges = sheet.merged_cell_ranges if tells_merges else []
            rows: RawRows = sheet.iter_rows()
            rows = unmerged(list(sheet.iter_rows()), merges, sheet.start[1]) if merges else rows
            yield about.name, hidden, rows, {}


def unmerged(rows: list[list[Any]], merges: list[Any], first_column: int) -> RawRows:
    """Give each cell of a merged range its value. A title or a footnote stays in its one cell."""
    uses = Counter(value for row in rows for value in row)
    for (top, left), (bottom, right) in merges:
        left, right = left - first_column, right - first_column
        if top < len(rows) and 0 <= left < len(rows[top]):
            value = rows[top][left]
            end = min(right + 1, len(rows[top])) if uses[value] > 1 else left + 1
            for row in rows[top : bottom + 1]:
                row[left:end] = [value] * (end - left)
    return rows


def spss(content: bytes, max_cells: int) -> RawSheets:
    import pyreadstat

    columns, about = pyreadstat.read_sav(io.BytesIO(content), output_format="dict")
    value_labels: ValueLabels = {}
    for name, labels in about.variable_value_labels.items():
        columns[name] = [labels.get(value, value) for value in columns[name]]
        codes = {label: code for code, label in labels.items() if isinstance(code, float)}
        value_labels[name] = codes, about.variable_measure.get(name) != "nominal"
    yield "", False, chain([columns], zip(*columns.values())), value_labels


def json_records(content: bytes, max_cells: int) -> RawSheets:
    import pandas as pd

    lines = not content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"[")
    as_typed = {"dtype": False, "convert_dates": False, "convert_axes": False}
    in_parts = {"lines": True, "chunksize": 2000} if lines else {}
    parts = pd.read_json(io.BytesIO(content), encoding="utf-8-sig", **as_typed, **in_parts)
    frame = pd.concat(parts) if lines else parts
    for _, column in frame.items():
        if column.dtype == object and any(isinstance(value, list | dict) for value in column):
            sys.exit(NESTED)
    yield "", False, chain([frame.columns], frame.itertuples(index=False, name=None)), {}


def as_csv(rows: RawRows) -> bytes:
    text = io.TextIOWrapper(file := io.BytesIO(), "utf-8", "replace", newline="")
    csv.writer(text).writerows(
        [as_shown(x) if isinstance(x, float) else x for x in row] for row in rows
    )
    text.flush()
    return file.getvalue()


def as_shown(number: float) -> float | str:
    """These formats store 3 as 3.0, and an empty cell as NaN."""
    return int(number) if number.is_integer() else number if number == number else ""


def cap_memory(limit: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would store the upload
        with contextlib.suppress(ValueError, OSError):  # a lower cap is in force, or none can be
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def main(kind: str, max_memory: int, max_cells: int, max_bytes: int) -> None:
    cap_memory(max_memory)
    read = {"workbook": workbook, "spss": spss, "json": json_records}[kind]
    try:
        sheets = read(sys.stdin.buffer.read(), max_cells)
        texts = [(name, hidden, as_csv(rows), labels) for name, hidden, rows, labels in sheets]
    except (MemoryError, SystemExit):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        if "limit exceeded" in str(error):
            raise
        sys.exit(DAMAGED)
    if len(packed := marshal.dumps(texts)) > max_bytes:
        raise MemoryError
    sys.stdout.buffer.write(packed)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
