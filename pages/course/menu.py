"""The menu beside every page."""

from typing import Any

import streamlit as st

from pages.kit import controls, frame
from pages.kit.settings import PRESENT, Setting
from pages.kit.text import plain

from . import contents, progress, reference


def open_page(slug: str, heading: str | None, *settings: Setting[Any]) -> None:
    frame.open_page(slug, contents.PAGES[slug].title, settings)
    with st.sidebar:
        _menu(slug)
    if heading:
        st.container(key="title").title(heading, anchor=False)


def _menu(slug: str) -> None:
    with st.container(gap=None):
        st.page_link(contents.HOME.file, label="**Kappa Lab**", icon=":material/join_inner:")
        if slug in contents.LESSONS:  # with no step, since the menu is not redrawn for each
            st.page_link(contents.PAGES[slug].file, label="Continue")
        elif place := progress.place():
            st.page_link(place[0].file, label="Continue", query_params={"step": place[1]})
        for part, pages in contents.PARTS.items():
            st.markdown(f":small[**{part}**]")
            for page in pages:
                st.page_link(page.file, label=label(page))
        st.markdown(":small[★ marks the short course.]")
    controls.switch("Presenter view", PRESENT)
    if st.button("Glossary and references", icon=":material/menu_book:", type="tertiary"):
        reference.show()


def label(page: contents.Page) -> str:
    if not page.minutes:
        return page.title
    state = "**✓**" if progress.finished(page.slug) else f"· {page.minutes} min"
    return f"{plain(page.title)}{' ★' * page.short} {state}"
