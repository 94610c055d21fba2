"""The ratings as a tidy CSV, with scripts that give the page's figures in other software."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from pages import scripts
from pages.kit import frame, server
from pages.kit.text import listed, plain
from pages.scripts import from_file, tidy
from pages.scripts.script import Statement

from .analysis import Analysis
from .memo import Refusal


def show(analyses: Sequence[Analysis]) -> None:
    study = {analysis.variable: analysis.everyone for analysis in analyses}
    with frame.explained():
        tidy.check_size(study)
        st.caption("This file has a row for each rating, as the ratings were read.")
        frame.download("Tidy ratings as CSV", partial(tidy.spreadsheet, study), tidy.FILE_NAME)
        _scripts(analyses)


def _scripts(analyses: Sequence[Analysis]) -> None:
    several, written = len(analyses) > 1, []
    refused: dict[str, list[str]] = {}
    with server.working("Writing the scripts."):
        for number, analysis in enumerate(analyses, 1):
            if isinstance(found := analysis.attempt(_steps, number, several), Refusal):
                refused.setdefault(found.reason, []).append(analysis.variable)
            else:
                written.append(found)
    for reason, variables in refused.items():
        st.caption(f"**{plain(listed(variables))}:** " * several + plain(reason))
    if written:
        order = " The variables are numbered in the order of the reliability table." * several
        st.caption(f"Download the file, then run either script in the same folder.{order}")
        scripts.show(from_file.script(written))


def _steps(analysis: Analysis, number: int, several: bool) -> list[Statement]:
    result = analysis.coefficient(analysis.data, analysis.weights)
    return from_file.steps(number, analysis.everyone, result, analysis.weights is not None, several)
