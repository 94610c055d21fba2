"""Whose rating a cell holds, of which subject and variable: from a column, a heading or a file."""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import KappaError, quote
from . import limits
from .plan import Plan
from .sheets import EMPTY, first_of_each
from .table import Table, combined, filled_down


class Naming(NamedTuple):
    """A code for each row, column or cell, and each code's name."""

    codes: np.ndarray
    names: pa.Array

    @classmethod
    def of(cls, names: list[str] | pa.Array) -> Self:
        encoded = pa.array(names, pa.string()).dictionary_encode()
        return cls(encoded.indices.to_numpy(), encoded.dictionary)

    @classmethod
    def of_cells(cls, table: Table, cells: np.ndarray) -> Self:
        codes = pd.factorize(table.texts.same[cells], size_hint=1)[0].astype(np.int32)
        return cls(codes, table.texts.typed.take(cells[first_of_each(codes)]))

    @property
    def is_blank(self) -> bool:
        return len(self.names) == 1 and not self.names[0].as_py()

    def beside(self, other: "Naming") -> "Naming":
        """Two names for each row as one: `Pond 1 / Feature 2`."""
        if self.is_blank or other.is_blank:
            return other if self.is_blank else self
        codes = combined(self.codes, other.codes)
        firsts = first_of_each(codes)
        return Naming(codes, _joined(*(x.names.take(x.codes[firsts]) for x in (self, other))))

    def across(self, columns: "Naming", given: np.ndarray) -> "Naming":
        """For each given cell, its row's name beside its column's."""
        n, m = len(self.names), len(columns.names)
        if columns.is_blank or self.is_blank:
            codes, names = self if columns.is_blank else columns
            codes = codes[:, None] if columns.is_blank else codes
        else:
            limits.check_limit(n * m, limits.MAX_RATINGS, "subjects, raters or variables")
            codes, every = self.codes[:, None] * m + columns.codes, np.arange(n * m)
            names = _joined(self.names.take(every // m), columns.names.take(every % m))
        return Naming(np.broadcast_to(codes.astype(np.int32), given.shape)[given], names)

    def renamed(self, changes: Mapping[str, str] | None) -> "Naming":
        if not changes:
            return self
        old, new = (pa.array(map(str, x), pa.string()) for x in (changes, changes.values()))
        merged = Naming.of(pc.coalesce(new.take(pc.index_in(self.names, old)), self.names))
        return Naming(merged.codes[self.codes], merged.names)


def file_role(table: Table, plan: Plan) -> str:
    return plan.file_role if len(table.parts) > 1 else "part"


def name_cells(table: Table, plan: Plan, role: str) -> np.ndarray:
    """The cells that name each row's subject, rater or variable. There may be no such column."""
    names = plan.subject if role == "subject" else filter(None, [getattr(plan, role)])
    columns = table.find(names or [])
    cells = table.cells[:, columns]
    if plan.fill_down and columns:
        cells = np.column_stack([filled_down(column) for column in cells.T])
    if not (has := table.has(columns)).all():  # a file uses those of the columns that it has
        order = np.argsort(~has, axis=1, kind="stable")
        cells = np.take_along_axis(cells, order[table.origin], axis=1)
    return cells


def row_namings(table: Table, plan: Plan) -> dict[str, Naming]:
    """What each row says about its ratings' subject, rater and variable."""
    by_file, blank = (
        file_role(table, plan),
        Naming(np.zeros(len(table.frame), np.int32), pa.array([""])),
    )

    def named(role: str) -> Naming:
        parts = [Naming.of_cells(table, cells) for cells in name_cells(table, plan, role).T]
        if role == "variable" and parts:  # `round 1` says more than `1`
            codes, names = parts[0]
            longer = _numbered(f"{plan.variable} ", names)
            parts = [Naming(codes, pc.if_else(pc.utf8_is_decimal(names), longer, names))]
        files = Naming(table.origin, pa.array(table.sheets)) if role == by_file else blank
        return reduce(Naming.beside, parts, files)

    subject, rater, variable = named("subject"), named("rater"), named("variable")
    if rows_are_subjects(plan):
        by_position = by_file in ("rater", "variable")
        subject = _positions(table, plan) if by_position else _lines(table, slice(None))
    elif (
        plan.subject and (nameless := name_cells(table, plan, "subject").max(axis=1) == EMPTY).any()
    ):
        own = pa.concat_arrays([blank.names, _lines(table, nameless).names])
        subject = subject.beside(Naming(nameless.cumsum() * nameless, own))
    if not (plan.rater or plan.names_in_headings("rater") or by_file == "rater"):
        turn = _turn(subject, variable)
        rater = Naming(turn, _numbered("Rater ", np.arange(turn.max() + 1) + 1))
    if plan.repeats == "all":
        if plan.rater and plan.subject:
            raise KappaError("A rater can count only once for a subject: first or last.")
        turn = _turn(subject, rater, variable)
        again = Naming(turn, pa.array(["", *map(str, range(2, turn.max() + 2))]))
        subject, rater = (
            (subject, rater.beside(again)) if plan.rater else (subject.beside(again), rater)
        )
    return {"subject": subject, "rater": rater, "variable": variable}


def rows_are_subjects(plan: Plan) -> bool:
    return not plan.subject and not plan.names_in_headings("subject")


def subject_index(table: Table, plan: Plan, names: pa.Array) -> pd.Index:
    if rows_are_subjects(plan) and pc.all(pc.starts_with(names, "Row ")).as_py():
        return pd.Index(pc.utf8_slice_codeunits(names, 4).cast(pa.int32()).to_numpy(), name="Row")
    return pd.Index(names.to_pandas(), name=" / ".join(plan.subject or ["Subject"]))


def _lines(table: Table, rows: np.ndarray | slice) -> Naming:
    """These rows, each as a subject of its own."""
    names = _numbered("Row ", table.lines[rows])
    if len(table.parts) > 1:
        names = _joined(pa.array(table.sheets).take(table.origin[rows]), names)
    return Naming(np.arange(len(names)), names)


def _positions(table: Table, plan: Plan) -> Naming:
    """Rows go by their distance from the headings, so that an empty one still has its place."""
    if plan.subject is None:
        raise KappaError(
            "The files have no subject's name in common. Give each subject the same name in every "
            "file. They are joined by the order of their rows only if you say that it is the same.",
            "To say so, pass subject=[].",
        )
    tops = np.array([part.header_row or part.sheet.lines[0] - 1 for part in table.parts])
    position = table.lines - tops[table.origin]
    lengths = pd.Series(position).groupby(table.origin).max()
    if lengths.nunique() > 1:
        longest, shortest = (table.sheets[i] for i in (lengths.idxmax(), lengths.idxmin()))
        raise KappaError(
            f"{quote(longest)} has {lengths.max():,} rows and {quote(shortest)} has "
            f"{lengths.min():,}, so they cannot be joined by the order of their rows."
        )
    codes, used = pd.factorize(position, sort=True)
    return Naming(codes, _numbered("Row ", used + tops[0]))


def _turn(*namings: Naming) -> np.ndarray:
    """How often each row's names have occurred before."""
    keys = [naming.codes for naming in namings]
    return pd.Series(keys[0]).groupby(keys, sort=False).cumcount().to_numpy()


def _joined(first: pa.Array, second: pa.Array) -> pa.Array:
    both = pc.and_(pc.not_equal(first, ""), pc.not_equal(second, ""))
    return pc.binary_join_element_wise(first, second, pc.if_else(both, " / ", ""))


def _numbered(prefix: str, numbers: np.ndarray | pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(prefix, pa.array(numbers).cast(pa.string()), "")
