"""The part of the form that says what a row is, and what each column holds."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from kappa_core.reading import Draft, Plan, Table, shorten, two_parts
from pages.kit.text import plain

from ..source import Source
from . import pictures
from .widgets import MOST_OFFERED, choices_of, menu, several, tick

ROWS_SHOWN, COLUMNS_SHOWN = 3, 24
ROLES = (
    "columns",
    "subject",
    "rater",
    "variable",
    "ratings",
    "each_file",
    "repeats",
    "fill_down",
    "recode",
)
TO_TICK = {
    "wide": "Tick each column that holds a rater's ratings.",
    "long": "Tick each column that holds ratings. Each variable gets a result of its own.",
    "raters_in_rows": "Tick each column that holds the ratings of a subject.",
    "counts": "Tick each column that counts the raters who chose a category.",
    "frequencies": "Tick each column that holds a rater's ratings.",
}
Way = tuple[str, ...]  # what the parts of a heading stand for
WAYS: dict[str, list[Way]] = {
    "wide": [("rater",), ("rater", "variable"), ("variable", "rater")],
    "long": [("variable",), (), ("subject",), ("subject", "variable"), ("variable", "subject")],
    "raters_in_rows": [("subject",), ("subject", "variable"), ("variable", "subject")],
}
EACH_FILE = {
    "rater": "One rater's ratings",
    "variable": "One variable, or one round",
    "subject": "Other subjects, even where their names are the same",
    "part": "More of the same table",
}


def show(source: Source, draft: Draft) -> None:
    layout, table = draft.plan.layout or draft.layout, draft.table
    st.markdown("**What is one row of your file?**")
    with st.container(horizontal=True, gap="xsmall"):
        for name, (label, picture) in pictures.LAYOUTS.items():
            on = name == layout
            with st.container(
                key=source.key(f"layout-card-{'on' if on else 'off'}-{name}"),
                border=True,
                width=156,
                height="stretch",
                gap=None,
            ):
                st.html(pictures.glimpse([picture], marked=True))
                icon = f":material/radio_button_{'checked' if on else 'unchecked'}:"
                st.button(
                    label,
                    source.key(f"layout {name}"),
                    on_click=partial(_lay_out, source, name),
                    icon=icon,
                    type="tertiary",
                    wrap=True,
                )
    if table and layout == "table":
        rows = [pictures.row(table.texts[cells]) for cells in table.cells]
        st.html(
            pictures.shelf([pictures.table([pictures.row(table.names, "th"), *rows])], "Your table")
        )
    elif table:
        _Columns(source, table, layout).show()


def _lay_out(source: Source, layout: str) -> None:
    if layout != source.keywords.get("layout"):
        source.change(**dict.fromkeys(ROLES), layout=layout)


class _Columns:
    """A change starts from the plan as it then is, since two may arrive together."""

    def __init__(self, source: Source, table: Table, layout: str) -> None:
        self.source, self.table, self.layout = source, table, layout

    @property
    def plan(self) -> Plan:
        return Plan(**self.source.keywords)

    @property
    def count(self) -> list[str]:
        """The column of counts in a list of frequencies."""
        return self.plan.used_columns[-1:] if self.layout == "frequencies" else []

    @property
    def ticked(self) -> list[str]:
        return self.plan.used_columns[: -1 if self.count else None]

    @property
    def way(self) -> Way:
        ways, ticked, ratings = WAYS.get(self.layout, [()]), self.ticked, self.plan.ratings
        ways = sorted(ways, key=lambda way: way != self.source.state.get("way"))
        return next((way for way in ways if self.ratings(way, ticked) == ratings), ways[0])

    def parts(self, ticked: list[str]) -> dict[str, tuple[str, str]]:
        return two_parts(ticked) or two_parts(self.table.names)

    def ratings(self, way: Way, ticked: list[str]) -> dict[str, dict[str, str]]:
        parts = self.parts(ticked) if way[1:] else {}
        way = () if way == ("variable",) and len(ticked) == 1 else way
        return {name: dict(zip(way, parts.get(name, [name]))) for name in ticked}

    def change(
        self,
        ticks: dict[str, bool] | None = None,
        way: Way | None = None,
        count: str | None = None,
        **roles: Any,
    ) -> None:
        """A column has one use, so a new one takes the place of the old."""
        plan, ticks = self.plan, ticks or {}
        self.source.state["way"] = way = self.way if way is None else way
        counted = [count] if count else self.count
        taken = {*Plan(**roles).naming_columns, *counted}
        was = set(self.ticked)
        ticked = [x for x in self.table.names if ticks.get(x, x in was) and x not in taken]
        taken |= set(ticked)
        kept = (
            {"subject": [x for x in plan.subject if x not in taken] or None} if plan.subject else {}
        )
        kept |= {role: None for role in ("rater", "variable") if getattr(plan, role) in taken}
        held = (
            {"columns": ticked + counted}
            if plan.is_tallied
            else {"ratings": self.ratings(way, ticked)}
        )
        self.source.change(**kept | held | roles, recode=None)

    def show(self) -> None:
        st.markdown(f"**{TO_TICK[self.layout]}**")
        self.first_rows()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            self.roles()

    def first_rows(self) -> None:
        source, table, plan = self.source, self.table, self.plan
        starts = range(0, len(table.names), COLUMNS_SHOWN)[:MOST_OFFERED]
        start = source.state.get("first column", 0) if len(starts) > 1 else 0
        start = start if start in starts else 0
        ticked, uses = set(self.ticked), self.uses()
        tops = np.searchsorted(table.origin, range(len(table.parts)))
        with st.container(key=source.key("first-rows"), horizontal=True, gap=None):
            for j, name in enumerate(table.names[start : start + COLUMNS_SHOWN], start):
                top = next(i for i, part in zip(tops, table.parts) if name in part.headings)
                with st.container(width=138, gap=None):
                    store = partial(lambda name, on: self.change({name: on}), name)
                    tick(source, plain(shorten(name)), name in ticked, store, f"column {name}")
                    cells = table.texts[table.cells[top : top + ROWS_SHOWN, j]]
                    st.html(pictures.column(cells, uses.get(name, "Not used")))
        if len(table.names) > ROWS_SHOWN + 2:
            naming = set(plan.naming_columns)
            with st.container(horizontal=True, vertical_alignment="bottom"):
                if len(starts) > 1:
                    spans = {
                        x: f"{x + 1:,} to {min(x + COLUMNS_SHOWN, len(table.names)):,}"
                        for x in starts
                    }
                    menu(
                        source,
                        "Columns on show",
                        spans,
                        start,
                        partial(source.state.__setitem__, "first column"),
                    )
                for label, on in ("Tick all", True), ("Untick all", False):
                    ticks = {name: on for name in table.names if name not in naming}
                    st.button(
                        label,
                        source.key(label),
                        on_click=self.change,
                        args=[ticks],
                        type="tertiary",
                    )

    def uses(self) -> dict[str | None, str]:
        plan = self.plan
        uses: dict[str | None, str] = dict.fromkeys(plan.where or {}, "Picks the rows")
        uses |= dict.fromkeys(plan.subject or [], "Names the subject")
        uses |= {plan.rater: "Names the rater", plan.variable: "Names the variable"}
        uses |= dict.fromkeys(plan.used_columns, "Counts" if self.layout == "counts" else "Ratings")
        return uses | dict.fromkeys(self.count, "Counts")

    def roles(self) -> None:
        source, plan, names = self.source, self.plan, self.table.names
        if self.layout == "frequencies":
            options = {name: name for name in names[:MOST_OFFERED]}
            menu(
                source,
                "Which column holds the counts?",
                options,
                self.count[0],
                lambda x: self.change(count=x),
            )
            return
        if self.layout != "raters_in_rows":
            label = "Which columns name the subject?"
            several(
                source, label, names, plan.subject or [], lambda x: self.change(subject=x or None)
            )
        if self.layout == "counts":
            return
        if self.layout != "wide":
            options_of_rater = choices_of(names, "None")
            menu(
                source,
                "Which column names the rater?",
                options_of_rater,
                plan.rater,
                self.name_rater,
            )
        label = "Does a column name the variable?"
        menu(
            source, label, choices_of(names, "No"), plan.variable, lambda x: self.change(variable=x)
        )
        if len(ways := self.ways()) > 1:
            menu(
                source,
                "What does a ticked heading name?",
                ways,
                self.way,
                lambda x: self.change(way=x),
            )
        if len(self.table.parts) > 1:
            self.several_files()

    def ways(self) -> dict[Way, str]:
        ticked = self.ticked
        example = next((pair for x, pair in self.parts(ticked).items() if x in ticked), None)
        ways = {}
        for way in WAYS[self.layout] if ticked[1:] else []:
            if len(way) < 2:
                ways[way] = f"A {way[0]}" if way else "Nothing: they all hold one variable"
            elif example:
                ways[way] = f"A {way[0]} (“{example[0]}”) and a {way[1]} (“{example[1]}”)"
        return ways

    def name_rater(self, name: str | None) -> None:
        by_file = {"each_file": None} if name and self.plan.each_file == "rater" else {}
        self.change(rater=name, **by_file)

    def several_files(self) -> None:
        source, plan = self.source, self.plan
        role = plan.file_role

        def store(role: str) -> None:
            self.change(each_file=role, subject=self.plan.subject or None)

        menu(source, "What is each file or sheet?", EACH_FILE, role, store)
        if role in ("rater", "variable") and not plan.subject and self.layout != "raters_in_rows":
            label = "Every file has the same subjects in the same order, so join them row by row"
            tick(
                source,
                label,
                plan.subject == [],
                lambda on: source.change(subject=[] if on else None),
            )
