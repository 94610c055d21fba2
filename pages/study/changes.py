"""The difference between two sets of ratings, variable by variable."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import pandas as pd

import kappa_core as kc
from kappa_core.reading import are_row_numbers
from pages import charts
from pages.kit.text import counted, fixed, joined, listed, percent, span

from . import reference
from .analysis import Analysis
from .exhibit import Exhibit
from .memo import Memo, Refusal


class Contrast(NamedTuple):
    """Both sides take the coefficient and the weights of the analysis."""

    label: str
    analysis: Analysis
    first: kc.Data
    second: kc.Data
    relabelled: tuple[tuple[kc.Label, kc.Label | None], ...] = ()  # in one side's plan, so in both


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    contrasts: tuple[Contrast, ...]
    paired: bool
    reference: tuple[str, ...] = ()  # if the sides are two raters, each with Cohen's kappa to it
    about_the_other_set: str = ""
    _memo: Memo = field(default_factory=Memo, compare=False)  # which goes with the other file

    def differences(self, progress: Callable[[int, int], None]) -> list[kc.Difference | Refusal]:
        found = []
        for done, contrast in enumerate(self.contrasts):
            if contrast not in self._memo:
                progress(done, len(self.contrasts))
            make = partial(self._difference, contrast)
            found.append(self._memo.attempt(contrast, make, contrast.analysis.turn))
        return found

    def _difference(self, contrast: Contrast) -> kc.Difference:
        analysis = contrast.analysis
        coefficient = kc.COEFFICIENTS["cohen_kappa"] if self.reference else analysis.coefficient
        weights = analysis.kappa_weights if self.reference else analysis.weights
        sides = contrast.first, contrast.second
        first, second = kc.on_one_scale(*(kc.relabel(x, dict(contrast.relabelled)) for x in sides))
        results = coefficient(first, weights), coefficient(second, weights)
        return kc.compare(*results, paired=self.paired, level=analysis.method.level)

    def measure(self, analysis: Analysis) -> str:
        if self.reference:
            return f"Cohen's kappa, {analysis.kappa_weighting}"
        return f"{analysis.method.title}, {analysis.weighting}"


def names_its_subjects(data: kc.Data) -> bool:
    return data.subjects is not None and not are_row_numbers(data.subjects)


def share_subjects(first: kc.Data, second: kc.Data) -> bool:
    named = names_its_subjects(first) and names_its_subjects(second)
    return named and bool(first.subjects.isin(second.subjects).any())


def exhibit(comparison: Comparison, found: Sequence[kc.Difference | Refusal]) -> Exhibit:
    interval = f"{percent(comparison.contrasts[0].analysis.method.level)} interval (MOVER)"
    rows, estimates, refused = [], [], []
    for contrast, change in zip(comparison.contrasts, found):
        if isinstance(change, Refusal):
            refused.append(f"{contrast.label}: {change.reason}")
            continue
        values = map(fixed, (change.before, change.after, change.estimate))
        measure, n = comparison.measure(contrast.analysis), f"{change.n_subjects:,}"
        rows.append((contrast.label, *values, span(*change.interval), n, measure))
        estimates.append(
            charts.Estimate(contrast.label, change.estimate, *change.interval, charts.OBSERVED)
        )
    if not rows:
        return Exhibit("No difference can be given.", points=refused)
    header = ["Variable", comparison.first, comparison.second, "Difference", interval]
    title, alt = f"Difference, with its {interval}", "The table's differences and intervals."
    return Exhibit(
        _verdict(comparison, estimates),
        charts.forest_plot(estimates, title, "Variable", alt, marks=[0.0]),
        pd.DataFrame(rows, columns=[*header, "Subjects", "Coefficient"]),
        footnotes=[_method(comparison), *refused],
    )


def _method(comparison: Comparison) -> str:
    subjects = "the subjects that both used" if comparison.paired else "two separate samples"
    said = (
        f"The difference is “{comparison.second}” minus “{comparison.first}”, on {subjects}. Its "
        "interval joins the two score intervals, by the MOVER method."
    )
    if comparison.reference:
        said += f" The reference is {reference.described(comparison.reference)}."
    return " ".join([said, *on_both_sides(comparison)])


def on_both_sides(comparison: Comparison) -> list[str]:
    changes = dict.fromkeys(change for c in comparison.contrasts for change in c.relabelled)
    told = (f"“{old}” as {'no rating' if new is None else f'“{new}”'}" for old, new in changes)
    return [f"Both sets of ratings count {joined(told)}."] if changes else []


def _verdict(comparison: Comparison, estimates: Sequence[charts.Estimate]) -> str:
    what, up, down = "Agreement", "rose", "fell"
    if comparison.reference:
        what = f"{comparison.second} agrees with the reference"
        up, down = (f"{way} than {comparison.first} does" for way in ("more", "less"))
    moved = {
        up: [e.label for e in estimates if e.low > 0],
        down: [e.label for e in estimates if e.high < 0],
    }
    rest = len(estimates) - sum(map(len, moved.values()))
    if len(comparison.contrasts) == 1:
        luck = "The interval includes 0, so the difference could be luck."
        return next((f"{what} {way}." for way, labels in moved.items() if labels), luck)
    said = [f"{what} {way} on {listed(labels)}." for way, labels in moved.items() if labels]
    if rest:
        said.append(
            f"For {counted(rest, 'other variable' if said else 'variable')} the interval includes "
            "0, so the difference could be luck."
        )
    return " ".join([*said, "Among many variables, one may also move by luck alone."])
