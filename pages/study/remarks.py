"""Sentences about one variable's result, for the page and the report alike."""

import numpy as np

import kappa_core as kc
from pages.charts import ranges
from pages.course import bands
from pages.kit.text import counted, fixed, listed, p_value, percent, span

from . import coefficients
from .analysis import Analysis, chance_test, figures
from .exhibit import Exhibit
from .memo import Refusal


def meaning(analysis: Analysis) -> str:
    found, n = analysis.part(figures), analysis.data.n_subjects
    distance = (
        f"got {percent(found.estimate)} of the way from chance to perfect agreement"
        if found.estimate > 0
        else "agreed no more than chance alone would make them"
    )
    used = f"{n:,}" if found.n_subjects == n else f"{found.n_subjects:,} of your {n:,}"
    near_misses = " Near misses earn part of the credit." if analysis.kappa_weights else ""
    return f"On {used} subjects, the raters {distance}.{near_misses}"


def why_this_coefficient(analysis: Analysis) -> str:
    advice = kc.recommend(analysis.data)
    recommended = coefficients.id_of(advice.coefficient)
    if recommended == analysis.method.coefficient:
        return advice.reason
    return (
        f"It was chosen in place of {coefficients.TITLES[recommended]}, which we recommend for "
        f"this design. {advice.reason}"
    )


def against_chance(analysis: Analysis) -> str:
    test = analysis.attempt(chance_test)
    if isinstance(test, Refusal):
        return f"It was not tested against chance. {test.reason}"
    how = {
        "exact": "exact permutation test",
        "resampling": f"permutation test, {test.n_resamples:,} resamples",
        "normal": "large-sample z test",
        "bound": "an upper bound on the permutation test",
    }
    no_shuffle_did_as_well = test.n_resamples and test.pvalue * (test.n_resamples + 1) <= 1.5
    at_most = no_shuffle_did_as_well or (test.method == "bound" and test.pvalue >= 1e-4)
    p = (
        "≤ " + fixed(np.ceil(test.pvalue * 1e4 - 1e-9) / 1e4, 4)
        if at_most
        else p_value(test.pvalue)
    )
    return f"A test against chance agreement gave one-sided P {p} ({how[test.method]})."


def for_other_software(analysis: Analysis) -> str:
    found = analysis.part(figures)
    if not found.standard_error:
        return "Other software will print an SE of 0 for these data, which is false precision."
    low, high = kc.wald(found.estimate, found.standard_error, analysis.method.level)
    impossible = " It passes 1, which no kappa can." if high > 1.0005 else ""
    return (
        f"To compare with other software: SE {fixed(found.standard_error, 4)}, Wald interval "
        f"{span(low, high)}.{impossible} In small samples Wald intervals miss too often."
    )


def on_the_scales_of_words(analysis: Analysis) -> Exhibit:
    found = analysis.part(figures)
    if not found.interval:
        raise kc.KappaError(found.remark)
    words, reach = bands.in_words(found.estimate, found.interval)
    method = analysis.method._replace(interval=found.interval_method)
    title = f"{found.name}, with its {method.interval_title}"
    return Exhibit(
        f"{words} Your interval {reach}. {bands.CAUTION}",
        ranges.one_interval(found.estimate, found.interval, title, bands.SCALES),
    )


def _with_even_and_pooled_shares(analysis: Analysis) -> tuple[float, float]:
    data, weights = analysis.data, analysis.kappa_weights
    return kc.brennan_prediger(data, weights).estimate, kc.fleiss_kappa(data, weights).estimate


def prevalence_warning(analysis: Analysis) -> str | None:
    """Says so if most ratings fall in one category, and that costs a whole band of words."""
    totals, estimate = analysis.data.margins.sum(axis=0), analysis.part(figures).estimate
    if (share := totals.max() / totals.sum()) <= 0.5:
        return None
    if isinstance(found := analysis.attempt(_with_even_and_pooled_shares), Refusal):
        return None
    even, pooled = found
    if even - max(pooled, estimate) < bands.WIDTH:
        return None
    return (
        f"One category, “{analysis.data.categories[totals.argmax()]}”, holds {percent(share)} of "
        "the ratings. At that prevalence chance alone agrees often, and the few other cases decide "
        f"the result. If the categories were equally common, the same agreement would give "
        f"{fixed(even, 2)} and not {fixed(estimate, 2)}."
    )


def cautions(analysis: Analysis) -> list[str]:
    data, found, level = analysis.data, analysis.part(figures), analysis.method.level
    test, said = analysis.attempt(chance_test), []
    if found.remark:
        said.append(found.remark if found.interval else f"No interval is given. {found.remark}")
    if isinstance(data, kc.Ratings):
        never_varies = ((data.margins > 0).sum(axis=1) == 1) & (data.margins.sum(axis=1) > 1)
        if names := [f"“{data.raters[i]}”" for i in np.flatnonzero(never_varies)]:
            said.append(
                f"{listed(names, 3)} gave every subject the same rating, so cannot beat chance "
                "with anyone."
            )
    exact_p = not isinstance(test, Refusal) and test.method != "bound" and test.pvalue
    if found.interval and exact_p and (found.interval.low > 0) != (exact_p < (1 - level) / 2):
        said.append(
            f"A {percent(level)} interval above 0 usually goes with a one-sided P below "
            f"{(1 - level) / 2:.3g}. Here they disagree, so the evidence is thin. For “better "
            "than chance?”, go by P."
        )
    if found.n_subjects < 10:
        said.append(
            f"With only {counted(found.n_subjects, 'subject')}, any coefficient is a rough guide."
        )
    return said
