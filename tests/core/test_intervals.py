from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import kappa_core as kc
from kappa_core import bootstrap
from kappa_core.simulation.panel import Panel
from tests import published
from tests.core.designs import (
    Design,
    biased,
    both,
    contrary,
    guess,
    misleading_subjects,
    near,
    nearly_perfect,
    seldom_varies,
    thresholds,
)

frame = kc.Ratings.from_frame


def test_the_percentile_bootstrap_matches_scipy():
    first, second = published.COHEN.rows.repeat(published.COHEN.frequencies, axis=0).T

    def kappa(a, b, axis):
        chance = sum((a == c).mean(axis) * (b == c).mean(axis) for c in range(3))
        return ((a == b).mean(axis) - chance) / (1 - chance)

    theirs = stats.bootstrap((first, second), kappa, paired=True, method="percentile", rng=0)
    ours = kc.cohen_kappa(published.COHEN).confidence_interval(method="percentile")
    assert ours == pytest.approx(tuple(theirs.confidence_interval), abs=0.008)


@pytest.mark.parametrize(
    "cells", ["6 0 / 0 6", "9 1 / 0 0", "0 5 / 5 0", "6 1 / 0 5", "1000000000 0 / 0 1000000000"]
)
def test_the_default_interval_has_width_holds_the_estimate_and_stays_in_range(cells):
    result = kc.cohen_kappa(published.table(cells))
    low, high = result.confidence_interval()
    assert -1 <= low <= result.estimate <= high <= 1
    assert low < high


def test_grouping_many_subjects_keeps_the_bootstraps_interval(monkeypatch):
    result = kc.fleiss_kappa(Panel((30, 3, 2, 1, 1), 0.7, 8).sample(1500))
    grouped = result.confidence_interval(method="percentile")
    assert len(result.data.rows) > bootstrap.BOOTSTRAP_ROWS
    monkeypatch.setattr(bootstrap, "BOOTSTRAP_ROWS", 10_000)
    assert grouped == pytest.approx(
        result.confidence_interval(method="percentile"), abs=0.2 * result.standard_error
    )


@pytest.mark.parametrize(
    "design",
    [
        Design(both, 2, (1,) * 10, 2, 20, "quadratic", "gwet_ac"),
        Design(misleading_subjects, 3, (1,) * 10, 5, 12, "quadratic"),
        Design(thresholds, 2, (1,) * 10, 10, 12, None, "conger_kappa"),
        Design(nearly_perfect, 1, (2, 6, 14, 6, 2), 2, 30, "quadratic", "cohen_kappa"),
        Design(contrary, 0, (1, 1), 2, 50, None, "cohen_kappa"),
        Design(seldom_varies, 1, (1, 1, 1), 3, 20, None, "light_kappa"),
        Design(guess, 1, (9, 1), 2, 20, None, "cohen_kappa"),
        Design(near, 1, (1,) * 10, 10, 20, "quadratic", "conger_kappa"),
        Design(guess, 3, (1, 1, 1), 80, 12),
        Design(guess, 2, (1, 1, 1), 2, 20, singles=180),
        Design(guess, 2, (1, 1, 1), 2, 20, None, "gwet_ac", singles=600),
        Design(biased, 1, (16, 3, 1), 5, 20, "linear", "krippendorff_alpha", gaps=0.3),
    ],
    ids=str,
)
def test_the_default_interval_holds_the_truth_as_often_as_promised(design):
    assert design.coverage(200).percent >= (90 if design.n_subjects >= 20 else 85)


@pytest.mark.parametrize("paired", [True, False])
@pytest.mark.parametrize(("n_raters", "n_subjects"), [(2, 30), (20, 12)])
def test_the_interval_for_a_change_covers_it(paired, n_raters, n_subjects):
    before = Design(guess, 1, (3, 2, 1), n_raters, n_subjects)
    found = before.coverage_of_change(replace(before, grade=2), paired, 150)
    assert found.percent >= 90


def test_rounds_that_hardly_differ_do_not_get_a_falsely_narrow_interval():
    before = Design(guess, 0, (1, 1, 1), 2, 50)
    found = before.coverage_of_change(replace(before, grade=3, kept=0.95), True, 150)
    assert found.percent >= 92


def two_rounds(n=40, raters=4):
    """The same subjects, rated with more skill the second time."""
    random, design = np.random.default_rng(3), Design(guess, 1, (3, 2, 1), raters, n)
    subjects = design.draw_subjects(random)
    rounds = (replace(design, grade=grade).rate(subjects, random) for grade in (1, 2))
    return [pd.DataFrame(result.source.rows + 1.0) for result in rounds]


@pytest.mark.parametrize(
    "coefficient",
    [
        *kc.COEFFICIENTS.values(),
        partial(kc.krippendorff_alpha, level="ordinal"),
        partial(kc.gwise_kappa, g=2),
    ],
)
@pytest.mark.parametrize("n", [40, 600])
def test_paired_results_are_compared_on_the_subjects_that_both_used(coefficient, n):
    before, after = two_rounds(n, 2 if coefficient is kc.cohen_kappa else 3)
    before.iloc[0], after.iloc[1, 1:] = np.nan, np.nan
    found = kc.compare(*(coefficient(frame(f)) for f in (before, after)), paired=True)
    first, second = (coefficient(frame(f.to_numpy()[2:])).estimate for f in (before, after))
    assert (found.estimate, found.n_subjects) == (pytest.approx(second - first), n - 2)
    assert found.interval.low < found.estimate < found.interval.high


def paired_change(before, after):
    return kc.compare(kc.fleiss_kappa(before), kc.fleiss_kappa(after), paired=True)


def test_named_subjects_are_paired_by_name():
    before, after = (f.rename(index="case {}".format) for f in two_rounds())
    in_order = paired_change(frame(before[1:]), frame(after[1:]))
    mixed = paired_change(frame(before), frame(after[1:].sample(frac=1, random_state=0)))
    assert mixed.interval == pytest.approx(in_order.interval)


def test_pairing_narrows_the_interval_and_swapping_mirrors_it():
    first, second = (kc.fleiss_kappa(frame(f)) for f in two_rounds(raters=40))
    paired, separate = (kc.compare(first, second, paired=p).interval for p in (True, False))
    assert np.ptp(paired) < np.ptp(separate)
    assert kc.compare(second, first, paired=True).interval == pytest.approx(
        (-paired[1], -paired[0])
    )


def test_large_separate_studies_differ_by_the_usual_standard_error():
    first = kc.cohen_kappa(kc.Ratings.from_table(published.COHEN.table() * 1000))
    second = kc.cohen_kappa(published.table("90000 10000 / 20000 80000"))
    error = np.hypot(first.standard_error, second.standard_error)
    found = kc.compare(first, second, paired=False, level=0.9)
    assert found.interval == pytest.approx(kc.wald(found.estimate, error, 0.9), abs=2e-5)


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        (published.table("1 1 / 1 1"), published.table("1 1 / 1 1"), "cross-table"),
        (published.MANAGERS, published.KRIPPENDORFF, "same list"),
        (published.ratings("AA BB A. B."), published.ratings("A. B. AA BB"), "No subject"),
    ],
)
def test_what_cannot_be_paired_is_explained(first, second, reason):
    with pytest.raises(kc.KappaError, match=reason):
        paired_change(first, second)


@pytest.mark.parametrize(
    ("changes", "categories", "cells"),
    [
        ({"1": "3"}, (2, 3), [[4, 3], [2, 8]]),
        ({3: 2, 2: 1}, (1, 2), [[11, 2], [1, 3]]),
        ({2: None, 9: 1}, (1, 3), [[5, 0], [0, 3]]),
        ({1: "low", 2: "low"}, ("low", 3), [[11, 2], [1, 3]]),
    ],
)
def test_labels_change_all_at_once_in_ratings_and_counts_alike(changes, categories, cells):
    ratings = published.table("5 1 0 / 1 4 2 / 0 1 3")
    changed = kc.relabel(ratings, changes)
    assert (changed.categories, changed.table().tolist()) == (categories, cells)
    assert (kc.relabel(ratings.to_counts(), changes).rows == changed.to_counts().rows).all()
