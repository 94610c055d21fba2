"""The rows under the headings, of all the sheets together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import KappaError, quote
from ..scale import spelling
from . import limits
from .messages import Doubt, listing
from .plan import Plan, as_list
from .sheets import EMPTY, Sheet, Texts


class SheetPart(NamedTuple):
    """What one sheet gave to a table."""

    sheet: Sheet
    headings: list[str]
    header_row: int  # 0 if it has none
    not_data: dict[int, str]  # titles, totals and footnotes, by the numbers of their rows


@dataclass(frozen=True, eq=False)
class Table:
    texts: Texts
    frame: pd.DataFrame  # of positions in `texts`, with each row's number in its sheet as the index
    origin: np.ndarray  # each row's part
    parts: list[SheetPart]
    not_counts: tuple[str, ...] = ()  # the headings of a cross-table's totals
    doubts: tuple[Doubt, ...] = ()

    @classmethod
    def of(cls, texts: Texts, cells: np.ndarray, lines: np.ndarray, part: SheetPart) -> Self:
        frame = pd.DataFrame(cells, lines, pd.Index(part.headings, object), copy=False)
        return cls(texts, frame, np.zeros(len(frame), np.int32), [part])

    @classmethod
    def stacked(cls, tables: Sequence[Self]) -> Self:
        """One under another, with the columns matched by their headings."""
        if len(tables) == 1:
            return tables[0]
        first_spelling: dict[str, str] = {}
        parts, frames = [], []
        for table in tables:
            if table.frame.empty:
                raise KappaError(f"{quote(table.sheets[0])} has only headings.")
            names = [first_spelling.setdefault(key, x) for key, x in zip(table._keys, table.names)]
            parts.append(table.parts[0]._replace(headings=names))
            frames.append(table.frame.set_axis(names, axis=1))
        sizes, names = [*map(len, frames)], [*dict.fromkeys(first_spelling.values())]
        limits.check_cells((sum(sizes) + len(tables)) * len(names))
        frame = pd.concat([x.reindex(columns=names, fill_value=EMPTY) for x in frames])
        origin = np.repeat(np.arange(len(tables), dtype=np.int32), sizes)
        doubts = tuple(doubt for table in tables for doubt in table.doubts)
        return cls(tables[0].texts, frame, origin, parts, doubts=doubts)

    @cached_property
    def names(self) -> list[str]:
        return self.frame.columns.tolist()

    @cached_property
    def cells(self) -> np.ndarray:
        return self.frame.to_numpy(np.int32)

    @property
    def lines(self) -> np.ndarray:
        return self.frame.index.to_numpy()

    @property
    def sheets(self) -> list[str]:
        return [part.sheet.name for part in self.parts]

    @property
    def header(self) -> bool:
        return self.parts[0].header_row > 0

    def has(self, columns: Iterable[int]) -> np.ndarray:
        """Whether each sheet (row) has each of these columns."""
        names, own = self.names_of(columns), (set(part.headings) for part in self.parts)
        return np.array([[name in headings for name in names] for headings in own], bool)

    @cached_property
    def _keys(self) -> list[str]:
        """Headings without their letter case, unless it is all that tells two apart."""
        folded = [name.casefold() for name in self.names]
        return folded if len(set(folded)) == len(folded) else self.names

    @cached_property
    def _places(self) -> dict[object, int]:
        return {name: j for names in (self._keys, self.names) for j, name in enumerate(names)}

    def find(self, names: Iterable[object]) -> list[int]:
        places, found = self._places, []
        for name in names:
            known = name if name in places else spelling(name).casefold()
            if known not in places:
                raise KappaError(f"There is no column {quote(name)}, only {listing(self.names)}.")
            found.append(places[known])
        return found

    def names_of(self, columns: Iterable[int]) -> list[str]:
        return [self.names[j] for j in columns]

    def values_of(self, name: str, most: int) -> list[str]:
        """The first different entries of a column."""
        codes = pd.unique(self.texts.same[self.cells[:, self.find([name])[0]]])
        return self.texts[codes[codes != EMPTY][:most]]

    def row_name(self, row: int) -> str:
        sheet = f" of {quote(self.sheets[self.origin[row]])}" if len(self.parts) > 1 else ""
        return f"Row {self.lines[row]}{sheet}"

    def row_numbers(self, rows: np.ndarray) -> dict[str, list[int]]:
        """By sheet, as `skip_rows` takes them."""
        lines = pd.Series(self.lines[rows]).groupby(self.origin[rows])
        return {self.sheets[part]: numbers.tolist() for part, numbers in lines}

    def listed_in(self, plan: Plan, keyword: str) -> np.ndarray:
        """Whether `skip_rows` or `keep_rows` has each row."""
        listed = np.zeros(len(self.frame), bool)
        for i, sheet in enumerate(self.sheets):
            if lines := plan.part(keyword, sheet):
                listed |= (self.origin == i) & self.frame.index.isin(lines)
        return listed

    def filtered(self, plan: Plan) -> np.ndarray:
        filtered = np.zeros(len(self.frame), bool)
        for name, wanted in (plan.where or {}).items():
            found, codes = pd.factorize(self.cells[:, self.find([name])[0]])
            both = pa.array([*map(spelling, as_list(wanted)), *self.texts[codes]], pa.string())
            same = Texts(both).same
            filtered |= (same[-len(codes) :] >= len(same) - len(codes))[found]
            if filtered.all():
                raise KappaError(f"No row has {listing(as_list(wanted))} under {quote(name)}.")
        return filtered

    def in_use(self, plan: Plan) -> Self:
        return self.without(self.listed_in(plan, "skip_rows") | self.filtered(plan))

    def without(self, rows: np.ndarray) -> Self:
        if rows.all():
            raise KappaError("There are no ratings under the headings.")
        return (
            replace(self, frame=self.frame[~rows], origin=self.origin[~rows])
            if rows.any()
            else self
        )


def combined(*keys: np.ndarray) -> np.ndarray:
    """A code for each combination of these codes, given out in order of appearance."""
    return pd.factorize(paired(*keys), size_hint=1)[0].astype(np.int32)  # the hint saves memory


def paired(first: np.ndarray, *others: np.ndarray) -> np.ndarray:
    """A number for each combination. It needs less memory than `groupby.ngroup`."""
    for i, key in enumerate(others):
        first = (combined(first) if i else first) * np.int64(key.max(initial=0) + 1) + key
    return first


def filled_down(codes: np.ndarray) -> np.ndarray:
    return pd.Series(codes).where(codes != EMPTY).ffill().fillna(EMPTY).to_numpy(np.int32)
