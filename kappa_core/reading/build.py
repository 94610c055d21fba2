"""From a listing and a plan to each variable's ratings. Nothing is guessed here."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..errors import KappaError, quote
from ..ratings import Data, Ratings
from ..scale import MISSING, Scale
from . import limits
from .labels import Relabelling, coding_of, parts_of, respelt, split_uses
from .listing import Listing, TypedVariable
from .messages import Doubt, counted, listing
from .plan import Plan
from .study import MOST_NAMES, Note
from .table import combined

PRESENCE = Scale.declared(["no", "yes"])


class _CodedRatings(NamedTuple):
    subject: np.ndarray
    rater: np.ndarray
    category: np.ndarray
    scale: Scale


class Builder:
    def __init__(self, typed: Listing, plan: Plan) -> None:
        self.typed, self.plan = typed, plan
        self.missing: Counter[str] = Counter()
        self.merged: Counter[str] = Counter()
        self.n_repeated = self.n_cells = 0
        self.split: list[str] = []
        self.doubts: list[Doubt] = []

    def build(self) -> tuple[dict[str, Data], list[Note]]:
        typed = self.typed
        coded = dict(pair for name in wanted(typed, self.plan) for pair in self._coded(name))
        unknown = [
            x for x in self.plan.variables or [] if x not in coded and x not in typed.variables
        ]
        if unknown:
            known = [*coded, *(x for x in typed.variables if x not in coded)]
            raise KappaError(f"There is no variable {listing(unknown)}, only {listing(known)}.")
        limits.check_cells(typed.n_rows * len(coded))
        rated = np.zeros(typed.n_rows, bool)
        for one in coded.values():
            rated[one.subject] = True
        rated &= True if typed.frequencies is None else typed.frequencies > 0
        variables = {name: self._ratings(one, rated) for name, one in coded.items()}
        _check_overlap(variables)
        return {**variables}, [note for note in self._notes(~rated) if note.count]

    def _coded(self, variable: str) -> Iterator[tuple[str, _CodedRatings]]:
        entries, relabel = self.typed.variables[variable], Relabelling(self.plan, variable)
        uses, chosen = entries.uses, self.plan.variables
        if separator := self.plan.part("split", variable):
            parts = self._split(variable, entries, relabel, separator)
            yield from (x for x in parts if not chosen or {x[0], variable} & {*chosen})
            return
        coding = coding_of(uses, relabel, entries)
        for label, category in respelt(entries.labels, coding).items():
            self.merged[f"{label} → {category}"] += uses[label]
        yield variable, _CodedRatings(*self._given(entries, coding.positions, uses), coding.scale)

    def _split(
        self, variable: str, entries: TypedVariable, relabel: Relabelling, separator: str
    ) -> Iterator[tuple[str, _CodedRatings]]:
        """A yes/no variable for each label. A cell with no label at all is no rating."""
        uses = entries.uses
        part_uses = split_uses({x: n for x, n in uses.items() if relabel(x)}, separator)
        coding = coding_of(part_uses, relabel, entries)
        for label, category in respelt([*part_uses], coding).items():
            self.merged[f"{label} → {category}"] += part_uses[label]
        position = dict(zip(part_uses, coding.positions))
        holds = np.zeros((len(uses), len(coding.scale) + 1), np.int8)  # the last is for MISSING
        for i, cell in enumerate(uses):
            holds[i, [position[part] for part in parts_of(cell, separator) if relabel(cell)]] = 1
        sets, kind = np.unique(holds[:, :-1], axis=0, return_inverse=True)
        kinds = np.where(sets.max(axis=1)[kind], kind, MISSING)
        subject, rater, kind = self._given(entries, kinds, uses)
        self.n_cells += len(kind) * len(coding.scale)
        limits.check_limit(self.n_cells, limits.MAX_CELLS, "yes/no ratings once cells are split")
        for part, present in zip(coding.scale.categories, sets.T):
            self.split.append(str(part))
            name = f"{variable}: {part}" if len(self.typed.variables) > 1 else str(part)
            yield name, _CodedRatings(subject, rater, present[kind], PRESENCE)

    def _given(
        self, entries: TypedVariable, positions: np.ndarray, uses: dict[str, int]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The entries that are ratings, and one for each subject and rater."""
        self.missing.update({x: n for (x, n), at in zip(uses.items(), positions) if at == MISSING})
        subject, rater, category = entries.subject, entries.rater, positions[entries.label]
        if MISSING in positions:
            given = category != MISSING
            subject, rater, category = subject[given], rater[given], category[given]
        pair = subject.astype(np.int64) * len(self.typed.raters) + rater
        if np.diff(np.sort(pair, kind="stable")).all():
            return subject, rater, category
        again = pd.Index(pair).duplicated("last" if self.plan.repeats == "last" else "first")
        differing = again & ~pd.Index(combined(pair, category)).duplicated()
        if self.plan.repeats is None and differing.any() and not self.doubts:
            self.doubts.append(self._which_repeat(subject[differing], rater[differing]))
        self.n_repeated += int(again.sum())
        return subject[~again], rater[~again], category[~again]

    def _which_repeat(self, subject: np.ndarray, rater: np.ndarray) -> Doubt:
        plan, typed = self.plan, self.typed
        assert typed.subjects is not None
        answers = {f"Count the {x} rating": {"repeats": x} for x in ("first", "last")}
        if not (plan.subject and plan.rater):
            another = "rater" if plan.rater else "subject"
            answers[f"Count each row as another {another}"] = {"repeats": "all"}
        return Doubt(
            f"{quote(typed.raters[rater[0]])} rated {quote(typed.subjects[subject[0]])} more than "
            f"once, and differently ({counted(len(subject), 'such rating')} in all). Another "
            "column may be needed to name the subject or the variable.",
            answers,
        )

    def _ratings(self, coded: _CodedRatings, rated: np.ndarray) -> Ratings:
        typed = self.typed
        subject, rater, category, scale = coded
        if not rated.all():
            at = rated[subject]
            subject, rater, category = (np.cumsum(rated) - 1)[subject[at]], rater[at], category[at]
        active = np.bincount(rater, minlength=len(typed.raters)) > 0
        return Ratings.from_entries(
            subject,
            rater if active.all() else (np.cumsum(active) - 1)[rater],
            category,
            scale,
            [name for name, rates in zip(typed.raters, active) if rates],
            typed.subjects if typed.subjects is None or rated.all() else typed.subjects[rated],
            frequencies=None if typed.frequencies is None else typed.frequencies[rated],
        )

    def _notes(self, unrated: np.ndarray) -> Iterator[Note]:
        typed, n_missing = self.typed, self.missing.total()
        yield Note("missing", n_missing, tuple(self.missing))
        if typed.frequencies is not None:
            yield Note.of_unrated(int(typed.frequencies[unrated].sum()), [])
        elif typed.subjects is not None:
            names = typed.subjects[np.flatnonzero(unrated)[:MOST_NAMES]]
            yield Note.of_unrated(int(unrated.sum()), names)
        yield Note("repeated", self.n_repeated)
        yield Note("merged", self.merged.total(), tuple(self.merged))
        yield Note("split", len(self.split), tuple(dict.fromkeys(self.split)))


def wanted(typed: Listing, plan: Plan) -> list[str]:
    """The variables that the plan asks for, or that it splits into those."""
    chosen = [name for name in plan.variables or typed.variables if name in typed.variables]
    is_part = len(chosen) < len(plan.variables or [])
    return [
        *dict.fromkeys(chosen + [x for x in typed.variables if is_part and plan.part("split", x)])
    ]


def _check_overlap(variables: dict[str, Ratings]) -> None:
    raters = {rater for ratings in variables.values() for rater in ratings.raters}
    if len(raters) < 2:
        raise KappaError(
            "These are the ratings of one rater, and agreement needs two or more. Add the other "
            "raters' columns, rows or files."
        )
    if all(ratings.ratings_per_row.max(initial=0) < 2 for ratings in variables.values()):
        raise KappaError(
            "No subject was rated by two raters. Check that the subjects have the same names "
            "for all raters, and that the right column names them."
        )
