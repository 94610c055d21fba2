"""What can be seen of a table's columns: their headings, and which of them share their labels."""

import re
from collections.abc import Iterable

import numpy as np

from ...errors import KappaError
from ...scale import MAX_CATEGORIES
from .. import headings
from ..doubts.rows import FEWEST_ROWS
from ..plan import Plan
from ..sheets import EMPTY
from ..table import Table, filled_down, paired

LEADING = 30  # columns among which the names of rows are looked for


class Columns:
    """A column goes by its position."""

    def __init__(self, table: Table, plan: Plan) -> None:
        self.table, self.plan, self.n = table, plan, len(table.cells)
        shapes = re.sub(r"\d+", "0", "\n".join(table.names)).split("\n")  # thousands may be alike
        words = {shape: headings.words_of(shape) * table.header for shape in set(shapes)}
        self.words = [words[shape] for shape in shapes]

        texts = table.texts
        no_rating = texts.marker & ~texts.matching("^-$")  # a dash may be a minus
        self._cells = np.where(no_rating, EMPTY, texts.same).astype(np.int32)[table.cells.T]
        self._cells.sort(axis=1)
        self._is_new = self._cells != EMPTY
        self.filled = self._is_new.sum(axis=1)
        self._is_new[:, 1:] &= self._cells[:, 1:] != self._cells[:, :-1]
        self.distinct = self._is_new.sum(axis=1)

        self.chosen = table.find(plan.columns or [])
        filters = table.find(plan.where or {})  # which may name the rater or the subject too
        named = without(
            table.find(plan.naming_columns),
            *(self.saying(x, filters) for x in (headings.RATER, headings.SUBJECT)),
        )
        self.free = without(np.flatnonzero(self.filled).tolist(), named)
        if not self.free:
            raise KappaError("There are no columns to choose from.")
        said = self.saying(headings.SUBJECT, self.free[:LEADING])
        names = [j for j in said if self.is_mostly_unique(j) and len(self.free) > 2]
        few = [j for j in without(self.free, names[:1]) if self.distinct[j] <= MAX_CATEGORIES]
        self.labelled = [j for j in few if self.n < FEWEST_ROWS or not self.is_unique(j)]
        self.family = self.sharing(self.labelled)
        # `Nurse` beside `Doctor` holds ratings. Alone, it holds the names of nurses.
        naming = self.saying(headings.RATER, self.free)
        called = without(
            self.saying(headings.ONE_RATER, self.labelled), without(naming, self.family)
        )
        self.called = called if len(called) > 1 else []
        naming = [j for j in without(naming, self.called) if self.distinct[j] > 1]
        self.rater = table.find([plan.rater]) if plan.rater else naming[:1]

    def names(self, columns: Iterable[int]) -> list[str]:
        return self.table.names_of(columns)

    def saying(self, pattern: re.Pattern[str], among: Iterable[int]) -> list[int]:
        matching = set(filter(pattern.fullmatch, set(self.words)))
        return [j for j in among if self.words[j] in matching]

    def are_numbered(self, columns: list[int]) -> bool:
        """Whether their headings differ in one number only."""
        shapes = {self.words[j] for j in columns}
        return len(columns) > 1 == len(shapes) and shapes.pop().count("#") == 1

    def is_unique(self, j: int) -> bool:
        return self.is_mostly_unique(j) and self.distinct[j] == self.filled[j]

    def is_mostly_unique(self, j: int) -> bool:
        return bool(2 * self.distinct[j] > self.n)

    def n_kinds(self, columns: list[int], *keys: np.ndarray) -> int:
        """How many different combinations of names these columns have. A blank continues one."""
        names = self.table.texts.same[self.table.cells[:, columns].T]
        codes = np.sort(paired(*(x if x.all() else filled_down(x) for x in names), *keys))
        return int(np.count_nonzero(np.diff(codes))) + 1

    def sharing(self, among: list[int]) -> list[int]:
        """The largest group of these columns that mostly use one another's labels."""
        cells, is_new = self._cells[among], self._is_new[among]
        commonest = np.bincount(cells[is_new], minlength=1).argmax()
        pooled = is_new & (cells == commonest).any(axis=1, keepdims=True)
        is_shared = np.bincount(cells[pooled], minlength=len(self.table.texts.same)) > 1
        group = np.array(among, int)[2 * is_shared[cells].sum(axis=1) >= self.filled[among]]
        return group.tolist() if len(group) > 1 else []

    def row_names(self, ratings: list[int]) -> list[int]:
        """The column to the left of the ratings that names each row, if there is one."""
        others = [j for j in without(self.free[:LEADING], ratings) if self.distinct[j] > 1]
        said = self.saying(headings.SUBJECT, others)
        unique = [j for j in said + others if self.is_unique(j)]
        return [j for j in unique + said if j in said or j < min(ratings, default=0)][:1]

    def subject(self, ratings: list[int]) -> list[str] | None:
        given = self.plan.subject
        return self.names(self.row_names(ratings)) or None if given is None else given


def without(columns: Iterable[int], *others: Iterable[int]) -> list[int]:
    dropped = {j for group in others for j in group}
    return [j for j in columns if j not in dropped]
