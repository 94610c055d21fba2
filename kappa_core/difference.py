"""Did agreement change? The difference between two coefficients, with its interval."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from .errors import KappaError
from .intervals import Interval, critical_z
from .ratings import Data
from .result import Result


class Difference(NamedTuple):
    before: float
    after: float
    interval: Interval  # for after − before
    n_subjects: int  # those shared, or those of both studies together

    @property
    def estimate(self) -> float:
        return self.after - self.before


def compare(first: Result, second: Result, *, paired: bool, level: float = 0.95) -> Difference:
    """The second coefficient less the first.

    Paired results come from one list of subjects, and are compared on those that both used.
    The interval squares and adds the margins of the two score intervals (the MOVER method).
    """
    if paired:
        first, second = _on_shared_subjects(first, second)
    a, b = first.confidence_interval(level), second.confidence_interval(level)
    r = _correlation(first, second) if paired else 0

    def margin(x: float, y: float) -> float:
        return math.sqrt(x * x + y * y - 2 * r * x * y)

    # Lopsided margins can cancel where the results are closely correlated, so Wald's is the least.
    least = critical_z(level) * margin(first.standard_error, second.standard_error)
    change = second.estimate - first.estimate
    low = change - max(least, margin(second.estimate - b.low, a.high - first.estimate))
    high = change + max(least, margin(b.high - second.estimate, first.estimate - a.low))
    n_subjects = first.n_subjects + (0 if paired else second.n_subjects)
    return Difference(first.estimate, second.estimate, Interval(low, high), n_subjects)


def _on_shared_subjects(first: Result, second: Result) -> tuple[Result, Result]:
    a, b = _in_one_order(first.source, second.source)
    both = (a.ratings_per_row >= _ratings_needed(first)) & (
        b.ratings_per_row >= _ratings_needed(second)
    )
    if not both.any():
        raise KappaError("No subject was rated twice or more in both, so they cannot be paired.")
    return first.recipe(a.where(both)), second.recipe(b.where(both))


def _ratings_needed(result: Result) -> int:
    """Two, or all for a coefficient that uses only complete subjects."""
    complete_only = result.id in ("mway_kappa", "gwise_kappa")
    return int(result.data.ratings_per_row.max()) if complete_only else 2


def _in_one_order(a: Data, b: Data) -> tuple[Data, Data]:
    """Row beside row: by the subjects' names where both have them, and else as they stand."""
    if a.tabulated or b.tabulated:
        raise KappaError(
            "A cross-table does not say which subject is which, so it cannot be paired. Give each "
            "subject a row, or compare the two as separate studies."
        )
    if a.subjects is None or b.subjects is None or np.array_equal(a.subjects, b.subjects):
        if len(a.frequencies) != len(b.frequencies):
            raise KappaError(
                f"One list has {a.n_subjects:,} subjects and the other {b.n_subjects:,}. Paired "
                "results must come from the same list, or name their subjects."
            )
        return a, b
    names, others = pd.Index(a.subjects), pd.Index(b.subjects)
    if not (names.is_unique and others.is_unique):
        raise KappaError("Two subjects have the same name, so the lists cannot be paired.")
    match = others.get_indexer(names)
    return a.where(match >= 0), b.take(match[match >= 0])


def _correlation(first: Result, second: Result) -> float:
    """Of the two estimates, from how each subject pulls on each.

    Rounds that differ in few ratings would seem all but identical, so it is shrunk as if four
    more ratings were unrelated between the rounds.
    """
    x, y = first.influence(first.source), second.influence(second.source)
    n_ratings = first.source.ratings_per_row.sum()
    spread = math.sqrt((x @ x) * (y @ y))
    return x @ y / spread * n_ratings / (n_ratings + 4) if spread else 0.0
