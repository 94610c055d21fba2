"""Scripts that hold their own data: the tables of the lessons."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

import kappa_core as kc

from . import calls, literals
from .script import GAP, Printed, Scripts, Statement, comment, if_used, write

UNSTEADY = "This z divides by so tiny a number that its digits may differ from those below."
R_ERRORS = (
    "se <- standard_error(counts, v, kappa)\nnull_se <- standard_error(counts, v, 0, null = TRUE)"
)
PYTHON_BY_HAND = """\
kappa = cohen(counts, v)
se = standard_error(counts, v, kappa)
null_se = standard_error(counts, v, 0, null=True)"""
BY_STATSMODELS = """\
result = cohens_kappa(counts, v / v.max())  # it wants costs from 0 to 1
kappa, se, null_se = result.kappa, result.std_kappa, result.std_kappa0"""


def for_table(counts: np.ndarray, v: np.ndarray) -> Scripts:
    """Cohen's kappa of a cross-table with disagreement weights v, its standard errors and z."""
    ratings, weights = kc.Ratings.from_table(counts), kc.Weights.from_disagreement(v)
    kappa, cells = kc.cohen_kappa(ratings, weights).estimate, kc.Cells.of(ratings, weights)
    se, null_se = (float(kc.fleiss_cohen_everitt(cells, null=null)) for null in (False, True))
    name = "Cohen's kappa" if literals.unweighted(v) else "Weighted kappa"
    z: Statement = comment("The null standard error is 0, so there is no z.")
    if null_se:
        z = Printed("z", _in_both("kappa / null_se"), kappa / null_se, 2)
    return write(
        [
            comment("The rows are the first rater, and the columns are the second."),
            literals.matrix("counts", counts),
            literals.costs(v, range(1, len(v) + 1)),
            GAP,
            _kappa_and_errors(cells, min(se, null_se)),
            Printed(name, _in_both("kappa"), kappa),
            Printed("Standard error", _in_both("se"), se, _digits(se)),
            Printed("Null standard error", _in_both("null_se"), null_se, _digits(null_se)),
            *[comment(UNSTEADY)] * (0 < null_se < 1e-11),
            z,
        ]
    )


def for_counts(counts: np.ndarray) -> Scripts:
    """Fleiss's kappa of [subject, category] counts."""
    rated = counts[counts.any(axis=1)]
    data, v = kc.Counts.from_rows(rated, _scale(counts.shape[1])), 1 - np.eye(counts.shape[1])
    kappa = kc.fleiss_kappa(data).estimate
    figure = Printed("Fleiss's kappa", calls.fleiss(data, v), kappa)
    return write(
        [
            comment("Each row is a subject that was rated, and each column is a category."),
            literals.matrix("counts", rated),
            *if_used(literals.costs(v), [figure.code]),
            GAP,
            figure,
        ]
    )


def for_judges(codes: np.ndarray, weights: str | None) -> Scripts:
    """The m-way kappa of [subject, judge] codes, and Light's, Conger's and Fleiss's.

    All four take the weights. Light's is left out where it alone is 0/0.
    """
    scale = _scale(max(int(codes.max()) + 1, 2))
    ratings = kc.Ratings.from_codes(codes, scale, [str(j) for j in range(codes.shape[1])])
    v = kc.weights_for(scale, weights).disagreement

    def figure(coefficient: kc.Coefficient, call: Callable[..., Scripts]) -> Printed:
        result = coefficient(ratings, weights)
        name = result.name + f", {weights} weights" * bool(weights)
        return Printed(name, call(ratings, v), result.estimate)

    mway = figure(kc.mway_kappa, partial(calls.mway, weighted=bool(weights)))
    try:
        light: Statement = figure(kc.light_kappa, calls.light)
    except kc.KappaError:
        light = comment("One pair's kappa is 0/0, so there is no Light's kappa.")
    conger, fleiss = figure(kc.conger_kappa, calls.conger), figure(kc.fleiss_kappa, calls.fleiss)
    steps = [mway, light, conger, fleiss]
    used = [step.code for step in steps if isinstance(step, Printed)]
    return write(
        [
            comment("Each row is a subject, and each column is a judge. Categories count from 1."),
            literals.matrix("ratings", codes + 1),
            Scripts(f"counts <- tally(ratings, {len(v)})", f"counts = tally(ratings, {len(v)})"),
            *if_used(literals.costs(v, scale.scores), used),
            GAP,
            *steps,
        ]
    )


def _kappa_and_errors(cells: kc.Cells, smaller_error: float) -> Scripts:
    """irr gives no standard error. statsmodels takes a variance as the difference of two sums,
    which loses its digits when it is near 0, and may then fall below 0.
    """
    weights = calls.irr_weights([cells.counts], cells.v)
    r = f'kappa2(from_table(counts), "{weights}")$value' if weights else "cohen(counts, v)"
    difference = cells.n * (smaller_error * cells.q_c / cells.v.max()) ** 2
    python = BY_STATSMODELS if difference > 1e-5 else PYTHON_BY_HAND
    return Scripts(f"kappa <- {r}\n{R_ERRORS}", python)


def _digits(standard_error: float) -> int:
    """Four decimals, or more where a huge table would make it look like 0."""
    return min(max(4, 1 - math.floor(math.log10(standard_error or 1))), 10)


def _scale(k: int) -> kc.Scale:
    return kc.Scale.declared(range(1, k + 1))


def _in_both(code: str) -> Scripts:
    return Scripts(code, code)
