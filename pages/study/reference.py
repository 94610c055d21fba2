"""Each rater against a standard: one column, or the majority of several raters."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pandas as pd

import kappa_core as kc
from pages import charts
from pages.kit.text import listed, percent

from .analysis import Analysis, Figures
from .exhibit import MOST_DRAWN, Exhibit, cross_table, estimate_and_interval, plotted
from .memo import Refusal

Reference = tuple[str, ...]


class Score(NamedTuple):
    """One rater on one variable."""

    analysis: Analysis
    rater: str
    pair: kc.Ratings  # the reference, then the rater
    figures: Figures | Refusal

    @property
    def label(self) -> str:
        return f"{self.rater}: {self.analysis.variable}" if self.analysis.named else self.rater


def pairs(
    analysis: Analysis, reference: Reference, only: tuple[str, ...] = ()
) -> dict[str, kc.Ratings]:
    """Empty for a variable that none of the reference rated, or nobody else."""
    ratings = analysis.everyone
    assert isinstance(ratings, kc.Ratings)
    if only:
        wanted = {*reference, *only}
        ratings = ratings.of_raters([i for i, name in enumerate(ratings.raters) if name in wanted])
    present = set(reference).intersection(ratings.raters)
    return (
        kc.against_reference(ratings, list(present)) if 0 < len(present) < ratings.n_raters else {}
    )


def covered(analyses: Sequence[Analysis], opened: Analysis | None) -> Sequence[Analysis]:
    """Every variable or, where a crowd would make that list too long, the one that is open."""
    rows = sum(a.everyone.n_raters for a in analyses if isinstance(a.everyone, kc.Ratings))
    return analyses if rows <= kc.MAX_RATERS else [opened or analyses[0]]


def _figures(analysis: Analysis, pair: kc.Ratings) -> Figures:
    return Figures.of(kc.cohen_kappa(pair, analysis.kappa_weights), analysis.method)


def scores(
    analyses: Sequence[Analysis], reference: Reference, progress: Callable[[int, int], None]
) -> list[Score]:
    wanted = [(a, *item) for a in analyses for item in a.part(pairs, reference).items()]
    found = []
    for done, (analysis, rater, pair) in enumerate(wanted):
        progress(done, len(wanted))
        found.append(Score(analysis, rater, pair, analysis.attempt(_figures, pair)))
    return found


def described(reference: Reference) -> str:
    if len(reference) == 1:
        return f"the ratings of {reference[0]}"
    return f"the majority of {listed(reference)}"


def summary(found: Sequence[Score], reference: Reference) -> Exhibit:
    text = f"The reference is {described(reference)}."
    if len(reference) > 1:
        text += (
            " That is the rating which they give more often than any other. A subject on which "
            "they tie has no reference, and is left out."
        )
    if not found:
        return Exhibit(f"{text} No other rater rated the same variables.")
    interval = found[0].analysis.method.interval_title
    rows = [
        (
            score.label,
            f"{score.pair.n_subjects:,}",
            percent(kc.percent_agreement(score.pair), 1) if score.pair.n_subjects else "",
            score.analysis.kappa_weighting,
            *(
                ("none", "")
                if isinstance(score.figures, Refusal)
                else estimate_and_interval(score.figures)
            ),
        )
        for score in found
    ]
    header = ["Rater", "Subjects", "Agreement", "Weights", "Cohen's kappa", interval]
    estimates = [plotted(s.label, s.figures) for s in found if isinstance(s.figures, Figures)]
    title = f"Kappa against the reference, with its {interval}"
    figure = (
        charts.forest_plot(estimates, title, "Rater", "The table's kappas and intervals.")
        if 1 < len(estimates) <= 2 * MOST_DRAWN
        else None
    )
    remarks = dict.fromkeys(filter(None, map(_remark, found)))
    return Exhibit(text, figure, pd.DataFrame(rows, columns=header), footnotes=[*remarks])


def confusion_table(score: Score, drawn: bool = True) -> Exhibit:
    of = f"“{score.analysis.variable}”: subjects" if score.analysis.named else "Subjects"
    text = f"{of}, by the reference (rows) and the rating of “{score.rater}” (columns)."
    if why := _remark(score):
        text = f"{why} {text}"
    return cross_table(
        score.pair.table(), score.pair.categories, ("Reference", "Rater"), text, drawn
    )


def _remark(score: Score) -> str:
    found = score.figures
    return found.reason if isinstance(found, Refusal) else found.remark
