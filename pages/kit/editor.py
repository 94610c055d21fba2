"""Editable tables. The browser sends what was typed, and shows what Python made of it.

Each call shows the value that it is given, and hands each accepted change to `store` before the
page runs again. `store` may itself raise KappaError.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from kappa_core import KappaError

from . import editor_cells as cells
from .editor_cells import LARGEST
from .editor_paste import pasted
from .editor_sheet import Edge, EditedTable, Rows
from .session import on_sent, remembered

CategoryNames = tuple[str, ...]
_JS, _CSS = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".js", ".css"))


def cross_table(
    key: str,
    counts: Rows,
    names: CategoryNames,
    store: Callable[[Rows, CategoryNames], None],
    *,
    raters: tuple[str, str],
    label: str,
    sizes: range = range(2, 8),
    most: int = LARGEST,
) -> None:
    """Two raters' counts. `raters` says who is in the rows and who in the columns."""
    edges = (Edge("category", names, sizes, who, named=True, totalled=True) for who in raters)
    sheet = EditedTable(
        counts, next(edges), next(edges), partial(cells.count, most=most), square=True
    )
    _show(key, sheet, lambda new: store(new.cells, new.rows.names), label)


def weight_matrix(
    key: str,
    weights: Rows,
    names: CategoryNames,
    store: Callable[[Rows], None],
    *,
    raters: tuple[str, str],
    label: str,
) -> None:
    """Disagreement weights: 0 on the diagonal, and anything from 0 up elsewhere."""
    rows, columns = (Edge("category", names, _only(len(names)), who) for who in raters)
    sheet = EditedTable(weights, rows, columns, cells.weight, square=True, free_diagonal=True)
    _show(key, sheet, lambda new: store(new.cells), label)


def subject_counts(
    key: str,
    counts: Rows,
    names: CategoryNames,
    store: Callable[[Rows, CategoryNames], None],
    *,
    label: str,
    subjects: range,
    categories: range,
    most: int = LARGEST,
    noun: str = "subject",
) -> None:
    """A row for each subject: how many raters chose each category."""
    sheet = EditedTable(
        counts,
        Edge.numbered(noun, len(counts), subjects, totalled=True),
        Edge("category", names, categories, "Category", named=True, totalled=True),
        partial(cells.count, most=most),
    )
    _show(key, sheet, lambda new: store(new.cells, new.columns.names), label)


def subject_ratings(
    key: str,
    ratings: Rows,
    colours: Mapping[str, str],
    store: Callable[[Rows], None],
    *,
    label: str,
    subjects: range,
    judges: range,
    noun: str = "subject",
) -> None:
    """A row for each subject and a column for each judge. A cell is a key of `colours`, or None."""
    sheet = EditedTable(
        ratings,
        Edge.numbered(noun, len(ratings), subjects),
        Edge.numbered("judge", len(ratings[0]), judges),
        partial(cells.rating, categories=list(colours)),
    )
    _show(key, sheet, lambda new: store(new.cells), label, colours)


def shares(
    key: str,
    values: Sequence[float],
    store: Callable[[tuple[float, ...]], None],
    *,
    label: str,
    sizes: range,
    most: float = 100,
) -> None:
    """One row: how common each category is."""
    sheet = EditedTable(
        (tuple(values),),
        Edge("row", ("Share",), _only(1), totalled=True),
        Edge.numbered("category", len(values), sizes),
        partial(cells.amount, most=most),
    )
    _show(key, sheet, lambda new: store(new.cells[0]), label)


@dataclass
class _Editor:
    """One visitor's dealings with one table.

    The browser numbers its edits, and repeats each until `done` reaches it. It marks each with the
    `version` on show, so that nothing typed into one table lands in another.
    """

    sheet: EditedTable
    store: Callable[[EditedTable], None]
    version: str = field(default_factory=secrets.token_hex)
    done: int = 0
    refusals: dict[tuple[int, int], str] = field(default_factory=dict)  # by row and column
    note: str = ""
    before: EditedTable | None = None  # what Undo brings back

    def start_again(self) -> None:
        self.version = secrets.token_hex()
        self.refusals, self.note, self.before = {}, "", None

    def take_edits(self, sent: Mapping[str, Any]) -> None:
        for edit in sent["edits"]:
            if edit["version"] == self.version and edit["number"] > self.done:
                self.done = edit["number"]
                place = edit.get("row", -1), edit.get("column", -1)
                self.refusals.pop(place, None)
                try:
                    self.make(edit, *place)
                except KappaError as refusal:
                    self.refusals[place] = f"{refusal} Nothing was changed."

    def make(self, edit: Mapping[str, Any], row: int, column: int) -> None:
        """Row −1 holds the columns' names, and column −1 the rows'."""
        old, action, note = self.sheet, edit["action"], ""
        side, index = edit.get("side", "rows"), max(row, column)
        typed = edit.get("text", "").encode(errors="replace").decode()  # no half of an emoji
        text = " ".join(typed.split())
        match action:
            case "type":
                new = old.typed(row, column, [[text]])
            case "rename":
                new = old.renamed(side, index, text)
            case "paste":
                new, note = pasted(old, max(row, 0), max(column, 0), typed)
            case "add":
                new = old.added(side)
            case "remove":
                new = old.removed(side, index)
                note = f"You removed {old.edge(side).describe(index)}."
            case "undo":
                new = self.before or old
            case _:
                new = old
        if new.content != old.content:
            self.store(new)
        if action == "undo" or not new.covers(old):  # so edits on their way would miss their cells
            self.start_again()
        if action in ("paste", "dismiss"):
            self.refusals = {}
        self.sheet, self.note, self.before = new, note, old if note else None


def _show(
    key: str,
    sheet: EditedTable,
    store: Callable[[EditedTable], None],
    label: str,
    colours: Mapping[str, str] | None = None,
) -> None:
    sheet = replace(sheet, cells=tuple(map(tuple, sheet.cells)))
    editor = remembered(f"editor {key}", lambda: _Editor(sheet, store))
    if sheet.content != editor.sheet.content:
        editor.start_again()
    editor.sheet, editor.store = sheet, store
    data = {
        "label": label,
        "cells": [[cells.written(value) for value in row] for row in sheet.cells],
        "rows": _edge(sheet.rows, sheet.cells),
        "columns": _edge(sheet.columns, tuple(zip(*sheet.cells))),
        "total": _total([sum(row) for row in sheet.cells]) if sheet.columns.totalled else "",
        "square": sheet.square,
        "colours": list(colours.items()) if colours else None,
        "version": editor.version,
        "done": editor.done,
        "refusals": [[*place, reason] for place, reason in editor.refusals.items()],
        "note": editor.note,
    }
    table = st.components.v2.component("table_editor", js=_JS, css=_CSS)
    table(key=key, data=data, on_edits_change=on_sent(key, editor.take_edits))


def _edge(edge: Edge, lines: Rows) -> dict[str, Any]:
    return {
        "title": edge.title,
        "noun": edge.noun,
        "names": edge.names,
        "spoken": [edge.describe(i) for i in range(len(lines))],
        "named": edge.named,
        "totals": [_total(line) for line in lines] if edge.totalled else None,
        "canAdd": len(lines) + 1 in edge.sizes,
        "canRemove": len(lines) - 1 in edge.sizes,
    }


def _total(values: Sequence[float]) -> str:
    return cells.written(sum(values))


def _only(size: int) -> range:
    return range(size, size + 1)
