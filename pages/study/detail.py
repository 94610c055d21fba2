"""One variable on the page: its result first, and the rest a click away."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from pages.course import contents
from pages.kit import frame, server
from pages.kit.text import fixed, percent, plain, span

from . import choices, diagnosis, disputes, remarks
from .analysis import Analysis, agreement, figures
from .exhibit import Exhibit
from .memo import Refusal
from .source import Source


def show(source: Source, analysis: Analysis) -> None:
    answer = st.container()  # filled last, so that the controls can stop slow work
    if choices.for_one_variable(source, analysis):
        with answer:
            _answer(analysis)
        with st.container():  # always here, so that the panels below keep their places
            _words(analysis)
    for heading, makers in diagnosis.topics(analysis.data).items():
        if panel := folded(source, heading):
            with panel:
                _exhibits(analysis, makers)
    if panel := folded(source, "Subjects to discuss"):
        with panel:
            _exhibits(analysis, [disputes.exhibit])
            make = partial(disputes.spreadsheet, [analysis])
            frame.download("Download with a column for the decision", make, "disputed-subjects.csv")


def folded(source: Source, heading: str) -> Any:
    """An expander, which is returned only while it is open."""
    panel = frame.folded(heading, source.key(heading))
    return panel if panel.open else None


def _answer(analysis: Analysis) -> None:
    with server.working("Working out the result."):
        found, agreed = analysis.attempt(figures), analysis.attempt(agreement)
    shown = {} if isinstance(agreed, Refusal) else {"Exact agreement": percent(agreed)}
    if isinstance(found, Refusal):
        frame.numbers(shown)
        st.warning(plain(found.reason), icon=":material/help:")
        return
    weighted = analysis.method.metric or analysis.method.weights != "none"
    name = f"{found.name}, {analysis.weighting}" if weighted else found.name
    method = analysis.method._replace(interval=found.interval_method or analysis.method.interval)
    interval = span(*found.interval) if found.interval else "none"
    frame.numbers({name: fixed(found.estimate), method.interval_title: interval} | shown)
    with server.working("Testing it against chance."):
        test = remarks.against_chance(analysis)
    frame.meaning(
        f"{remarks.meaning(analysis)} {plain(test)}\n\n"
        f"**Why this coefficient?** {remarks.why_this_coefficient(analysis)}"
    )
    st.caption(remarks.for_other_software(analysis))
    if warning := remarks.prevalence_warning(analysis):
        st.warning(plain(warning))
        contents.PAGES["paradoxes"].at().show("The lesson on why this happens")
    for caution in remarks.cautions(analysis):
        st.warning(plain(caution))


def _words(analysis: Analysis) -> None:
    if isinstance(found := analysis.attempt(remarks.on_the_scales_of_words), Exhibit):
        st.subheader("Is it good?", anchor=False)
        found.show()


def _exhibits(analysis: Analysis, makers: Sequence[diagnosis.Maker]) -> None:
    for make in makers:
        with server.working("Working."):
            found = analysis.attempt(make)
        if isinstance(found, Refusal):
            st.warning(plain(found.reason), icon=":material/help:")
        else:
            found.show()
