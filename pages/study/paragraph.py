"""The paragraph for a methods section, with the statistical items that GRRAS asks for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from statistics import median
from typing import NamedTuple

import kappa_core as kc
from pages.kit.text import fixed, joined, percent, span

from . import account, changes, reference, remarks
from .account import MOST_LISTED, Account
from .analysis import SCORE, Analysis, Figures, Method, chance_test
from .memo import Refusal
from .reliability import Row

SOFTWARE = f"Kappa Lab (Version {kc.__version__}) [Computer software]."
# Each coefficient's source, and that of its weighted form. They are keys of the bibliography.
SOURCES = {
    "cohen_kappa": ("Cohen, 1960", "Cohen, 1968"),
    "conger_kappa": ("Conger, 1980", "Conger, 1980; Gwet, 2014"),
    "fleiss_kappa": ("Fleiss, 1971", "Fleiss, 1971; Gwet, 2014"),
    "light_kappa": ("Light, 1971", "Cohen, 1968; Light, 1971"),
    "mway_kappa": ("Mielke et al., 2009",) * 2,
    "krippendorff_alpha": ("Krippendorff, 2011",) * 2,
    "gwet_ac": ("Gwet, 2008", "Gwet, 2014"),
    "brennan_prediger": ("Brennan & Prediger, 1981", "Brennan & Prediger, 1981; Gwet, 2014"),
}
SCORE_SOURCES = "Wilson, 1927; Zou & Donner, 2004"


class Standard(NamedTuple):
    scores: Sequence[reference.Score]
    raters: reference.Reference


class Compared(NamedTuple):
    comparison: changes.Comparison
    differences: Sequence[kc.Difference | Refusal]


class Parts(NamedTuple):
    """In the order in which they are written. The lesson on reporting explains the first five."""

    design: Iterable[str]
    coefficient: Iterable[str]
    interval: Iterable[str]
    result: Iterable[str]
    test: Iterable[str]
    comparisons: Iterable[str]


def paragraph(
    rows: Sequence[Row],
    left_out: Account,
    standard: Standard | None = None,
    compared: Compared | None = None,
) -> str:
    return " ".join(chain(*parts(rows, left_out, standard, compared)))


def parts(
    rows: Sequence[Row],
    left_out: Account,
    standard: Standard | None = None,
    compared: Compared | None = None,
) -> Parts:
    scores = standard.scores if standard else ()
    found = [*(row.figures for row in rows), *(score.figures for score in scores)]
    with_interval = [f for f in found if isinstance(f, Figures) and f.interval]
    software = f"The analysis used Kappa Lab, version {kc.__version__}."
    return Parts(
        account.sentences(rows, left_out),
        _coefficients(rows),
        [*_intervals(rows[0].analysis.method, with_interval, bool(compared)), software],
        _one_result(rows[0]) if len(rows) == 1 else _many_results(rows),
        _test(rows[0]) if len(rows) == 1 else (),
        [
            *(_against_the_reference(*standard) if standard else ()),
            *(_differences(*compared) if compared else ()),
        ],
    )


def _coefficients(rows: Sequence[Row]) -> Iterator[str]:
    groups: dict[str, list[str]] = {}
    for row in rows:
        if row.figures:
            name = row.figures.name
            name = f"the {name} coefficient" if row.figures.id == "brennan_prediger" else name
            how = f"{name} ({_sources(row.analysis)}), {_weights(row.analysis)}"
            if len(rows) > 1:
                how += f", for the {row.analysis.level_of_measurement} ratings of"
            groups.setdefault(how, []).append(f"“{row.variable}”")
    methods = [f"{how} {joined(names)}" if len(rows) > 1 else how for how, names in groups.items()]
    if methods:
        yield f"Inter-rater reliability was estimated by {'; and by '.join(methods)}."


def _sources(analysis: Analysis) -> str:
    method, sizes = analysis.method, analysis.data.ratings_per_row
    coefficient = "krippendorff_alpha" if method.metric else method.coefficient
    sources = SOURCES[coefficient][method.weights != "none"].split("; ")
    if coefficient == "fleiss_kappa" and sizes[sizes > 0].min() < sizes.max():
        sources.insert(1, "Fleiss & Cuzick, 1979")
    return "; ".join(sources)


def _weights(analysis: Analysis) -> str:
    if isinstance(weights := analysis.weights, kc.Weights):
        costs = " / ".join(" ".join(f"{v:.4g}" for v in row) for row in weights.disagreement)
        return f"with custom disagreement weights (by row: {costs})"
    if analysis.method.metric:
        return f"with the {analysis.weighting}"
    return f"with {analysis.weighting}" if weights else "unweighted"


def _intervals(method: Method, found: Sequence[Figures], compared: bool) -> Iterator[str]:
    """A comparison rests on score intervals, whichever method is reported."""
    article = "The" if len(found) == 1 and not compared else "Each"
    opening = f"{article} {percent(method.level)} confidence interval (CI) was"
    scored = [figures for figures in found if figures.interval_method == SCORE]
    chosen = [figures for figures in found if figures.interval_method != SCORE]
    if chosen and method.interval == "wald":
        two = all(figures.id == "cohen_kappa" for figures in chosen)
        source = "Fleiss et al., 1969" if two else "by the delta method"
        yield f"{opening} a Wald interval, from the large-sample standard error ({source})."
    elif chosen:
        yield (
            f"{opening} a percentile bootstrap interval (Efron & Tibshirani, 1993), from "
            f"{kc.BOOTSTRAP_RESAMPLES:,} resamples of the subjects, less any in which the "
            "coefficient was undefined."
        )
        if not all(figures.as_published for figures in chosen):
            yield (
                "As a shortcut of Kappa Lab's own, subjects with nearly the same influence on the "
                "coefficient were resampled as a group."
            )
    if scored and method.interval == SCORE:
        yield f"{opening} a score interval ({SCORE_SOURCES})."
    elif scored:
        name = "Wald" if method.interval == "wald" else "percentile bootstrap"
        yield (
            f"Where the {name} {'CI' if chosen else 'confidence interval (CI)'} had no width, a "
            f"score interval ({SCORE_SOURCES}) is reported in its place."
        )
    elif compared:
        yield f"Differences rest on score intervals ({SCORE_SOURCES})."
    if compared or not all(figures.as_published for figures in scored):
        yield (
            "The score method is published for only one kind of kappa, with two raters and two "
            "categories. Its extension to these data is Kappa Lab's own, and is described in that "
            "software's documentation."
        )


def _with_interval(found: Figures, level: float) -> str:
    kind = f"{percent(level)}{' score' * bool(found.stand_in)} CI"
    interval = f"{kind} {span(*found.interval)}" if found.interval else "too few subjects for a CI"
    return f"{fixed(found.estimate)} ({interval}; N = {found.n_subjects:,})"


def _one_result(row: Row) -> Iterator[str]:
    analysis, found = row.analysis, row.figures
    if row.agreement is not None:
        yield f"The observed exact agreement between raters was {percent(row.agreement, 1)}."
    if not found:
        yield f"{row.coefficient} could not be computed."
        return
    name = "The weighted coefficient" if analysis.kappa_weights else "The coefficient"
    if found.id.endswith("_kappa"):
        name = "Weighted kappa" if analysis.weights else "Kappa"
    yield f"{name} was {_with_interval(found, analysis.method.level)}."


def _test(row: Row) -> Iterator[str]:
    if row.figures and not isinstance(row.analysis.attempt(chance_test), Refusal):
        yield remarks.against_chance(row.analysis)


def _many_results(rows: Sequence[Row]) -> Iterator[str]:
    known = [(row.figures, row) for row in rows if row.figures]
    if known:
        known.sort(key=lambda pair: pair[0].estimate)
        lowest, highest = (
            f"{_with_interval(found, row.analysis.method.level)} for “{row.variable}”"
            for found, row in (known[0], known[-1])
        )
        middle = fixed(median(found.estimate for found, _ in known))
        shares = [percent(x, 1) for x in sorted(row.agreement or 0 for _, row in known)]
        yield (
            f"The coefficients, which the table gives in full, ranged from {lowest} to {highest}, "
            f"with a median of {middle}. The observed exact agreement between raters ranged from "
            f"{shares[0]} to {shares[-1]}."
            if len(known) > 1
            else f"The coefficient was {lowest}, and the observed exact agreement {shares[0]}."
        )
    if lacking := [f"“{row.variable}”" for row in rows if not row.figures]:
        yield f"No coefficient could be computed for {joined(lacking)}."


def _against_the_reference(
    scores: Sequence[reference.Score], raters: reference.Reference
) -> Iterator[str]:
    if not (known := [(s.figures, s) for s in scores if isinstance(s.figures, Figures)]):
        return
    analyses = [score.analysis for _, score in known]
    sources = {SOURCES["cohen_kappa"][bool(analysis.kappa_weights)] for analysis in analyses}
    ties = " Subjects with no majority were left out of this." * (len(raters) > 1)
    yield (
        f"Each other rater was compared with a reference standard, {reference.described(raters)}, "
        f"by Cohen's kappa ({'; '.join(sorted(sources))}), {_weighted(analyses)}.{ties}"
    )
    results = {
        f"{_with_interval(found, score.analysis.method.level)} for {score.label}": found.estimate
        for found, score in known
    }
    yield f"Kappa against the reference {_each_or_range(results)}."


def _weighted(analyses: Sequence[Analysis]) -> str:
    if len({analysis.kappa_weighting for analysis in analyses}) > 1:
        return "with each variable's weights"
    return f"with {analyses[0].kappa_weighting}" if analyses[0].kappa_weights else "unweighted"


def _differences(
    comparison: changes.Comparison, differences: Sequence[kc.Difference | Refusal]
) -> Iterator[str]:
    pairs = zip(comparison.contrasts, differences)
    if not (known := [(c, found) for c, found in pairs if isinstance(found, kc.Difference)]):
        return
    what = "Agreement with the reference" if comparison.reference else "Agreement"
    subjects = (
        "the subjects that could be used in both" if comparison.paired else "independent samples"
    )
    yield (
        f"{what} was compared between “{comparison.first}” and “{comparison.second}”, on "
        f"{subjects}."
    )
    yield from filter(None, [comparison.about_the_other_set])
    yield from changes.on_both_sides(comparison)
    shrunk = " and slightly shrinks the correlation between the two estimates" * comparison.paired
    yield (
        "The CI for a difference combined two score intervals by the method of variance estimates "
        "recovery (MOVER; Zou & Donner, 2008). Kappa Lab adds to that method: it keeps the CI at "
        f"least as wide as the Wald interval{shrunk}."
    )
    results = {_difference(contrast, found): found.estimate for contrast, found in known}
    yield f"The second coefficient minus the first {_each_or_range(results)}."


def _difference(contrast: changes.Contrast, found: kc.Difference) -> str:
    variable = f" for “{contrast.label}”" if contrast.analysis.named else ""
    return (
        f"{fixed(found.estimate)} ({percent(contrast.analysis.method.level)} CI "
        f"{span(*found.interval)}; first {fixed(found.before)}, second {fixed(found.after)}; "
        f"N = {found.n_subjects:,}){variable}"
    )


def _each_or_range(results: dict[str, float]) -> str:
    if len(results) <= MOST_LISTED:
        return f"was {joined(results)}"
    ranked = sorted(results, key=results.__getitem__)
    return f"ranged from {ranked[0]} to {ranked[-1]}"
