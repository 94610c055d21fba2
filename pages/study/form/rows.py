"""The part of the form that says which rows are read. Few files need it."""

import streamlit as st

from kappa_core.reading import ENCODINGS, Draft, Table, packed_kind, shown
from pages.kit import frame

from .. import account
from .roles import NO_ROLES
from .widgets import Form, choices_of

NEAR_EDGE = 100  # rows at each end of a sheet that can be pointed out
REPEATS = {
    None: "Ask me if the ratings differ",
    "first": "The first counts",
    "last": "The last counts",
    "all": "Each row counts apart",
}
ALPHABETS = {None: "Unicode or Western European"} | ENCODINGS


def show(form: Form, draft: Draft) -> None:
    source, plan, table = form.source, draft.plan, draft.table
    panel = frame.folded("Headings, rows to leave out, and the alphabet", source.key("rows"))
    if not panel.open:
        return
    with panel, st.container(horizontal=True, vertical_alignment="bottom"):
        if table and plan.layout != "table":
            _heading_row(form, table)
            _filter(form, table)
        if table:
            _left_out(form, draft, table)
        if table and not plan.is_tallied:
            label = "If a rater rated a subject in several rows"
            form.menu(label, REPEATS, plan.repeats, lambda x: source.change(repeats=x))
            label = "A blank name is the same as the name above it"
            form.tick(label, bool(plan.fill_down), lambda on: source.change(fill_down=on or None))
        if not all(map(packed_kind, source.files.values())):
            label = "If letters look wrong, choose the alphabet"
            form.menu(label, ALPHABETS, plan.encoding, lambda x: source.start_again(encoding=x))


def _heading_row(form: Form, table: Table) -> None:
    def store(line: int) -> None:
        form.source.change(**NO_ROLES, where=None, header=line > 0, header_row=line or None)

    sheet = table.parts[0].sheet
    rows = zip(sheet.lines[:NEAR_EDGE].tolist(), sheet.cells)
    options = {0: "There are none"} | {x: f"Row {x}: {shown(table.texts, row)}" for x, row in rows}
    form.menu("Where are the headings?", options, table.parts[0].header_row, store)


def _filter(form: Form, table: Table) -> None:
    source, where = form.source, form.source.plan.where or {}
    column = next(iter(where), source.state.get("filter"))

    def store(name: str | None, values: list[str]) -> None:
        source.state["filter"] = name
        source.change(where={name: values if values[1:] else values[0]} if values else None)

    options = choices_of(table.names, "Use every row")
    form.menu("Use only some rows, by the column", options, column, lambda name: store(name, []))
    if column in table.names:
        wanted, values = account.values(where.get(column, [])), source.values(column)
        form.several("Use the rows that have", values, wanted, lambda x: store(column, x))


def _left_out(form: Form, draft: Draft, table: Table) -> None:
    """Titles and footnotes are listed with the rows that the visitor leaves out."""
    places: dict[str, tuple[str, int]] = {}
    by_itself, by_hand, kept = set[str](), set[str](), set[str]()
    for sheet, _, header_row, not_data in table.parts:
        skipped, back = (
            {*(draft.plan.part(x, sheet.name) or [])} for x in ("skip_rows", "keep_rows")
        )
        near = {*sheet.lines[:NEAR_EDGE].tolist(), *sheet.lines[-NEAR_EDGE:].tolist()}
        for line in sorted({*near, *skipped, *not_data, *back} - {header_row}):
            text = shown(draft.files.texts, sheet.cells[sheet.lines.searchsorted(line)])
            name = f"Row {line}{f' of {sheet.name}' * (len(table.parts) > 1)}: {text}"
            places[name] = sheet.name, line
            for names, lines in (by_itself, not_data), (by_hand, skipped), (kept, back):
                names.update([name] * (line in lines))

    def by_sheet(names: set[str]) -> object:
        chosen = sorted(places[name] for name in names)
        lines = {sheet: [line for x, line in chosen if x == sheet] for sheet in table.sheets}
        return (lines if len(lines) > 1 else lines.popitem()[1]) if names else None

    def store(chosen: list[str]) -> None:
        skip, keep = {*chosen} - by_itself, (by_itself | by_hand | kept) - {*chosen}
        form.source.change(skip_rows=by_sheet(skip), keep_rows=by_sheet(keep))

    if draft.plan.layout == "table":  # whose caption and totals cannot be brought back
        by_itself = set()
    left_out = [name for name in places if name in by_itself or name in by_hand]
    form.several("Rows to leave out", [*places], left_out, store)
