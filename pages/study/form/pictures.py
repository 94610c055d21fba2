"""Small tables in HTML: the layouts, a visitor's first rows, and their labels."""

import csv
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from kappa_core.reading import shorten

STYLE = f"<style>{Path(__file__).with_name('form.css').read_text(encoding='utf-8')}</style>"
# What one row is, and a table of that kind.
LAYOUTS = {
    "wide": ("One subject", "item,Ann,Bo\n1,yes,yes\n2,no,yes"),
    "long": ("One rater on one subject", "item,rater,label\n1,Ann,yes\n1,Bo,yes"),
    "raters_in_rows": ("One rater", "rater,item 1,item 2\nAnn,yes,no\nBo,yes,yes"),
    "counts": ("One subject, as counts", "item,yes,no\n1,5,0\n2,2,3"),
    "table": ("A row of a cross-table", ",yes,no\nyes,20,5\nno,3,22"),
    "frequencies": ("A combination and its count", "Ann,Bo,count\nyes,yes,20\nyes,no,5"),
}


def row(cells: Iterable[object], tag: str = "td", kind: str = "") -> str:
    texts = (escape(shorten(str(cell), 36)) for cell in cells)
    parts = (f"<{tag}>{text}</{tag}>" if text else "<td></td>" for text in texts)
    return f'<tr class="{kind}">{"".join(parts)}</tr>'


def table(rows: Iterable[str], caption: str = "") -> str:
    title = f"<caption>{escape(shorten(caption, 60))}</caption>" if caption else ""
    return f"<table>{title}{''.join(rows)}</table>"


def shelf(tables: Iterable[str], label: str) -> str:
    """Tables side by side, in a box that can be scrolled."""
    opening = f'<div class="preview" tabindex="0" role="region" aria-label="{label}">'
    return f"{opening}{''.join(tables)}</div>"


def glimpse(files: Sequence[str], marked: bool = False) -> str:
    """The top left corner of each CSV text, with its first row marked if wanted."""
    tables = []
    for text in files:
        header, first, second = (x[: 4 // len(files)] for x in csv.reader(text.splitlines()[:3]))
        tables.append(table([row(header, "th"), row(first, kind="one" * marked), row(second)]))
    return f'<div class="preview small">{"".join(tables)}</div>'


def column(cells: Sequence[str], use: str) -> str:
    """The top of one column, over what it is used for."""
    rows = [*(row([cell]) for cell in cells), row([use], kind="role")]
    return f'<div class="preview column">{table(rows)}</div>'
