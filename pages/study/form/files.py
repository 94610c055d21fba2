"""The part of the form that says which files and sheets are read."""

from functools import partial

import streamlit as st

from kappa_core.reading import Sheets
from pages.kit.text import plain

from ..source import Source
from .widgets import Form


def show_files(form: Form) -> None:
    source = form.source
    if len(source.files) > 1:
        st.markdown("**Which files are read?**")
        with st.container(horizontal=True):
            for name in source.files:
                store = partial(source.use_file, name)
                form.tick(plain(name), name in source.names, store, f"file {name}")


def show_sheets(form: Form, opened: Sheets) -> None:
    files = [sheet.file for sheet in opened.sheets]
    sheets = {x.name: x for x in opened.sheets if files.count(x.file) > 1 and x.cells.size}
    if sheets:
        st.markdown("**Which sheets are read?**")
        chosen = form.source.plan.sheet or [x.name for x in opened.chosen(None)]
        used = {name: bool({name, sheet.tab} & {*chosen}) for name, sheet in sheets.items()}
        with st.container(horizontal=True):
            for name, sheet in sheets.items():
                label = plain(sheet.tab if files[-1] == 1 else name) + " (hidden)" * sheet.hidden
                form.tick(label, used[name], partial(_use, form.source, used, name), f"tab {name}")


def _use(source: Source, used: dict[str, bool], name: str, wanted: bool) -> None:
    """What was said about one sheet does not hold for another."""
    used[name] = wanted
    chosen = [name for name in used if used[name]]
    if source.is_edited and not wanted and len(chosen) > 1:
        source.change(sheet=chosen)
    elif last := source.last_plan(sheet=chosen):
        source.use(last)
    elif chosen:
        source.start_again(sheet=chosen)
