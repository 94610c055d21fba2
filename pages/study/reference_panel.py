"""The panel in which a visitor chooses a reference, and sees each rater against it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from pages.course import contents
from pages.kit import frame, server
from pages.kit.controls import bound, bound_default
from pages.kit.text import listed, plain

from . import choices, spreadsheets
from .analysis import Analysis
from .reference import Reference, confusion_table, covered, scores, summary
from .source import Source


def choose(source: Source, key: str) -> Reference:
    chosen, raters = choices.of(source), source.study.raters

    def store(names: list[str]) -> None:
        chosen.reference = tuple(names)

    st.multiselect(
        "The reference: one column as the standard, or several raters for their majority",
        max_selections=len(raters) - 1,
        placeholder="Choose one or more",
        **bound_default(source.key(key), raters, list(choices.reference(source)), store),
    )
    return choices.reference(source)


def show(source: Source, analyses: Sequence[Analysis], opened: Analysis | None) -> None:
    st.markdown(
        "Judge raters against a gold standard, a trainee against an expert, or a model against "
        "people. This asks whether a rater is right, and not only whether raters agree.",
        width=760,
    )
    contents.PAGES["validity"].at().show("The lesson on validity")
    if not (reference := choose(source, "reference")):
        if any(note.kind == "columns" for note in source.study.notes):
            st.caption(
                "If your standard is not in this list, first make its column a rater's, under "
                "“Change how it is read”."
            )
        return
    if apart := choices.could_set_apart(source):
        chosen = choices.of(source)
        store = partial(setattr, chosen, "reference_apart")
        st.checkbox(
            f"Leave {plain(listed(apart, 3))} out of the agreement between raters, shown above",
            **bound(source.key("apart"), chosen.reference_apart, store),
        )
    if len(shown := covered(analyses, opened)) < len(analyses):
        st.caption("With so many raters, this shows one variable at a time. Open another above.")
    with server.working("Comparing each rater with the reference.") as progress:
        found = scores(shown, reference, progress)
    source.keep("reference", found, partial(summary, found, reference)).show()
    if found:
        frame.download(
            "These kappas as CSV",
            partial(spreadsheets.against_reference, found),
            "against-reference.csv",
        )
        labelled = {score.label: score for score in found}
        label = st.selectbox("Confusion table of", list(labelled), key=source.key("confusion"))
        confusion_table(labelled[label]).show()
