"""The one reshape: from a table to a list of its ratings as they were typed.

`DataFrame.melt` would do, but at the limits it takes three to four times the memory.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from ..errors import KappaError, quote
from ..ratings import MAX_RATERS
from ..scale import check_category_count, identity, spelling
from . import limits
from .messages import listing
from .naming import Naming, file_role, row_namings, subject_index
from .plan import ROLES, Changes, Plan
from .sheets import EMPTY, first_of_each
from .study import Note, Study
from .table import Table, combined

MAX_SPELLINGS = 60_000  # in all variables: room for the combinations in cells with several labels


class SpssCodes(NamedTuple):
    """The number that SPSS keeps behind each label."""

    codes: dict[str, float]
    ordered: bool


NOT_CODED = SpssCodes({}, False)


@dataclass(frozen=True)
class TypedVariable:
    """One variable's cells that are not empty, in the order of the file."""

    subject: np.ndarray
    rater: np.ndarray
    label: np.ndarray
    labels: list[str]
    weights: np.ndarray | None = None  # how many ratings each stands for, unless that is one
    edges: Sequence[list[str]] = ()  # labels in an order of the file's own
    value_labels: SpssCodes = NOT_CODED

    @classmethod
    def of(
        cls, table: Table, subject: np.ndarray, rater: np.ndarray, cells: np.ndarray, most: int
    ) -> Self:
        label, codes = pd.factorize(cells, size_hint=1)
        if len(codes) > most:
            check_category_count(len(codes))
        respelt, labels = pd.factorize(np.array([*map(spelling, table.texts[codes])], object))
        return cls(subject, rater, respelt.astype(np.int32)[label], labels.tolist())

    @property
    def uses(self) -> dict[str, int]:
        """How many ratings have each label."""
        return dict(zip(self.labels, map(int, np.bincount(self.label, self.weights))))

    def numbers(self, labels: Iterable[str]) -> dict[str, float]:
        """The number that each of these labels spells or stands for, if any."""
        found = {label: self.value_labels.codes.get(label, identity(label)) for label in labels}
        return {label: number for label, number in found.items() if not isinstance(number, str)}

    def crosstab(self, rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
        """Counts of ratings, given each rating's row and column."""
        cells = np.ravel_multi_index((rows, columns), shape)
        return np.bincount(cells, self.weights, shape[0] * shape[1]).reshape(shape).astype(np.int64)


@dataclass
class Listing:
    """A study's ratings as they were typed."""

    variables: dict[str, TypedVariable]
    raters: list[str]
    subjects: pd.Index | None
    frequencies: np.ndarray | None = None  # how many subjects each stands for
    notes: list[Note] = field(default_factory=list)

    @property
    def n_rows(self) -> int:
        return sum(len(rows) for rows in (self.subjects, self.frequencies) if rows is not None)

    def recode(self, variable: str, rater: str, changes: Changes) -> None:
        if variable not in self.variables or rater not in self.raters:
            raise KappaError(f"{quote(rater)} has no ratings of {quote(variable)} to recode.")
        typed = self.variables[variable]
        new = {identity(old): spelling(label) for old, label in changes.items()}
        recoded = [new.get(identity(label), label) for label in typed.labels]
        changed = np.not_equal(recoded, typed.labels)[typed.label]
        changed &= typed.rater == self.raters.index(rater)
        both = np.array(typed.labels + recoded, object)
        label, labels = pd.factorize(both[typed.label + len(recoded) * changed])
        self.variables[variable] = replace(typed, label=label, labels=labels.tolist())
        count = int(np.sum(changed if typed.weights is None else typed.weights[changed]))
        names = tuple(f"{rater}: {old} → {label}" for old, label in changes.items())
        self.notes.append(Note("recoded", count, names))


def listing_of(table: Table, plan: Plan) -> Listing:
    if not plan.ratings:
        raise KappaError("Choose the columns that hold the ratings of two raters or more.")
    columns = table.find(plan.ratings)
    limits.check_limit(_n_ratings(table, columns), limits.MAX_RATINGS, "ratings")
    block = table.cells[:, columns]
    given = block != EMPTY
    heading = {
        x: Naming.of([str(roles.get(x, "")) for roles in plan.ratings.values()]) for x in ROLES
    }
    _check_roles(plan, given, combined(*(naming.codes for naming in heading.values())))
    _check_side_by_side(table, plan, columns)
    rows, renamed = row_namings(table, plan), plan.rename or {}
    subject, rater, variable = (
        rows[role].across(heading[role], given).renamed(renamed.get(role)) for role in ROLES
    )
    advice = "Check that raters and subjects are not swapped."
    limits.check_limit(
        int(np.count_nonzero(np.bincount(rater.codes))), MAX_RATERS, "raters", advice
    )
    limits.check_limit(len(variable.names), limits.MAX_VARIABLES, "variables")
    limits.check_cells(len(variable.names) * len(subject.names))
    if file_role(table, plan) == "rater":
        _check_joined(table, subject.codes, np.repeat(table.origin, given.sum(axis=1)))

    unnamed = table.names[columns[0]] if len(columns) == 1 and table.header else Study.UNNAMED
    cells, found = block[given], {}
    places = (
        pd.Series(cells).groupby(variable.codes).indices
        if len(variable.names) > 1
        else {0: slice(None)}
    )
    for code, at in places.items():
        if len(cells[at]):
            most = MAX_SPELLINGS // len(places)
            typed = TypedVariable.of(table, subject.codes[at], rater.codes[at], cells[at], most)
            labels = _value_labels(table, columns, given, at)
            found[variable.names[code].as_py() or unnamed] = replace(typed, value_labels=labels)
    if not found:
        raise KappaError("The chosen columns hold no ratings. Check which columns are used.")
    return Listing(found, rater.names.to_pylist(), subject_index(table, plan, subject.names))


def _n_ratings(table: Table, columns: list[int]) -> int:
    """Enough of the cells that are neither empty nor NA to know if they pass the limit."""
    if len(table.cells) * len(columns) <= limits.MAX_RATINGS:
        return 0
    is_rating = (table.texts.same != EMPTY) & ~table.texts.marker
    return int(np.count_nonzero(is_rating[table.cells][:, columns]))


def _value_labels(
    table: Table, columns: list[int], given: np.ndarray, at: np.ndarray | slice
) -> SpssCodes:
    """Those of the columns that a variable's ratings come from, unless they contradict another."""
    labelled = [item for part in table.parts for item in part.sheet.value_labels.items()]
    if not labelled:
        return NOT_CODED
    own = set(np.unique(np.broadcast_to(columns, given.shape)[given][at]).tolist())
    names = {name.casefold() for name in table.names_of(own)}
    found = [SpssCodes(*labels) for name, labels in labelled if name.casefold() in names]
    pairs = {(spelling(label), code) for x in found for label, code in x.codes.items()}
    if len(codes := dict(pairs)) == len(pairs) == len(set(codes.values())):
        return SpssCodes(codes, any(x.ordered for x in found))
    return NOT_CODED


def _check_roles(plan: Plan, given: np.ndarray, roles: np.ndarray) -> None:
    for shared in np.flatnonzero(np.bincount(roles) > 1):
        if (given[:, roles == shared].sum(axis=1) > 1).any():
            names = [name for name, role in zip(plan.ratings or {}, roles) if role == shared]
            raise KappaError(
                f"The columns {listing(names)} stand for the same ratings. Give each its own "
                "rater, variable or subject."
            )


def _check_side_by_side(table: Table, plan: Plan, columns: list[int]) -> None:
    """Between two raters' columns, the subjects' names again, but in another order."""
    same = table.texts.same
    leading = table.find(plan.subject)[0] if plan.subject else 0
    between = sorted({*range(min(columns), max(columns))} - {*columns, leading})
    names = pd.Series(same[table.cells[:, leading]]) if between and leading not in columns else None
    for j in between[: limits.MAX_VARIABLES] if names is not None else ():
        others = pd.Series(same[table.cells[:, j]])
        both = (names != EMPTY) & (others != EMPTY)
        if (
            (names != others)[both].any()
            and others[others != EMPTY].is_unique
            and others[both].isin(names).mean() > 0.5
            and table.has([leading, j]).all()
        ):
            raise KappaError(
                f"{listing(table.names_of([leading, j]))} list the subjects in different orders, "
                "so these are two lists side by side. Sort both in the same way, or put each "
                "rater's list in a file or sheet of its own."
            )


def _check_joined(table: Table, subject: np.ndarray, origin: np.ndarray) -> None:
    """A rater's file that meets no other would count for nothing, and nobody would know."""
    once = first_of_each(combined(subject, origin))
    met = np.bincount(subject[once], minlength=1)[subject] > 1
    if apart := sorted({*range(len(table.parts))} - {*np.unique(origin[met])}):
        raise KappaError(
            f"{quote(table.sheets[apart[0]])} has no rating of a subject that another file has "
            "too. Check its headings, and its subjects' names."
        )
