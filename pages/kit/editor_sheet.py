"""An editable table as a value, and what each edit makes of it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal, Self

from kappa_core import KappaError

from . import editor_cells
from .settings import Rows

Side = Literal["rows", "columns"]


@dataclass(frozen=True)
class Edge:
    """The rows, or the columns."""

    noun: str  # what one of them is: "category", "subject"
    names: tuple[str, ...]
    sizes: range
    title: str = ""
    named: bool = False  # whether the names are the visitor's to change; if not, they are numbers
    totalled: bool = False  # whether each ends in its total

    @classmethod
    def numbered(cls, noun: str, size: int, sizes: range, totalled: bool = False) -> Self:
        return cls(noun, _numbers(size), sizes, noun.capitalize(), totalled=totalled)

    def resized(self, size: int) -> Self:
        if size not in self.sizes:
            least, most = self.sizes[0], self.sizes[-1]
            allowed = f"from {least} to {most}" if least < most else f"exactly {most}"
            plural = re.sub("y$", "ie", self.noun) + "s"
            raise KappaError(f"This table takes {allowed} {plural}, and that would make {size}.")
        if size == len(self.names):
            return self
        if not self.named:
            return replace(self, names=_numbers(size))
        names = list(self.names[:size])
        while len(names) < size:
            taken = {name.casefold() for name in names}
            spare = (f"{self.noun.capitalize()} {i}" for i in count(len(names) + 1))
            names.append(next(name for name in spare if name.casefold() not in taken))
        return replace(self, names=tuple(names))

    def without(self, index: int) -> Self:
        shorter = self.resized(len(self.names) - 1)
        return replace(self, names=_without(self.names, index)) if self.named else shorter

    def describe(self, index: int) -> str:
        name = self.names[index]
        return f"{self.noun} {name}" if name.isdigit() else name


@dataclass(frozen=True)
class EditedTable:
    cells: Rows
    rows: Edge
    columns: Edge
    read: Callable[[str], Any]  # raises KappaError
    square: bool = False  # the rows and the columns are the same categories
    free_diagonal: bool = False  # as in weights, where agreement costs nothing

    @property
    def content(self) -> tuple[Rows, tuple[str, ...], tuple[str, ...]]:
        return self.cells, self.rows.names, self.columns.names

    @property
    def numeric(self) -> bool:
        return self.read("") == 0

    def covers(self, other: Self) -> bool:
        return len(self.cells) >= len(other.cells) and len(self.cells[0]) >= len(other.cells[0])

    def edge(self, side: Side) -> Edge:
        return self.rows if side == "rows" else self.columns

    def typed(self, top: int, left: int, block: list[list[str]]) -> Self:
        """With a block of text in its cells, from this corner on."""
        cells = [list(row) for row in self.cells]
        for i, line in enumerate(block, top):
            for j, text in enumerate(line, left):
                cells[i][j] = self.read(text)
                if self.free_diagonal and i == j and cells[i][j]:
                    raise KappaError(
                        "On the diagonal the raters agree, and agreement costs nothing, so those "
                        "weights stay 0."
                    )
        return replace(self, cells=tuple(map(tuple, cells)))

    def named(self, side: Side, names: tuple[str, ...]) -> Self:
        if not self.edge(side).named:
            return self
        for i, name in enumerate(names):
            editor_cells.name(name, names[:i])
        return self._with(side, lambda edge: replace(edge, names=names))

    def renamed(self, side: Side, index: int, name: str) -> Self:
        names = list(self.edge(side).names)
        names[index] = name
        return self.named(side, tuple(names))

    def resized(self, height: int, width: int) -> Self:
        """New cells are empty."""
        if self.square:
            height = width = max(height, width)
        rows, columns, empty = self.rows.resized(height), self.columns.resized(width), self.read("")
        lines = (*self.cells, *[()] * height)[:height]
        cells = tuple((*line, *[empty] * width)[:width] for line in lines)
        return replace(self, cells=cells, rows=rows, columns=columns)

    def added(self, side: Side) -> Self:
        height, width = len(self.rows.names), len(self.columns.names)
        return self.resized(height + (side == "rows"), width + (side == "columns"))

    def removed(self, side: Side, index: int) -> Self:
        cells = self.cells
        if side == "rows" or self.square:
            cells = _without(cells, index)
        if side == "columns" or self.square:
            cells = tuple(_without(row, index) for row in cells)
        return replace(self._with(side, lambda edge: edge.without(index)), cells=cells)

    def _with(self, side: Side, change: Callable[[Edge], Edge]) -> Self:
        return replace(
            self,
            rows=change(self.rows) if side == "rows" or self.square else self.rows,
            columns=change(self.columns) if side == "columns" or self.square else self.columns,
        )


def _numbers(size: int) -> tuple[str, ...]:
    return tuple(str(i + 1) for i in range(size))


def _without(items: tuple[Any, ...], index: int) -> tuple[Any, ...]:
    return items[:index] + items[index + 1 :]
