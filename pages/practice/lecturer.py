"""The lecturer's side of homework: make its link, and read the codes that come back."""

import secrets
from dataclasses import dataclass

import pandas as pd
import streamlit as st

from pages.course import contents
from pages.kit import addresses, controls, documents, frame, server
from pages.kit.settings import Number, Setting
from pages.kit.text import counted, percent, plain

from . import gradebook, player, sets, submissions
from .exercises import BY_LESSON
from .gradebook import Gradebook, Unmarked
from .sets import SetName
from .submissions import Export


@dataclass(frozen=True, eq=False)
class Topics(Setting[tuple[str, ...]]):
    def decode(self, text: str) -> tuple[str, ...]:
        topics = tuple(text.split("-"))
        if set(topics) - set(BY_LESSON):
            raise ValueError(text)
        return topics

    def encode(self, value: tuple[str, ...]) -> str:
        return "-".join(value)


LESSONS, DRAW = Topics("lessons", ()), Number("draw", 0, 0, sets.LAST_NUMBER)  # 0: not yet drawn


def link(url: str, name: SetName) -> str:
    """The students' link, from this page's own address."""
    return addresses.link(
        url, "homework", {"topics": "-".join(name.topics), "set": str(name.number)}
    )


def set_homework() -> None:
    """The address holds the choices, so that a reload gives the same link."""

    def choose(chosen: list[str]) -> None:
        LESSONS.set(tuple(titles[title] for title in chosen))
        DRAW.set(DRAW.value or 1000 + secrets.randbelow(9000))

    titles = {plain(contents.PAGES[topic].title): topic for topic in BY_LESSON}
    picked = [plain(contents.PAGES[topic].title) for topic in dict.fromkeys(LESSONS.value)]
    st.pills(
        "Which lessons should it cover?",
        selection_mode="multi",
        wrap=True,
        **controls.bound_default("homework-topics", list(titles), picked, choose),
    )
    if not LESSONS.value:
        return
    name = SetName(sets.in_order(LESSONS.value), DRAW.value or 1, homework=True)
    exercises, url = sets.draw(name), addresses.here()
    st.markdown(
        f"Give your students this link. It opens the same {len(exercises.entries)} exercises for "
        f"everyone, with {len(exercises.questions)} questions in all, and no answer key."
    )
    st.code(link(url, name), None, wrap_lines=True)
    addresses.warn_unless_reachable_from_home()
    with st.container(horizontal=True):
        st.link_button("Try it as a student", link(url, name), icon=":material/open_in_new:")
        st.button(
            "Draw other exercises", icon=":material/casino:", on_click=controls.advance, args=[DRAW]
        )
    st.markdown("\n".join(f"{entry.position}. {entry.kind.skill}" for entry in exercises.entries))


def read_codes() -> None:
    left, right = st.columns(2, gap="medium")
    with left.form("codes", border=False):
        pasted = st.text_area(
            "Paste the codes, one to a line. A student's name can go beside each.",
            placeholder="Ada Lovelace  KAPPA1-…",
        )
        st.form_submit_button("Mark them")
    file = right.file_uploader("Or drop your course's export here, as a CSV or Excel file.")
    if file and pasted.strip():
        st.info("These results come from the file. Remove it to mark the pasted codes.")
    if not file:
        st.session_state.pop("homework-export", None)
    with frame.explained():
        if file:
            _results(_read(file.file_id, file.getvalue()))
        elif pasted.strip():
            _results(submissions.from_paste(pasted))


def _read(file_id: str, content: bytes) -> Export:
    if st.session_state.get("homework-export", [None])[0] != file_id:
        with server.turn("Reading the export."):
            st.session_state["homework-export"] = file_id, submissions.from_file(content)
    return st.session_state["homework-export"][1]


def _results(export: Export) -> None:
    columns = export.likely_names()
    if len(export.headings) > 1:
        first = [*next(iter(export.rows.values())), *[""] * len(export.headings)]
        labels = [
            f"Column {i}: {(heading or cell)[:60]}".rstrip(": ")
            for i, (heading, cell) in enumerate(zip(export.headings, first), 1)
        ]
        picked = st.multiselect(
            "The columns that name the student", labels, [labels[i] for i in columns], width=760
        )
        columns = [labels.index(label) for label in picked]
    piles, refusals = gradebook.sort(export.submissions(columns))
    if not piles:
        _refusals(refusals)
        return
    homeworks = {f"{n.title}: {counted(len(piles[n]), 'code')}": n for n in piles}
    chosen = next(iter(homeworks))
    if len(homeworks) > 1:
        ask = f"These codes belong to {len(homeworks)} different homeworks. Which do you want?"
        chosen = st.selectbox(ask, list(homeworks), width=760)
    book, changed = gradebook.mark(homeworks[chosen], piles[homeworks[chosen]])
    _refusals(refusals + changed)
    if book.students:
        _summary(book)
        _by_student(book, refusals + changed)


def _refusals(refusals: list[Unmarked]) -> None:
    if refusals:
        st.warning(f"{counted(len(refusals), 'row')} could not be marked.", icon=":material/error:")
        rows = sorted((found.row, found.name, reason) for found, reason in refusals)
        with st.container(height=300 if len(rows) > 6 else "content", border=False):
            lines = [[str(row), plain(name), reason] for row, name, reason in rows]
            frame.table(["Row", "Name", "Why not"], lines)


def _summary(book: Gradebook) -> None:
    st.subheader(book.set.name.title, anchor=False)
    right = percent(book.share_right(book.set.questions))
    frame.numbers({"Students": f"{len(book.students):,}", "Right at the first try": right})
    rows = []
    for entry in book.set.entries:
        slips = (f"{plain(slip)} ({count})" for slip, count in book.slips(entry).most_common(2))
        share = percent(book.share_right(entry.exercise.questions))
        rows.append([f"{entry.position}\\. {entry.kind.skill}", share, "; ".join(slips)])
    frame.table(["Exercise", "Right", "Commonest slips (and how many students)"], rows)
    st.caption("A question that a student did not try counts as not right.")
    entries = {f"{entry.position}. {entry.kind.skill}": entry for entry in book.set.entries}
    picked = st.selectbox("Go through an exercise with the class", list(entries), None, width=760)
    if picked:
        entry = entries[picked]
        with st.container(border=True, width=760):
            player.show(entry.exercise)
            for question in entry.exercise.questions:
                share = percent(book.share_right([question]))
                st.markdown(f"**{plain(question.ask)}** {share} got this right.")
                st.expander("Show the solution", type="compact").markdown(plain(question.solution))


def _by_student(book: Gradebook, refusals: list[Unmarked]) -> None:
    st.subheader("By student", anchor=False)
    header, *rows = book.by_student()
    shown = pd.DataFrame(rows, columns=header)[["Student", "Right", "Out of", "Note", "Slips"]]
    st.dataframe(shown, hide_index=True)
    frame.download(
        "Download the marks (CSV)",
        lambda: documents.spreadsheet(book.by_student(refusals)),
        f"kappa-homework-{book.set.name.number}.csv",
    )
