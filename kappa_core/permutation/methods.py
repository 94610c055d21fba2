"""The three tests of Mielke, Berry & Johnston: exact, resampling and normal."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pandas as pd

from ..errors import KappaError, NoPValue
from ..mway import mway_kappa
from ..randomness import Seed, check_resamples, generator
from ..ratings import Data
from ..result import Coefficient, Result, ZTest
from ..weights import WeightsLike
from .exact import TooSlow, exact_distribution
from .normal import cost_moments
from .null_model import NullModel
from .samplers import samplers_for

MAX_SUBJECTS = 10_000_000  # for resampling
SMALLEST_P = 1e-300  # never 0: the data themselves are one arrangement
TIE = 1e-11  # values of a coefficient that are closer differ only by rounding
NOTHING_TO_SHUFFLE = (
    "There is no P value, because shuffling each rater's ratings among their own subjects can "
    "never change the result. That happens when raters give all their subjects the same rating, "
    "so the data cannot tell real agreement from habit."
)


@dataclass(frozen=True, eq=False)
class PermutationResult:
    statistic: float
    pvalue: float  # one-sided: the share of shuffles with at least this much agreement
    method: str
    null_values: np.ndarray = field(repr=False)  # rising; for "normal", a grid under the curve
    null_probabilities: np.ndarray = field(repr=False)
    n_resamples: int = 0

    @property
    def monte_carlo_error(self) -> float:
        """The standard error of a resampled P; 0 for the other methods."""
        n = self.n_resamples
        return math.sqrt(self.pvalue * (1 - self.pvalue) / n) if n else 0.0


def permutation_test(
    ratings: Data,
    weights: WeightsLike = None,
    *,
    method: str = "auto",
    n_resamples: int = 9999,
    rng: Seed = None,
    coefficient: Coefficient = mway_kappa,
    progress: Callable[[int, int], object] | None = None,
    max_seconds: float = 120,
) -> PermutationResult:
    """Test a coefficient against shuffles of each rater's ratings, or of all ratings for Counts.

    "auto" is "exact" where that is quick, else "resampling", else "normal" where that is accurate,
    else a "bound". Resampling refuses a job that it expects to last over `max_seconds`, and calls
    `progress(done, total)` as it goes. Data that give no P raise `NoPValue`.
    """
    if method not in ("auto", "exact", "resampling", "normal"):
        raise KappaError('The method of a test is "auto", "exact", "resampling" or "normal".')
    check_resamples(n_resamples)
    result = coefficient(ratings, weights)
    null = NullModel.of(result)
    resampling = partial(_resampling, result, null, rng, progress, max_seconds)
    if method == "exact":
        return _exact(result, null)
    if method == "resampling":
        return resampling(n_resamples)
    if method == "normal":
        return _normal(result, *_mean_and_spread(result, null))
    with suppress(TooSlow):
        return _exact(result, null)
    with suppress(TooSlow):
        return resampling(n_resamples)
    return _for_large_data(result, null, resampling)


def _exact(result: Result, null: NullModel) -> PermutationResult:
    costs, chances = exact_distribution(null)
    values, chances, tail = _merged(1 - costs / null.cost_of_chance, chances, result.estimate)
    if np.count_nonzero(chances) == 1:
        _mean_and_spread(result, null)  # refuses if it is truly the only value
    p = min(max(tail, SMALLEST_P), 1)
    return PermutationResult(result.estimate, p, "exact", values, chances)


def _resampling(
    result: Result,
    null: NullModel,
    rng: Seed,
    progress: Callable[[int, int], object] | None,
    max_seconds: float,
    n_resamples: int,
) -> PermutationResult:
    if not (samplers := samplers_for(null)):
        raise TooSlow("With gaps, only symmetric weights can be resampled.", "Use cohen_kappa.")
    if null.data.n_subjects > MAX_SUBJECTS:
        raise TooSlow(f"Resampling takes at most {MAX_SUBJECTS:,} subjects.")
    sampler = min(samplers.values(), key=lambda sampler: sampler.seconds(n_resamples))
    if sampler.seconds(n_resamples) > max_seconds:
        raise TooSlow("That many resamples would take too long. Ask for fewer.")
    random, costs = generator(rng), np.empty(n_resamples)
    for start in range(0, n_resamples, sampler.batch):
        stop = min(start + sampler.batch, n_resamples)
        costs[start:stop] = sampler.draw(random, stop - start)
        if progress:
            progress(stop, n_resamples)
    seen = pd.Series(costs, copy=False).value_counts(sort=False)  # hashing beats sorting here
    drawn = 1 - seen.index.to_numpy() / null.cost_of_chance
    values, counts, tail = _merged(drawn, seen.to_numpy(), result.estimate)
    if len(values) == 1:
        _mean_and_spread(result, null)  # refuses if it is truly the only value
    p, shares = (tail + 1) / (n_resamples + 1), counts / n_resamples
    return PermutationResult(result.estimate, p, "resampling", values, shares, n_resamples)


def _merged(
    values: np.ndarray, amounts: np.ndarray, observed: float
) -> tuple[np.ndarray, np.ndarray, float]:
    """Sorted, with ties merged; and the amount at or above the observed value."""
    order = np.argsort(values, kind="stable")
    values, amounts = values[order], amounts[order]
    starts = np.flatnonzero(np.diff(values, prepend=-np.inf) > TIE)
    tail = float(amounts[values >= observed - TIE].sum())
    return values[starts], np.add.reduceat(amounts, starts), tail


def _mean_and_spread(result: Result, null: NullModel) -> tuple[float, float]:
    """Of the coefficient over all shuffles."""
    if null.v is None:
        mean, spread = 0.0, result.null_standard_error
    else:
        cost, variance = cost_moments(null, null.v)
        mean, spread = 1 - cost / null.cost_of_chance, math.sqrt(variance) / null.cost_of_chance
        spread *= spread > 1e-12  # smaller is rounding noise
    if not spread:
        raise NoPValue(NOTHING_TO_SHUFFLE)
    return mean, spread


def _normal(result: Result, mean: float, spread: float) -> PermutationResult:
    from scipy.special import ndtr

    edges = np.linspace(-6, 6, 242)
    values = mean + spread * (edges[1:] + edges[:-1]) / 2
    p = max(ZTest.of(result.estimate - mean, spread).pvalue, SMALLEST_P)
    return PermutationResult(result.estimate, p, "normal", values, np.diff(ndtr(edges)))


def _for_large_data(
    result: Result, null: NullModel, resampling: Callable[[int], PermutationResult]
) -> PermutationResult:
    """The normal P where it is accurate; else Cantelli's bound, or fewer resamples if they help."""
    mean, spread = _mean_and_spread(result, null)
    z = (result.estimate - mean) / spread
    # A tail's relative error is about skewness × z³/6, and past z = 37 P is at its floor anyway.
    skewness = null.largest_step / null.cost_of_chance / spread
    if skewness * min(max(z, 2), 37) ** 3 / 6 < 0.2:
        return _normal(result, mean, spread)
    bound = float(1 / (1 + max(z, 0) ** 2))
    for n_resamples in (999, 99):
        if bound > 1 / (n_resamples + 1):
            with suppress(TooSlow):
                return resampling(n_resamples)
    if bound > 0.05:
        raise NoPValue(
            "There is no P value: there are too many ratings to shuffle in the time allowed, and "
            "the normal approximation is not accurate for these data. Go by the interval.",
            "Or raise max_seconds.",
        )
    return PermutationResult(result.estimate, bound, "bound", np.empty(0), np.empty(0))
