"""The paragraph that Your data writes for two raters, explained part by part."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import streamlit as st

import kappa_core as kc
from kappa_core.simulation import sampling
from pages.charts import Figure, ranges, tables, tails
from pages.course import stage
from pages.course.example import BOYD
from pages.kit.text import plain
from pages.study import paragraph
from pages.study.account import Account
from pages.study.analysis import Analysis, Method
from pages.study.reliability import Row

GUESSING_STUDIES = 200
MIXED_IN = np.array([0.08, 0.22, 0.45])  # shares of guesses or of agreement, for the picture


class ReportPart(NamedTuple):
    name: str
    meaning: str
    prose: str
    picture: Callable[[], Figure]


@lru_cache(maxsize=1)
def written() -> list[str]:
    data = kc.Ratings.from_table(BOYD.table, BOYD.names)
    row = Row.of(Analysis(kc.Study.UNNAMED, data, Method("cohen_kappa", "linear"), data))
    return [" ".join(part) for part in paragraph.parts([row], Account())[: len(PARTS)]]


def _found() -> tuple[float, kc.Interval]:
    result = BOYD.kappa(weighted=True)
    return result.estimate, result.confidence_interval()


def _interval() -> Figure:
    candidates = sampling.score_candidates(kc.Cells(BOYD.counts, BOYD.v), MIXED_IN, 0.95)
    return ranges.tried(candidates, *_found())


def _test() -> Figure:
    cells = kc.Cells(BOYD.counts, BOYD.v)
    guessed = sampling.repeat_study(kc.Cells(cells.p_c, BOYD.v), BOYD.n, GUESSING_STUDIES).kappa
    return tails.against_guessers(guessed, float(cells.kappa), None)


PARTS = [
    ReportPart(
        "Who rated what",
        "This part says how large the study was, and whether a rare category holds kappa down.",
        "A **sample** is the subjects who were rated, out of all who could have been. "
        "The scale is [ordinal], since its grades are in order. Each category's number counts both "
        "raters' ratings, so it is the row's total plus the column's. A category that is seldom "
        "used has a low [prevalence], which can lower kappa.\n\nA subject with a missing rating "
        "would be left out, and the paragraph would say so. Add what no program can know: how you "
        "chose the subjects, and whether the raters worked alone.",
        lambda: tables.falling_dots(BOYD.picture(totals=True), BOYD.counts),
    ),
    ReportPart(
        "Which kappa",
        "There are several kappas, and weights change the result. So this part names both.",
        "[Inter-rater reliability] is how well the raters agree. [Linear weights] make a miss by "
        "two grades cost twice as much as a miss by one. If your categories have no order, the "
        "paragraph says “unweighted”. Cohen published plain kappa in 1960, and weighted kappa in "
        "1968.",
        lambda: tables.costly_dots(BOYD.picture(), BOYD.counts, BOYD.v),
    ),
    ReportPart(
        "Which interval",
        "This part says how the interval was worked out, so that an expert can check it.",
        "A **[score interval]** asks of each possible true kappa: could it have given our result? "
        "Here each dot is a kappa that is tried. Its line shows what studies would usually find "
        "then. If the line reaches our result, that kappa is kept. The shaded band holds all that "
        "are kept, and its ends are the **limits**.\n\n"
        "A line's length comes from a pretend copy of the table, in which a few subjects get "
        "guessed ratings, or matching ones. Your own data never change.\n\n"
        "The method was published for one kind of kappa and yes-or-no ratings. The paragraph "
        "tells reviewers that we adapted it.",
        _interval,
    ),
    ReportPart(
        "The result",
        "This part says how well the raters agree, and how far off that figure might be.",
        "The **exact agreement** is the [observed agreement]: the share of subjects who got "
        f"exactly the same grade. Here that is {BOYD.counts.trace()} of {BOYD.n}.\n\n"
        "Kappa says how much of the way from guessing to perfect agreement the raters came. The "
        "true kappa is likely to lie within the **CI**, or [confidence interval]. **N** is the "
        "number of subjects.",
        lambda: ranges.one_interval(*_found(), "Kappa, with its 95% interval"),
    ),
    ReportPart(
        "The test",
        "This part says only that the raters beat guessing. It does not say that they agree well.",
        "The [P value] is how often guessers would do at least this well. It is [one-sided], since "
        "only high kappas count.\n\n"
        "P can be found from z, but a **[permutation test]** is safer in a small study. It "
        "shuffles one rater's answers, and counts the shuffles that do as well as the real "
        "raters.\n\n"
        "The test is called **exact**, in another sense of that word, if it counts every possible "
        "shuffle. For a large table, the app tries only some, and the paragraph then gives the "
        "number of these **resamples**.",
        _test,
    ),
]
NAMES = {number: f"{number}. {part.name}" for number, part in enumerate(PARTS, start=1)}


def explain(number: int) -> str:
    part, (picture, words) = PARTS[number - 1], stage.columns(1, 1)
    stage.say(part.prose)
    stage.script().to_come = [f"**{p.name}.** {p.prose}" for p in PARTS if p is not part]
    with picture:
        part.picture().fill()
    marked = (
        f":blue-background[{plain(text)}]" if n == number else f":gray[{plain(text)}]"
        for n, text in zip(NAMES, written())
    )
    with words:
        st.container(key="paragraph").markdown(" ".join(marked))
    return part.meaning
