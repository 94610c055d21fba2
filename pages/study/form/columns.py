"""The part of the form that says what a row is, and what each column holds."""

from functools import partial

import numpy as np
import streamlit as st

from kappa_core.reading import Draft, Plan, Table, shorten
from pages.kit.text import plain

from . import pictures
from .roles import NO_ROLES, WAYS, Roles
from .widgets import MOST_OFFERED, Form, choices_of

ROWS_SHOWN, COLUMNS_SHOWN = 3, 24
TO_TICK = {
    "wide": "Tick each column that holds a rater's ratings.",
    "long": "Tick each column that holds ratings. Each variable gets a result of its own.",
    "raters_in_rows": "Tick each column that holds the ratings of a subject.",
    "counts": "Tick each column that counts the raters who chose a category.",
    "frequencies": "Tick each column that holds a rater's ratings.",
}
EACH_FILE = {
    "rater": "One rater's ratings",
    "variable": "One variable, or one round",
    "subject": "Other subjects, even where their names are the same",
    "part": "More of the same table",
}


def show(form: Form, draft: Draft) -> None:
    layout, table = draft.plan.layout or draft.layout, draft.table
    st.markdown("**What is one row of your file?**")
    with st.container(horizontal=True, gap="xsmall"):
        for name in pictures.LAYOUTS:
            _layout_card(form, name, name == layout)
    if table and layout == "table":
        rows = [
            pictures.row(table.names, "th"),
            *(pictures.row(table.texts[x]) for x in table.cells),
        ]
        st.html(pictures.shelf([pictures.table(rows)], "Your table"))
    elif table:
        roles = Roles(form.source, layout, table.names)
        st.markdown(f"**{TO_TICK[layout]}**")
        _first_rows(form, roles, table, draft.plan)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _menus(form, roles, draft.plan)
            if table.parts[1:] and not draft.plan.is_tallied:
                _each_file(form, roles, draft.plan)


def _layout_card(form: Form, layout: str, chosen: bool) -> None:
    def choose() -> None:
        source = form.source
        if layout != source.plan.layout:
            last = source.last_plan(layout=layout, sheet=source.plan.sheet) or Plan()
            source.change(**{role: getattr(last, role) for role in NO_ROLES}, layout=layout)

    label, picture = pictures.LAYOUTS[layout]
    key = form.source.key(f"layout-card-{'on' if chosen else 'off'}-{layout}")
    with st.container(key=key, border=True, width=156, height="stretch", gap=None):
        st.html(pictures.glimpse([picture], marked=True))
        icon = f":material/radio_button_{'checked' if chosen else 'unchecked'}:"
        form.button(label, choose, icon=icon, type="tertiary", wrap=True)


def _first_rows(form: Form, roles: Roles, table: Table, plan: Plan) -> None:
    names, ticked, start = table.names, set(roles.ticked), 0
    uses: dict[str | None, str] = dict.fromkeys(plan.where or {}, "Picks the rows")
    uses |= dict.fromkeys(plan.subject or [], "Names the subject")
    uses |= {plan.rater: "Names the rater", plan.variable: "Names the variable"}
    uses |= dict.fromkeys(ticked, "Counts" if plan.layout == "counts" else "Ratings")
    uses |= dict.fromkeys(roles.count, "Counts")
    columns = st.container(key=form.source.key("first-rows"), horizontal=True, gap=None)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(starts := range(0, len(names), COLUMNS_SHOWN)[:MOST_OFFERED]) > 1:
            spans = {x: f"{x + 1:,} to {min(x + COLUMNS_SHOWN, len(names)):,}" for x in starts}
            start = form.browse("Columns on show", spans)
        if len(names) > 5:
            free = sorted({*names} - {*plan.naming_columns})
            form.button("Tick all", partial(roles.tick, free, True), type="tertiary")
            form.button("Untick all", partial(roles.tick, free, False), type="tertiary")
    tops = np.searchsorted(table.origin, range(len(table.parts)))
    for j, name in enumerate(names[start : start + COLUMNS_SHOWN], start):
        top = next(i for i, part in zip(tops, table.parts) if name in part.headings)
        with columns.container(width=138, gap=None):
            store = partial(roles.tick, [name])
            form.tick(plain(shorten(name)), name in ticked, store, f"column {name}")
            cells = table.texts[table.cells[top : top + ROWS_SHOWN, j]]
            st.html(pictures.column(cells, uses.get(name, "Not used")))


def _menus(form: Form, roles: Roles, plan: Plan) -> None:
    names, layout, ticked = roles.names, roles.layout, roles.ticked
    if layout == "frequencies":
        label, options = "Which column holds the counts?", {x: x for x in names[:MOST_OFFERED]}
        form.menu(label, options, "".join(roles.count), lambda x: roles.change(count=x))
    elif layout != "raters_in_rows":
        label = "Which columns name the subject?"
        form.several(label, names, plan.subject or [], lambda x: roles.change(subject=x or None))
    if plan.is_tallied:
        return
    if layout != "wide":
        label = "Which column names the rater?"
        form.menu(label, choices_of(names, "None"), plan.rater, lambda x: roles.change(rater=x))
    label = "Does a column name the variable?"
    form.menu(label, choices_of(names, "No"), plan.variable, lambda x: roles.change(variable=x))
    ways = {
        way: f"A {way[0]}" if way else "Nothing: they all hold one variable"
        for way in WAYS[layout]
        if not way[1:]
    }
    if pair := next((pair for name, pair in roles.parts(ticked).items() if name in ticked), None):
        ways |= {
            x: f"A {x[0]} (“{pair[0]}”) and a {x[1]} (“{pair[1]}”)" for x in WAYS[layout] if x[1:]
        }
    if len(ticked) > 1 < len(ways):
        label = "What does a ticked heading name?"
        form.menu(label, ways, roles.way, lambda x: roles.change(way=x))


def _each_file(form: Form, roles: Roles, plan: Plan) -> None:
    def store(role: str) -> None:
        roles.change(each_file=role, subject=roles.plan.subject or None)

    form.menu("What is each file or sheet?", EACH_FILE, plan.file_role, store)
    nameless = not (plan.subject or plan.names_in_headings("subject"))
    if nameless and plan.file_role in ("rater", "variable"):
        label = "Every file has the same subjects in the same order, so join them row by row"
        form.tick(label, plan.subject == [], lambda on: roles.change(subject=[] if on else None))
