"""How many said what: ratings whose raters are unknown."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from . import frames
from .scale import Label, Scale
from .subjects import Subjects, read_only


@dataclass(frozen=True, eq=False, kw_only=True)
class Counts(Subjects):
    """How many said what: a column per category. The raters are unknown."""

    rows: np.ndarray = field(repr=False)

    def __post_init__(self) -> None:
        read_only(self.rows)

    @classmethod
    def from_rows(cls, rows: np.ndarray, scale: Scale, subjects: Any = None) -> Self:
        """Counts whose columns are already those of the scale."""
        ones = np.ones(len(rows), dtype=np.int64)
        return cls(rows=rows, frequencies=ones, scale=scale, subjects=frames.names(subjects))

    @classmethod
    def from_frame(cls, frame: Any, categories: Iterable[Label] | None = None) -> Self:
        """A row per subject and a column per category, holding numbers of ratings."""
        declared = None if categories is None else Scale.declared(categories)
        frame = frames.without_totals(frame, declared, cross_table=False)
        rows, scale = frames.count_columns(frame, declared)
        return cls.from_rows(rows, scale, frames.subject_names(frame))

    @cached_property
    def ratings_per_row(self) -> np.ndarray:
        return self.rows.sum(axis=1, dtype=np.int64)

    @property
    def margins(self) -> np.ndarray:
        """How often each category was used, as a single row."""
        return (self.frequencies @ self.rows)[None]

    def with_rows(self, rows: np.ndarray, frequencies: np.ndarray) -> Self:
        return replace(self, rows=rows, frequencies=frequencies, subjects=None, tabulated=True)

    def take(self, chosen: np.ndarray) -> Self:
        return self._of_rows(chosen, rows=self.rows[chosen])

    def compact(self) -> Self:
        return self

    def to_counts(self) -> Self:
        return self
