"""What lies behind one variable's coefficient: confusions, categories, raters and other choices."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

import kappa_core as kc
from pages import charts
from pages.charts import OTHER, Bar, piles
from pages.kit.text import counted, fixed, percent

from . import coefficients
from .analysis import Analysis, Figures, figures
from .exhibit import MOST_DRAWN, Exhibit, cross_table, estimate_and_interval, plotted

Maker = Callable[[Analysis], Exhibit]
MOST_NAMED = 5  # confusions
MOST_TABULATED, MOST_LEFT_OUT = 200, 12  # raters
TIMES = {1: "once", 2: "twice"}
ALTERNATIVES = "fleiss_kappa", "krippendorff_alpha", "gwet_ac", "brennan_prediger"


def confusions(analysis: Analysis) -> Exhibit:
    data, points = analysis.data, []
    pairs = np.triu(kc.pair_table(data), 1)
    if not pairs.any():
        return Exhibit("The raters never disagree.")
    one, other = (data.categories[at] for at in np.unravel_index(pairs.argmax(), pairs.shape))
    if isinstance(data, kc.Ratings):
        others = f"{data.raters[1]} says" if data.n_raters == 2 else "the others say"
        found = kc.confusions(data, MOST_NAMED)
        repeated = [confusion for confusion in found if confusion.n_subjects > 1]
        points = [
            f"{data.raters[rater]} says “{said}” where {others} “{others_said}”, "
            f"{TIMES.get(n, f'{n:,} times')}."
            for rater, said, others_said, n in repeated or found
        ]
    if np.count_nonzero(pairs) == 1:
        return Exhibit(f"Every disagreement is between “{one}” and “{other}”.", points=points)
    return Exhibit(
        f"The commonest mix-up is between “{one}” and “{other}”. It makes up "
        f"{percent(pairs.max() / pairs.sum())} of the disagreements between two ratings.",
        points=points,
    )


def category_use(analysis: Analysis) -> Exhibit:
    data = analysis.ratings
    use, names = kc.category_use(data), [str(category) for category in data.categories]
    # In subjects, so that a rater who saw only a few cannot stand out.
    departure = (abs(use.own - use.others) * use.n_subjects[:, None]).round(9)
    ranked = np.argsort(-departure.max(axis=1), kind="stable")
    shown = np.sort(ranked[:MOST_TABULATED])
    rows = [
        [
            data.raters[rater],
            f"{use.n_subjects[rater]:,}",
            *(f"{percent(a)} ({percent(b)})" for a, b in zip(use.own[rater], use.others[rater])),
        ]
        for rater in shown[use.n_subjects[shown] > 0]
    ]
    rater = ranked[0]
    category = np.flatnonzero(departure[rater] == departure.max())[-1]  # of two, “yes” comes last
    widest_gap = (
        f"The widest gap: {data.raters[rater]} says “{names[category]}” for "
        f"{percent(use.own[rater, category])} of subjects, and {_others(data, rater)} for "
        f"{percent(use.others[rater, category])}."
    )
    cut = f" These {len(shown)} raters differ most." if len(shown) < data.n_raters else ""
    return Exhibit(
        "The table shows how often each rater uses each category. In brackets is how often the "
        f"others use it on the same subjects.{cut}",
        table=pd.DataFrame(rows, columns=["Rater", "Subjects", *names]),
        points=[widest_gap, *_strict_and_lenient(data, use)] if departure.any() else [],
    )


def _strict_and_lenient(data: kc.Ratings, use: kc.CategoryUse) -> list[str]:
    if not data.scale.ordered or len(data.scale) < 3:
        return []
    steps = use.shift * use.n_subjects
    ends = {steps.argmin(): data.categories[0], steps.argmax(): data.categories[-1]}
    return [
        f"{data.raters[rater]} leans towards “{end}”: on average {fixed(abs(use.shift[rater]), 2)} "
        f"steps further than {_others(data, rater)}."
        for rater, end in ends.items()
        if abs(use.shift[rater]) >= 0.005
    ]


def _others(data: kc.Ratings, rater: int) -> str:
    return data.raters[1 - rater] if data.n_raters == 2 else "the others"


def table(analysis: Analysis) -> Exhibit:
    data = analysis.data
    if isinstance(data, kc.Ratings) and data.n_raters == 2:
        counts, titles = data.table(), ("First rater", "Second rater")
        text = (
            f"Subjects, by the rating of “{data.raters[0]}” (rows) and of “{data.raters[1]}” "
            "(columns)."
        )
    else:
        counts, titles = kc.pair_table(data), ("One rating", "Another rating")
        text = "Every two ratings of the same subject, counted once in each order."
    return cross_table(counts, data.categories, titles, text)


def categories(analysis: Analysis) -> Exhibit:
    data = analysis.data
    matched, kappas = analysis.part(by_category)
    rows = [
        (
            str(c),
            int(n),
            percent(matched[c]) if c in matched else "",
            fixed(kappas[c]) if c in kappas else "",
        )
        for c, n in zip(data.categories, data.margins.sum(axis=0))
    ]
    return Exhibit(
        "“Matched” is how often a second rater confirms a rating in this category. Its kappa is "
        "Fleiss's, for this category against all the others.",
        table=pd.DataFrame(rows, columns=["Category", "Ratings", "Matched", "Kappa"]),
    )


def by_category(analysis: Analysis) -> tuple[dict[kc.Label, float], dict[kc.Label, float]]:
    return kc.category_agreement(analysis.data), kc.category_kappas(analysis.data)


def pair_kappas(analysis: Analysis) -> np.ma.MaskedArray:
    return kc.pairwise_kappas(analysis.ratings, analysis.kappa_weights)


def pairs(analysis: Analysis) -> Exhibit:
    raters, kappas = analysis.ratings.raters, analysis.part(pair_kappas)
    if len(raters) > MOST_DRAWN:
        return _pair_spread(kappas)
    alt = "Cohen's kappa for each pair of raters."
    return Exhibit(
        f"Cohen's kappa ({analysis.kappa_weighting}) for each pair of raters, on the subjects that "
        "both rated. A gap means that it is undefined.",
        charts.heat_map(raters, raters, kappas, ("Rater", "Rater"), alt),
    )


def _pair_spread(kappas: np.ma.MaskedArray) -> Exhibit:
    values = kappas[np.triu_indices(len(kappas), 1)].compressed()
    if not len(values):
        return Exhibit("No pair of raters has a kappa: they share no subject, or never vary.")
    text = (
        f"Over {counted(len(values), 'pair')} of raters, kappa runs from {fixed(values.min(), 2)} "
        f"to {fixed(values.max(), 2)}. The median is {fixed(np.median(values), 2)}."
    )
    return Exhibit(text, piles.pair_kappas(values))


def without_each(analysis: Analysis) -> dict[int, float]:
    return kc.without_each_rater(analysis.ratings, analysis.coefficient, analysis.weights)


def left_out(analysis: Analysis) -> Exhibit:
    raters, found = analysis.ratings.raters, analysis.part(figures)
    without = analysis.part(without_each)
    highest = sorted(without, key=without.__getitem__, reverse=True)[:MOST_LEFT_OUT]
    bars = [Bar(found.estimate, f"{fixed(found.estimate)} with all raters")]
    bars += [Bar(without[i], f"{fixed(without[i])} without {raters[i]}", OTHER) for i in highest]
    alt = "The coefficient with each rater left out, highest first."
    cut = f" (the {MOST_LEFT_OUT} highest)" if len(without) > MOST_LEFT_OUT else ""
    return Exhibit(
        f"{found.name} with each rater left out in turn{cut}. A large rise marks a rater to talk "
        "to, not one to drop: they may be the one who is right.",
        charts.bar_chart(bars, alt),
    )


def alternatives(analysis: Analysis) -> list[Figures]:
    """Those of the other coefficients that these data and weights allow, a turn for each."""
    recommended = coefficients.id_of(kc.recommend(analysis.data).coefficient)
    found = []
    for coefficient in dict.fromkeys([recommended, *ALTERNATIVES]):
        if coefficient != analysis.method.coefficient:
            with suppress(kc.KappaError):
                found.append(analysis.part(_alternative, coefficient))
    return found


def _alternative(analysis: Analysis, coefficient: str) -> Figures:
    result = coefficients.function(coefficient)(analysis.data, analysis.kappa_weights)
    return Figures.of(result, analysis.method)


def other_coefficients(analysis: Analysis) -> Exhibit:
    main = analysis.part(figures)
    name = coefficients.TITLES[analysis.method.coefficient] if analysis.method.metric else main.name
    others, interval = alternatives(analysis), analysis.method.interval_title
    estimates = [plotted(name, main), *(plotted(f.name, f, OTHER) for f in others)]
    rows = [
        (name, *estimate_and_interval(main)),
        *((f.name, *estimate_and_interval(f)) for f in others),
    ]
    title, alt = f"Value, with its {interval}", "Your coefficient, above the others."
    return Exhibit(
        f"Report the top one. The others ({analysis.kappa_weighting}) differ in how they picture "
        "chance. Gwet's and Brennan–Prediger's also depend on the number of categories, here "
        f"{len(analysis.data.scale)}. Choose a coefficient by your design, never by its value.",
        charts.forest_plot(estimates, title, "Coefficient", alt),
        pd.DataFrame(rows, columns=["Coefficient", "Value", interval]),
    )


def possible(analysis: Analysis, makers: Sequence[Maker]) -> list[Exhibit]:
    return [found for found in map(analysis.attempt, makers) if isinstance(found, Exhibit)]


def topics(data: kc.Data) -> dict[str, list[Maker]]:
    """The exhibits that these data allow, under their headings."""
    raters = data.n_raters if isinstance(data, kc.Ratings) else 0
    found: dict[str, list[Maker]] = {
        "Why the raters disagree": [confusions, category_use] if raters else [confusions],
        "The table, and each category": [table, categories],
        "Pairs of raters, and each rater left out": [pairs, left_out] if raters > 2 else [],
        "Other coefficients": [other_coefficients],
    }
    return {heading: exhibits for heading, exhibits in found.items() if exhibits}
