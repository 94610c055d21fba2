"""The part of the form that says which files and sheets are read, and in which alphabet."""

from functools import partial

import streamlit as st

import kappa_core as kc
from pages.kit.text import plain

from ..source import Source
from .widgets import tick


def show(source: Source) -> None:
    draft, refusal = source.outcome
    if len(source.files) > 1:
        st.markdown("**Which files are read?**")
        with st.container(horizontal=True):
            for name in source.files:
                tick(
                    source,
                    plain(name),
                    name in source.names,
                    partial(source.use_file, name),
                    f"file {name}",
                )
    if isinstance(refusal, kc.Ambiguity):
        with st.container(horizontal=True):
            for answer, keywords in refusal.answers.items():
                st.button(
                    plain(answer),
                    source.key(answer),
                    on_click=partial(source.start_again, **keywords),
                )
    if not draft:
        return
    files = [sheet.file for sheet in draft.files.sheets]
    tabs = [x for x in draft.files.sheets if files.count(x.file) > 1 and x.cells.size]
    if tabs:
        st.markdown("**Which sheets are read?**")
        chosen = draft.plan.sheet or [x.name for x in draft.files.chosen(None)]
        names = [sheet.name if files[-1] > 1 else sheet.tab for sheet in tabs]
        used = [name for name, x in zip(names, tabs) if {x.name, x.tab} & {*chosen}]
        with st.container(horizontal=True):
            for name, sheet in zip(names, tabs):
                store = partial(_use_sheet, source, names, used, name)
                tick(
                    source,
                    plain(sheet.name) + " (hidden)" * sheet.hidden,
                    name in used,
                    store,
                    f"sheet {name}",
                )


def _use_sheet(source: Source, names: list[str], used: list[str], name: str, wanted: bool) -> None:
    """What was said about one sheet does not hold for another."""
    used = source.keywords.get("sheet", used)
    if not (chosen := [x for x in names if (wanted if x == name else x in used)]):
        return
    if wanted or len(chosen) < 2 or not source.is_edited:
        source.start_again(sheet=chosen)
    else:
        source.change(sheet=chosen)
