"""Who said what: each rating with its subject and its rater."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from . import frames
from .counts import Counts
from .entries import Entries
from .errors import KappaError
from .scale import MISSING, Label, Scale
from .subjects import Subjects, read_only

MAX_RATERS = 5000


@dataclass(frozen=True, eq=False, kw_only=True)
class Ratings(Subjects):
    """Who said what, held as it came: as `entries`, in which gaps cost nothing, or as `rows`."""

    held: Entries | np.ndarray = field(repr=False)
    raters: tuple[str, ...]

    def __post_init__(self) -> None:
        if self.n_raters > MAX_RATERS:
            raise KappaError(
                f"There are {self.n_raters:,} raters, and the limit is {MAX_RATERS:,}. Check that "
                "the subjects have not been taken for raters."
            )

    @classmethod
    def from_entries(
        cls,
        subject: Any,
        rater: Any,
        category: Any,
        scale: Scale,
        raters: Sequence[str],
        subjects: Any = None,
        *,
        frequencies: Any = None,
    ) -> Self:
        """One entry for each rating, in any order: positions in `subjects`, `raters` and `scale`.

        >>> scale = Scale.declared(["no", "yes"])
        >>> Ratings.from_entries([1, 0, 0], [1, 0, 1], [0, 1, 1], scale, ["Ann", "Bo"]).rows
        array([[ 1,  1],
               [-1,  0]], dtype=int8)
        """
        listed = frequencies if subjects is None else subjects
        n_rows = int(np.max(subject, initial=-1)) + 1 if listed is None else len(listed)
        entries = Entries.checked(subject, rater, category, (n_rows, len(raters), len(scale)))
        return cls._of(entries, n_rows, scale, tuple(map(str, raters)), subjects, frequencies)

    @classmethod
    def from_codes(
        cls,
        rows: np.ndarray,
        scale: Scale,
        raters: Sequence[str],
        subjects: Any = None,
        *,
        frequencies: Any = None,
    ) -> Self:
        """A row per subject and a column per rater, holding positions on the scale or MISSING."""
        return cls._of(
            rows.astype(np.int8), len(rows), scale, tuple(map(str, raters)), subjects, frequencies
        )

    @classmethod
    def _of(
        cls,
        held: Entries | np.ndarray,
        n_rows: int,
        scale: Scale,
        raters: tuple[str, ...],
        subjects: Any,
        frequencies: Any,
    ) -> Self:
        return cls(
            held=held,
            frequencies=np.ones(n_rows, np.int64) if frequencies is None else np.array(frequencies),
            scale=scale,
            raters=raters,
            subjects=frames.names(subjects),
            tabulated=frequencies is not None,
        )

    @classmethod
    def from_table(cls, table: Any, categories: Iterable[Label] | None = None) -> Self:
        """Two raters' cross-table of counts. Rows are the first rater.

        A DataFrame with labels is matched by label, and may have totals.
        """
        rows, frequencies, scale = frames.cross_table(table, categories)
        return cls.from_codes(rows, scale, numbered_raters(2), frequencies=frequencies)

    @classmethod
    def from_frame(cls, frame: Any, categories: Iterable[Label] | None = None) -> Self:
        """A row per subject and a column per rater. NaN, None and "" are missing."""
        frame = pd.DataFrame(frame) if isinstance(frame, dict) else frame
        rows, scale = frames.rating_columns(frame, categories)
        named = frames.labelled(getattr(frame, "columns", None))
        raters = tuple(map(str, frame.columns)) if named else numbered_raters(rows.shape[1])
        return cls._of(rows, len(rows), scale, raters, frames.subject_names(frame), None)

    @property
    def n_raters(self) -> int:
        return len(self.raters)

    @cached_property
    def entries(self) -> Entries:
        return self.held if isinstance(self.held, Entries) else Entries.of_rows(self.held)

    @cached_property
    def rows(self) -> np.ndarray:
        """The table that `from_codes` takes. Its size is subjects times raters, gaps included."""
        if isinstance(self.held, np.ndarray):
            return read_only(self.held)
        rows = np.full((len(self.frequencies), self.n_raters), MISSING, np.int8)
        rows[self.entries.subject, self.entries.rater] = self.entries.category
        return read_only(rows)

    @cached_property
    def ratings_per_row(self) -> np.ndarray:
        if isinstance(self.held, np.ndarray):
            return np.einsum("ij->i", self.held != MISSING, dtype=np.intp)
        return np.bincount(self.entries.subject, minlength=len(self.frequencies))

    @cached_property
    def starts(self) -> np.ndarray:
        """Where each row's entries begin, and last where they all end."""
        return np.concatenate([[0], self.ratings_per_row.cumsum()])

    @cached_property
    def margins(self) -> np.ndarray:
        """How often each rater (row) used each category (column)."""
        (subject, rater, category), k = self.entries, len(self.scale)
        totals = np.bincount(rater * k + category, self.frequencies[subject], self.n_raters * k)
        return totals.reshape(self.n_raters, k).astype(self.frequencies.dtype)

    def table(self, first: int = 0, second: int = 1) -> np.ndarray:
        """The cross-table of two raters, over the subjects that both rated."""
        k = len(self.scale)
        a, b = self.column(first), self.column(second)
        both = (a != MISSING) & (b != MISSING)
        counts = np.bincount(a[both] * np.intp(k) + b[both], self.frequencies[both], k * k)
        return counts.reshape(k, k).astype(self.frequencies.dtype)

    def column(self, rater: int) -> np.ndarray:
        """One rater's category for each row, or MISSING."""
        theirs = self.entries.rater == range(self.n_raters)[rater]
        column = np.full(len(self.frequencies), MISSING, np.int8)
        column[self.entries.subject[theirs]] = self.entries.category[theirs]
        return column

    def entries_by_rater(self) -> list[np.ndarray]:
        """For each rater, the positions of their entries."""
        ends = np.bincount(self.entries.rater, minlength=self.n_raters).cumsum()
        return np.split(np.argsort(self.entries.rater, kind="stable"), ends[:-1])

    def with_rows(self, rows: np.ndarray, frequencies: np.ndarray) -> Self:
        return self.from_codes(rows, self.scale, self.raters, frequencies=frequencies)

    def take(self, chosen: np.ndarray) -> Self:
        if isinstance(self.held, np.ndarray):
            return self._of_rows(chosen, held=self.held[chosen])
        return self._of_rows(chosen, held=self.entries.take(chosen, self.starts))

    def complete(self) -> Self:
        """Only the subjects that every rater rated."""
        return self.where(self.ratings_per_row == self.n_raters)

    def of_raters(self, chosen: Sequence[int]) -> Self:
        """Only these raters' ratings. Every row stays."""
        if len(set(chosen)) < len(chosen):
            raise KappaError("Choose each rater once.")
        entries = self.entries.of_raters(chosen, self.n_raters)
        return replace(self, held=entries, raters=tuple(self.raters[i] for i in chosen))

    def active(self) -> Self:
        """Only the raters who rated something."""
        rated = np.flatnonzero(np.bincount(self.entries.rater))
        return self if len(rated) == self.n_raters else self.of_raters(rated.tolist())

    def compact(self) -> Self:
        """The same data with equal rows merged, where that is sure to shorten them a lot."""
        n, base = len(self.frequencies), len(self.scale) + 1
        if n < 500 or n < base ** min(self.n_raters, 64):
            return self
        shape = (base,) * self.n_raters
        keys = np.zeros(len(self.rows), dtype=np.int32)
        for column in self.rows.T:
            keys *= base
            keys += column + 1
        totals = np.bincount(keys, self.frequencies).astype(self.frequencies.dtype)
        seen = np.flatnonzero(totals)
        rows = np.array(np.unravel_index(seen, shape), dtype=np.int8).T - 1
        return self.with_rows(rows, totals[seen])

    def to_counts(self) -> Counts:
        """The same ratings with the raters forgotten."""
        small = np.min_scalar_type(self.n_raters)
        counts = np.zeros((len(self.frequencies), len(self.scale)), small)
        cells = self.entries.subject * np.intp(len(self.scale)) + self.entries.category
        np.add.at(counts.ravel(), cells, small.type(1))
        return Counts(
            rows=counts,
            frequencies=self.frequencies,
            scale=self.scale,
            subjects=self.subjects,
            tabulated=self.tabulated,
        )


Data = Ratings | Counts


def numbered_raters(count: int) -> tuple[str, ...]:
    return tuple(f"Rater {i + 1}" for i in range(count))
