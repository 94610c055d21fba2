"""What every page has around its content: its opening, its fragment and their usual parts."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent
from typing import Any

import streamlit as st

from kappa_core import KappaError

from . import browser, controls, internals, server, settings
from .session import remembered
from .settings import PRESENT, Guests, Setting
from .text import plain

# Each page's file by its address: `weights` is pages/02_weights.py.
FILES = {"home": "streamlit_app.py"} | {
    path.stem.partition("_")[2]: f"pages/{path.name}"
    for path in Path(__file__).parents[1].glob("*_*.py")
}
# Drawn here, since Streamlit would fetch a named icon from the internet.
ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="6" fill="#1660b0"/>
<path d="M11 8v16M22 8l-10 8 10 8" fill="none" stroke="white" stroke-width="3"/></svg>"""
STYLE, PROJECTOR_STYLE, SCRIPT = (
    Path(__file__).with_name(name).read_text(encoding="utf-8")
    for name in ("page.css", "projector.css", "page.js")
)
NOT_STORING = (
    "This browser is not saving anything for this site, because its storage is blocked or full. If "
    "you reload or close this tab, you will lose your progress, your answers and any room that you "
    "run."
)


def open_page(slug: str, title: str, held: Sequence[Setting[Any]], guests: Guests) -> None:
    """The start of every page. `held` are the settings that its address holds."""
    if slug != settings.current_page():
        _leave_page()
        settings.read_address(slug, held, guests)
    server.PAGES.join()
    st.set_page_config(
        page_title=f"{title} · Kappa Lab",
        page_icon=ICON,
        layout="wide",
        initial_sidebar_state="collapsed" if PRESENT.value else 250,
    )
    st.html(f"<style>{STYLE}{PROJECTOR_STYLE if PRESENT.value else ''}</style>")
    st.components.v2.component("page", js=SCRIPT)(key="browser-page")
    browser.start_script()
    with st.container(key="notice"):  # always here, so that what follows is not redrawn
        if notice := settings.arrival().notice:
            st.warning(notice, icon=":material/link_off:")
        if not browser.can_store():
            st.warning(NOT_STORING, icon=":material/sync_problem:")


def _leave_page() -> None:
    if settings.current_page():  # a late rerun of its fragment would leave the browser blank
        internals.drop_fragments()
        if internals.fragment_rerun_is_waiting():
            st.rerun()
        browser.scroll_to_top()  # Streamlit does not, between two pages that share a file
    controls.leave_page()


def fragment(body: Callable[[], None]) -> None:
    """Draw the part of a page that holds its controls. Every page has exactly one.

    Streamlit never interrupts a run for a fragment's rerun, so actions take effect one by one.
    """

    def run() -> None:
        server.FRAGMENTS.join()
        settings.let_go_of_link()
        controls.start_run()
        with explained():
            body()
        settings.write_address()
        browser.send_orders()
        controls.finish_run()
        _wanted_files().clear()

    # Streamlit knows a fragment by this name, and no other page may answer to it.
    run.__qualname__ = settings.current_page()
    st.fragment(run)()


@contextmanager
def explained() -> Iterator[None]:
    """Where the core has no answer, its explanation takes the answer's place."""
    try:
        yield
    except KappaError as error:
        st.warning(plain(error), icon=":material/help:")


def say(prose: str) -> None:
    """Prose for a reader. A lecturer says it aloud, so the presenter view folds it away."""
    if not PRESENT.value:
        st.markdown(prose, width=760)


def heading(text: str, prose: str = "") -> None:
    """A heading and its prose as one element: the browser revisits every element on each rerun."""
    st.markdown(f"## {text}\n{'' if PRESENT.value else prose}", width=760, anchors=False)


def meaning(sentence: str) -> None:
    """What the number on show means."""
    st.info(sentence)


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """A small table of Markdown cells. Pass any visitor's text through `plain` first."""
    st.markdown(
        "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
    )


def numbers(figures: Mapping[str, str]) -> None:
    with st.container(horizontal=True, gap="medium"):
        for label, value in figures.items():
            st.metric(label, value, width="content")


def folded(label: str, key: str = "") -> Any:
    """An expander whose `.open` says whether its content is needed."""
    return st.expander(label, on_change="rerun", key=key or label)


def source(*functions: Callable[..., Any]) -> None:
    if (panel := folded("The code that computes this")).open:
        code = "\n\n".join(dedent(inspect.getsource(function)) for function in functions)
        panel.code(code, wrap_lines=True)


def _wanted_files() -> set[str]:
    """A press counts until a run ends, since slow work may be stopped and started again."""
    return remembered("wanted files", set)


def download(label: str, make: Callable[[], str | bytes], file_name: str, key: str = "") -> None:
    """The file is made in the run that its press starts, so it holds what that run shows."""
    wanted, key = _wanted_files(), f"download {key or label}"
    st.button(label, key, on_click=wanted.add, args=[key], icon=":material/download:")
    if key in wanted:
        with explained(), server.working("Making the file."):
            content = make()
            browser.save(file_name, content.encode() if isinstance(content, str) else content)
        wanted.discard(key)
