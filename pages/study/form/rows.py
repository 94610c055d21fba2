"""The part of the form that says which rows are read. Few files need it."""

import streamlit as st

from kappa_core.reading import ENCODINGS, Draft, Table, packed_kind, shown

from ..source import Source
from .columns import ROLES
from .widgets import choices_of, menu, several, tick

NEAR_EDGE = 100  # rows at each end of a sheet, where headings and totals stand
REPEATS = {
    None: "Ask me if the ratings differ",
    "first": "The first counts",
    "last": "The last counts",
    "all": "Each row counts apart",
}


def show(source: Source, draft: Draft) -> None:
    label = "Headings, rows to leave out, and the alphabet"
    panel = st.expander(label, on_change="rerun", key=source.key("rows"))
    if not panel.open:
        return
    plan, table = draft.plan, draft.table
    with panel, st.container(horizontal=True, vertical_alignment="bottom"):
        if table and plan.layout != "table":
            _heading_row(source, table)
            _filter(source, table)
        if table:
            _left_out(source, draft, table)
        if table and not plan.is_tallied:
            label = "If a rater rated a subject in several rows"
            menu(source, label, REPEATS, plan.repeats, lambda x: source.change(repeats=x))
            label = "A blank name is the same as the name above it"
            tick(
                source, label, bool(plan.fill_down), lambda on: source.change(fill_down=on or None)
            )
        if not all(map(packed_kind, source.files.values())):
            alphabets = {None: "Unicode or Western European"} | ENCODINGS
            label = "If letters look wrong, choose the alphabet"
            menu(source, label, alphabets, plan.encoding, lambda x: source.start_again(encoding=x))


def _heading_row(source: Source, table: Table) -> None:
    def store(line: int) -> None:
        source.change(**dict.fromkeys([*ROLES, "where"]), header=line > 0, header_row=line or None)

    sheet = table.parts[0].sheet
    rows = zip(sheet.lines[:NEAR_EDGE].tolist(), sheet.cells)
    options = {0: "There are none"} | {x: f"Row {x}: {shown(table.texts, row)}" for x, row in rows}
    menu(source, "Where are the headings?", options, table.parts[0].header_row, store)


def _filter(source: Source, table: Table) -> None:
    where = source.keywords.get("where", {})
    column = next(iter(where), source.state.get("filter"))
    column = column if column in table.names else None

    def choose(name: str | None) -> None:
        source.state["filter"] = name
        source.change(where=None)

    def store(values: list[str]) -> None:
        source.state["filter"] = column
        source.change(where={column: values if values[1:] else values[0]} if values else None)

    menu(
        source,
        "Use only some rows, by the column",
        choices_of(table.names, "Use every row"),
        column,
        choose,
    )
    if column:
        wanted = where.get(column, [])
        wanted = wanted if isinstance(wanted, list) else [wanted]
        several(
            source,
            "Use the rows that have",
            source.values(column),
            wanted,
            store,
            placeholder="Anything",
        )


def _left_out(source: Source, draft: Draft, table: Table) -> None:
    """Titles and footnotes are listed with the rows that the visitor leaves out."""
    places: dict[str, tuple[str, int]] = {}
    by_itself, by_hand, kept = list[str](), list[str](), list[str]()
    for sheet, _, header_row, not_data in table.parts:
        skipped, back = (draft.plan.part(x, sheet.name) or [] for x in ("skip_rows", "keep_rows"))
        near = {*sheet.lines[:NEAR_EDGE].tolist(), *sheet.lines[-NEAR_EDGE:].tolist()}
        for line in sorted({*near, *skipped, *not_data, *back} - {header_row}):
            text = shown(draft.files.texts, sheet.cells[sheet.lines.searchsorted(line)])
            name = f"Row {line}{f' of {sheet.name}' * (len(table.parts) > 1)}: {text}"
            places[name] = sheet.name, line
            for names, lines in (by_itself, not_data), (by_hand, skipped), (kept, back):
                names += [name] * (line in lines)

    def by_sheet(names: list[str]) -> object:
        lines = {
            x: [places[name][1] for name in names if places[name][0] == x] for x in table.sheets
        }
        return (lines if len(lines) > 1 else lines.popitem()[1]) if names else None

    def store(chosen: list[str]) -> None:
        source.change(
            skip_rows=by_sheet([name for name in chosen if name not in by_itself]),
            keep_rows=by_sheet([x for x in [*by_itself, *by_hand, *kept] if x not in chosen]),
        )

    by_itself *= draft.plan.layout != "table"  # whose caption and totals cannot be brought back
    left_out = [name for name in places if name in by_itself + by_hand]
    several(source, "Rows to leave out", [*places], left_out, store)
