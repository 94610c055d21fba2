from collections.abc import Sequence
from functools import partial

import streamlit as st

from pages.course import menu
from pages.kit import frame, server
from pages.kit.text import listed, plain
from pages.study import (
    choices,
    comparison,
    detail,
    disputes,
    downloads,
    elsewhere,
    overview,
    reference,
    reference_panel,
    spreadsheets,
    way_in,
)
from pages.study.account import Account
from pages.study.analysis import Analysis
from pages.study.paragraph import Compared, Standard
from pages.study.reliability import Row
from pages.study.snippet import snippet
from pages.study.source import EXAMPLE, WAY, Source

menu.open_page("your_data", "How well do your raters agree?", WAY, EXAMPLE, *choices.IN_ADDRESS)


def comparisons(source: Source, analyses: Sequence[Analysis], opened: Analysis | None) -> None:
    frame.heading("Compare")
    if source.study.raters and (panel := detail.folded(source, "Raters against a reference")):
        with panel:
            reference_panel.show(source, analyses, opened)
    if panel := detail.folded(source, "Did agreement improve?"):
        with panel:
            comparison.show(source, analyses)


def take_away(source: Source, report: downloads.Report) -> None:
    rows, opened = report.rows, report.opened
    frame.heading(
        "Report it",
        "GRRAS, the guideline for reporting agreement studies, asks for these figures. Add who "
        "your raters and subjects were, how you chose them, and whether the raters worked "
        "independently.",
    )
    st.code(report.paragraph, None, wrap_lines=True)
    with st.expander("The references for this paragraph"):
        st.code("\n\n".join(report.references), None, wrap_lines=True)
    with st.container(horizontal=True):
        frame.download("Report to print", report.html, "agreement-report.html")
        if len(rows) > 1:
            frame.download(
                "Table as CSV", partial(spreadsheets.reliability, rows), "reliability.csv"
            )
            make = partial(disputes.spreadsheet, [row.analysis for row in rows])
            frame.download("All disputed subjects", make, "all-disputed-subjects.csv")
        if opened:
            label = "Results as CSV" if len(rows) == 1 else "The open variable as CSV"
            frame.download(
                label, partial(spreadsheets.one_variable, opened), "agreement-results.csv"
            )
    with st.expander("The same numbers in Python"):
        python_program(source, rows)
    if panel := detail.folded(source, "Check it in R or Python, without Kappa Lab"):
        with panel:
            elsewhere.show([row.analysis for row in rows])


def python_program(source: Source, rows: Sequence[Row]) -> None:
    """Ratings that were typed, pasted or given in a room are in no file of the visitor's."""
    (name, content), *_ = source.files.items()
    embedded = WAY.value in ("table", "class")
    if not embedded:
        st.caption(f"Run it beside your ratings, saved as {plain(listed(source.names))}.")
    if WAY.value == "paste":
        frame.download(f"Download {name}", lambda: content, name)
    keywords = source.draft.whole_plan.keywords
    st.code(snippet(rows, content if embedded else source.names, keywords), wrap_lines=True)


def results(source: Source) -> None:
    analyses = [choices.analysis_of(source, variable) for variable in source.study]
    frame.heading("The result" if len(analyses) == 1 else "The reliability table")
    if apart := choices.set_apart(source):
        st.caption(f"This leaves out {plain(listed(apart, 3))}, as you chose under “Compare”.")
    with st.container():  # one block, so that a download's button outlasts a change above it
        opened = analyses[0] if len(analyses) == 1 else overview.show(source, analyses)
        if opened:
            detail.show(source, opened)
        comparisons(source, analyses, opened)
        with server.working("Working out the comparisons.") as progress:
            standard, compared = None, None
            if names := choices.reference(source):
                scores = reference.scores(reference.covered(analyses, opened), names, progress)
                standard = Standard(scores, names)
            if latest := comparison.latest(source, analyses):
                compared = Compared(latest, latest.differences(progress))
    account = source.keep("account", apart, partial(Account.of, source, apart))
    rows = overview.finished(analyses)
    take_away(
        source, downloads.Report(listed(source.names), rows, account, opened, standard, compared)
    )


def page() -> None:
    source = way_in.show()
    choices.follow_address(source)
    if source:
        results(source)


frame.fragment(page)
