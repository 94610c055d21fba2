"""The top of Your data: where the ratings come from, and how they were read."""

import csv
import io
from functools import lru_cache, partial

import streamlit as st

import kappa_core as kc
from kappa_core import reading
from kappa_core.reading import Plan
from pages.course import contents
from pages.course.datasets import FOLDER
from pages.kit import browser, controls, editor, frame
from pages.kit.session import on_sent, remembered
from pages.kit.settings import Rows
from pages.kit.text import listed, plain

from . import form, privacy, upload
from .form import pictures
from .source import EXAMPLE, EXAMPLES, WAY, Source, hold, sources

LIMITS = (
    f"The limits are {reading.MAX_BYTES // 2**20} MB, {reading.MAX_RATINGS:,} ratings, "
    f"{kc.MAX_RATERS:,} raters and {kc.MAX_CATEGORIES} categories."
)
EMPTY_TABLE: tuple[Rows, tuple[str, ...]] = ((0, 0), (0, 0)), ("Yes", "No")


def show() -> Source | None:
    """Returns the source once it has been read."""
    way = controls.pick("Where are your ratings?", WAY, label_visibility="collapsed")
    ways = {
        "upload": _upload,
        "paste": _paste,
        "table": _table,
        "example": _example,
        "class": _class,
    }
    with st.container():
        ways[way]()
    source = sources().get(way)
    if sources().keys() & {"upload", "paste", "table"}:
        browser.warn_before_leaving()
    with st.container():
        if source:
            return source if form.show(source) else None
        if way in ("upload", "paste"):
            _gallery()
        st.markdown(f"**Who can see your ratings?** {privacy.promise()}\n\n{LIMITS}", width=760)
    return None


def _holding(way: str, *, may_add: bool = False) -> None:
    if not (source := sources().get(way)):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"Using {plain(listed(source.names or source.files, 6))}, until you close or reload "
            "this tab.",
            width="content",
        )
        if may_add:
            st.checkbox("Add the next files to these", key=source.key("adding"))
        st.button(
            "Forget it", on_click=hold, args=(way, None), icon=":material/delete:", type="tertiary"
        )
        with st.popover("Who can see it?", type="tertiary"):
            st.markdown(privacy.promise(), width=420)


def _upload() -> None:
    def store(files: upload.Uploads) -> None:
        last = sources().get("upload")
        if files and last and st.session_state.get(last.key("adding")):
            hold("upload", more := Source(upload.joined(last.files, [*files.items()])))
            st.session_state[more.key("adding")] = True
        else:
            hold("upload", Source(files) if files else None)

    label = "Drop one file, or one for each rater: CSV, Excel, OpenDocument, SPSS or JSON Lines"
    upload.show(label, "upload", store)
    _holding("upload", may_add=True)


def _paste() -> None:
    def store(text: str) -> None:
        content = text.encode(errors="replace")
        hold("paste", Source({"pasted.txt": content}) if text.strip() else None)

    source = sources().get("paste")
    text = source.files["pasted.txt"].decode() if source else ""
    label = "Copy the cells from your spreadsheet, or a table from an article, and paste them here"
    if st.session_state.get("pasted") != text:
        st.session_state["pasted"] = text
    st.text_area(label, height=160, key="pasted", on_change=on_sent("pasted", store))
    # Leaving the box sends its text, and a phone needs a place to tap.
    st.button("Read the pasted cells")
    _holding("paste")


def _table() -> None:
    typed = remembered("typed table", lambda: [EMPTY_TABLE])

    def store(counts: Rows, names: tuple[str, ...]) -> None:
        typed[0] = counts, names
        text = io.StringIO()
        rows = ([name, *row] for name, row in zip(names, counts))
        csv.writer(text).writerows([["Rater 1\\Rater 2", *names], *rows])
        plan = Plan(layout="table", totals=False, percentages=False, categories=[*names])
        files = {"table.csv": text.getvalue().encode()}
        if not any(map(any, counts)):
            hold("table", None)
        elif "table" in sources():
            sources()["table"].retype(files, plan)
        else:
            hold("table", Source(files, plan, accepted=True))

    label = "Each cell counts subjects. Type the counts and the names, or paste a whole table."
    counts, names = typed[0]
    raters, sizes = ("Rater 1", "Rater 2"), range(2, 13)
    editor.cross_table("own-table", counts, names, store, raters=raters, label=label, sizes=sizes)
    if "table" in sources():
        clear = controls.after_edits(partial(store, *EMPTY_TABLE))
        st.button("Forget it", on_click=clear, icon=":material/delete:", type="tertiary")


def _example() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        example = EXAMPLES[controls.menu("Invented data", EXAMPLE, width=420)]
        if "example" not in sources() or (*sources()["example"].files,) != example.files:
            files = {name: _example_file(name) for name in example.files}
            hold("example", Source(files, example.plan, accepted=True))
        for name in example.files:
            label = f"Download {name}" if len(example.files) > 1 else "Download as a template"
            frame.download(label, partial(_example_file, name), name)


def _class() -> None:
    _holding("class")
    if "class" not in sources():
        contents.PAGES["rate_together"].at().show(
            "Reveal a round in Rate together, and send its ratings here"
        )


def _gallery() -> None:
    def open_example(name: str) -> None:
        WAY.set("example")
        EXAMPLE.set(name)

    st.markdown("**Any of these shapes will do.** Press one to try it with invented data.")
    with st.container(horizontal=True):
        for name, example in EXAMPLES.items():
            with st.container(border=True, width=300, gap="xsmall"):
                st.button(
                    example.label, on_click=partial(open_example, name), width="stretch", wrap=True
                )
                st.html(pictures.glimpse([_example_file(file).decode() for file in example.files]))
    st.html(pictures.STYLE)


@lru_cache(maxsize=16)
def _example_file(name: str) -> bytes:
    return (FOLDER / "examples" / name).read_bytes()
